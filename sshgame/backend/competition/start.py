"""When a competition starts: reading what its organiser gave, and what to ask them first."""

from datetime import UTC, tzinfo
from typing import NamedTuple

from sshgame import dates
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.durations import DAY

MAX_DAYS_AHEAD = 60


class ZoneNeeded(Refusal):
    """Ask this, give the answer to `Account.set_time_zone`, and try again."""


class HourNeeded(Refusal):
    """Only a day was given."""


class StartQuestion(NamedTuple):
    text: str
    choices: dict[str, float]
    """Each Unix time that may be meant, by its words in full. If there is one, confirm it."""


def question_about(typed: str, wall: float, zone: tzinfo | None) -> StartQuestion | None:
    """Return what to ask a person who typed this, or None if it can mean only one thing.

    Raises Refusal.
    """
    if not typed.strip():
        return None
    meaning = _read(typed, wall, zone)
    if meaning.zone is None:
        return None
    choices = {}
    for moment in meaning.moments:
        words = dates.in_full(moment, meaning.zone)
        if zone and zone != meaning.zone:
            words += f", which for you is {dates.near_time(moment, wall, zone)}"
        choices[words] = moment
    return StartQuestion(meaning.doubt, choices)


def read_start(given: str | float | None, wall: float) -> float | None:
    """Return the Unix time that was asked for, or None if none was. Raises Refusal.

    Nobody is asked here, so a time is in UTC unless it names a zone, and 9:30 is in the morning.
    """
    if not isinstance(given, str):
        return None if given is None else _possible((given,), wall, UTC)[0]
    if not given.strip():
        return None
    meaning = _read(given, wall, UTC, twelve_hour=False)
    if len(meaning.moments) > 1:
        either = " or ".join(map(dates.timestamp, meaning.moments))
        raise Refusal(RefusalCode.MALFORMED, f"{meaning.doubt} Give {either}.")
    return meaning.moments[0]


def _read(
    typed: str, wall: float, zone: tzinfo | None, *, twelve_hour: bool = True
) -> dates.Meaning:
    try:
        meaning = dates.read_time(typed[:100], wall, zone, twelve_hour=twelve_hour)
    except dates.ZoneMissing as error:
        raise ZoneNeeded(RefusalCode.MALFORMED, str(error)) from None
    except dates.HourMissing as error:
        raise HourNeeded(RefusalCode.MALFORMED, str(error)) from None
    except ValueError as error:
        raise Refusal(RefusalCode.MALFORMED, str(error)) from None
    return meaning._replace(moments=_possible(meaning.moments, wall, meaning.zone or zone or UTC))


def _possible(moments: tuple[float, ...], wall: float, zone: tzinfo) -> tuple[float, ...]:
    """Return those at which it could start. Raises Refusal if there is none."""
    if all(each < wall - dates.JUST_NOW_SECONDS for each in moments):
        text = f"That time has passed. It is now {dates.near_time(wall, wall, zone)}."
        raise Refusal(RefusalCode.MALFORMED, text)
    earliest, latest = wall - dates.JUST_NOW_SECONDS, wall + MAX_DAYS_AHEAD * DAY
    if possible := tuple(max(each, wall) for each in moments if earliest <= each <= latest):
        return possible
    raise Refusal(RefusalCode.MALFORMED, f"A competition starts within {MAX_DAYS_AHEAD} days.")
