"""Dates and times of day, read and written. Each is a Unix time, and a zone is the reader's."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from datetime import date as Day
from functools import cache
from typing import NamedTuple, overload
from zoneinfo import ZoneInfo, available_timezones

from sshgame.durations import read_duration

TIME_OF_DAY = r"(?:[01]?[0-9]|2[0-3]):[0-5][0-9]"
JUST_NOW_SECONDS = 60
"""A time this far in the past means now, since the reader's clock may differ from ours."""
WEEK = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WHICH_ZONE = "Which time zone are you in? For example: Europe/Berlin, New York or UTC."

_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
DAY_WORDS = rf"\b(?:today|tomorrow|(?:next |this )?{_WEEKDAY}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})\b"
HOUR_WORDS = r"\b(?:noon|[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]\.?m\.?|[0-9]{1,2}:[0-9]{2})(?!\w)"
_HOUR = rf"{HOUR_WORDS}|[0-9]{{1,2}}(?:\.[0-9]{{2}})?\b(?!-)"
_TIME = re.compile(
    rf"(?:(?:on )?(?P<day>{DAY_WORDS}) ?)?(?:at )?(?P<hour>{_HOUR})?"
    rf"(?: (?:on )?(?P<day_after>{DAY_WORDS}))?(?:(?: |(?<= ))(?P<zone>[a-z].*))?"
)
_HOW_TO_WRITE = "Write it like now, in 10 min, fri 12:30, tomorrow 9am or 2027-01-15 12:30."


class ZoneMissing(ValueError):
    pass


class HourMissing(ValueError):
    pass


class Meaning(NamedTuple):
    moments: tuple[float, ...]
    """The earliest first."""
    zone: tzinfo | None = None
    """That in which it was read. None for a delay, or a whole timestamp: they leave no doubt."""
    doubt: str = ""
    """Why there is more than one moment, as a sentence."""


@cache
def _zone_names() -> dict[str, str]:
    """By the whole name, and by the city. "localtime" is the server's own, and not a zone."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    # Only these zones are cities. "Eastern" could be anywhere, and Etc/GMT+2 is behind.
    areas = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
    cities = {name.rpartition("/")[2].lower(): name for name in names if name.startswith(areas)}
    return cities | {name.lower(): name for name in names}


def read_zone(typed: str) -> tzinfo:
    """Read "Europe/London", "new york", "Zürich" or "UTC", in any case. Raises ValueError."""
    letters = (c for c in unicodedata.normalize("NFD", typed) if not unicodedata.combining(c))
    name = "_".join("".join(letters).lower().split())
    if name == "utc":
        return UTC
    if name not in _zone_names():
        raise ValueError("That is not a time zone, such as Europe/London.")
    return ZoneInfo(_zone_names()[name])


def read_time_of_day(text: str) -> time:
    """Read what TIME_OF_DAY matches."""
    return time.fromisoformat(text.zfill(5))


def read_time(typed: str, now: float, zone: tzinfo | None, *, twelve_hour: bool = True) -> Meaning:
    """Read "now", "in 10 min", "fri 12:30", "tomorrow 9am", "12:30 Europe/Berlin" or ISO 8601.

    With `twelve_hour`, 1:30 may be in the afternoon. Raises ValueError, or one of its two kinds.
    """
    text = " ".join(typed.lower().replace(",", " ").split()).removeprefix("at ")
    if text == "now":
        return Meaning((now,))
    if not re.match("[0-9]{4}-?[0-9]{2}", text):
        with suppress(ValueError):
            return Meaning((now + read_duration(text.removeprefix("in ")),))
    elif ":" in text or "t" in text.removesuffix(" utc"):
        with suppress(ValueError, OverflowError):
            exact = datetime.fromisoformat(re.sub(" utc$", "z", text).upper())
            if exact.tzinfo:
                return Meaning((exact.timestamp(),))
            return _on_the_clock([exact], zone)
    found = _TIME.fullmatch(text)
    day = found and (found["day"] or found["day_after"])
    if not found or not (day or found["hour"]) or (found["day"] and found["day_after"]):
        raise ValueError(_HOW_TO_WRITE)
    if not found["hour"]:
        raise HourMissing(f"At what time of day? For example: {day} 12:30")
    if found["zone"]:
        try:
            zone = read_zone(found["zone"])
        except ValueError:
            raise ValueError(f"{_HOW_TO_WRITE} A zone such as Europe/Berlin may follow.") from None
    today = datetime.fromtimestamp(now - JUST_NOW_SECONDS, zone or UTC)
    try:
        hours = _read_hour(found["hour"], twelve_hour=twelve_hour)
        local = [datetime.combine(each, at) for at in hours for each in _days(day or "", at, today)]
        return _on_the_clock(local, zone)
    except ZoneMissing:
        raise
    except (ValueError, OverflowError):
        raise ValueError(f"There is no such day or hour. {_HOW_TO_WRITE}") from None


def _read_hour(text: str, *, twelve_hour: bool) -> list[time]:
    digits = re.findall("[0-9]+", text.replace("noon", "12:00"))
    hour, minute = int(digits[0]), int(digits[1]) if digits[1:] else 0
    if "m" in text:
        if not 1 <= hour <= 12:
            raise ValueError(text)
        return [time(hour % 12 + 12 * ("p" in text), minute)]
    either = twelve_hour and not text.startswith("0") and hour < (10 if digits[1:] else 12)
    return [time(hour, minute), time(hour + 12, minute)] if either else [time(hour, minute)]


def _days(text: str, at: time, now: datetime) -> list[Day]:
    """With no day or a weekday, it is the next on which that time has not passed."""
    today = now.date()
    if text[:1].isdigit():
        return [Day.fromisoformat(text)]
    if text in ("today", "tomorrow"):
        return [today + timedelta(days=text == "tomorrow")]
    day = today + timedelta(days=at < now.time())
    if text:
        day += timedelta(days=(WEEK.index(text.split()[-1][:3]) - day.weekday()) % 7)
    # People differ on which one "next Friday" is.
    return [day, day + timedelta(weeks=1)] if text.startswith("next") else [day]


def _on_the_clock(local: list[datetime], zone: tzinfo | None) -> Meaning:
    """Return when the zone's clocks show these, or else the moments on either side."""
    if zone is None:
        raise ZoneMissing(WHICH_ZONE)
    doubt, moments = "That could mean more than one time." if local[1:] else "", set()
    for each in local:
        first, second = (each.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
        moments |= {first, second}
        if first < second:
            doubt = f"The clocks go back that night, so {each:%H:%M} comes twice."
        elif first > second:
            doubt = f"The clocks go forward that night, so there is no {each:%H:%M}."
    return Meaning(tuple(sorted(moments)), zone, doubt)


def in_full(moment: float, zone: tzinfo) -> str:
    """Return "Friday 15 January 2027 at 12:30 CET (Europe/Berlin)"."""
    when = datetime.fromtimestamp(moment, zone)
    name = "" if when.tzname() == str(zone) else f" ({zone})"
    return f"{when:%A} {date(moment, zone)} at {when:%H:%M %Z}{name}"


def date(moment: float, zone: tzinfo = UTC) -> str:
    """Return "15 January 2027"."""
    when = datetime.fromtimestamp(moment, zone)
    return f"{when.day} {when:%B %Y}"


def short_date(moment: float, zone: tzinfo = UTC) -> str:
    """Return "2027-01-15"."""
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d}"


def date_and_time(moment: float, zone: tzinfo = UTC) -> str:
    """Return "2027-01-15 12:30 UTC"."""
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M %Z}"


def near_time(moment: float, now: float, zone: tzinfo = UTC) -> str:
    """Return "12:30 UTC" for today, and otherwise "Fri 15 Jan 12:30 UTC"."""
    when = datetime.fromtimestamp(moment, zone)
    today = when.date() == datetime.fromtimestamp(now, zone).date()
    return f"{when:%H:%M %Z}" if today else f"{when:%a} {when.day} {when:%b %H:%M %Z}"


@overload
def timestamp(moment: float) -> str: ...
@overload
def timestamp(moment: None) -> None: ...
def timestamp(moment: float | None) -> str | None:
    """Return "2027-01-15T12:30:00Z", for programs and logs. None stays None."""
    return None if moment is None else f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}"
