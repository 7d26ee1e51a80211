"""Who is here on any server, read once for everyone on this one."""

from enum import StrEnum
from typing import NamedTuple

from sshgame.backend.accounts.summary import labelled
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.context import Context
from sshgame.backend.core.shared_reading import SECONDS_BETWEEN_READINGS, SharedReading
from sshgame.backend.lobby.feed import SHOWN_IN_LOBBY
from sshgame.backend.rating.records import WinLossRecord
from sshgame.backend.visibility.rule import Viewer, invisible_among
from sshgame.store import Transaction
from sshgame.store.pubsub import IDENTITIES, LOBBY, PLAYERS, PRESENCE

PLAYERS_READ_PER_SECOND = 500
"""A longer list is read less often, so that its cost does not grow."""


class Activity(StrEnum):
    IDLE = "idle"
    WAITING = "waiting"
    PLAYING = "playing"
    AWAY = "away"


class Person(NamedTuple):
    player_id: int
    name: str
    status: Activity = Activity.AWAY
    guest: bool = False
    bot: bool = False
    """Here only through the JSON protocol or, if away, last played through it."""
    match_id: str | None = None
    """The match that they are at, if it may be watched."""
    opponent_id: int | None = None
    followed: bool = False
    score: WinLossRecord | None = None
    """The asker's against them. None if the two have not played, or it was not looked up."""

    def seen_by(self, viewer: Viewer) -> "Person":
        return self if viewer.sees(self.opponent_id) else self._replace(match_id=None)

    @property
    def label(self) -> str:
        return labelled(self.name, bot=self.bot)


class Roster(SharedReading):
    def __init__(self, context: Context) -> None:
        super().__init__(context, PRESENCE, PLAYERS, LOBBY, IDENTITIES)
        self.here: dict[int, Person] = {}
        """By id: accounts, then guests, then bots, and within those the longest here first."""
        self.bots: tuple[Person, ...] = ()

    def _seconds_between_readings(self) -> float:
        return max(SECONDS_BETWEEN_READINGS, len(self.here) / PLAYERS_READ_PER_SECOND)

    def _is_fresh(self) -> bool:
        seconds = self._seconds_between_readings()
        return seconds > SECONDS_BETWEEN_READINGS and self._age() < seconds

    async def _read_now(self) -> bool:
        before = self.here
        self.here = await self._context.database.slow_read(_read_roster)
        self.bots = tuple(person for person in self.here.values() if person.bot)
        return self.here != before


def _read_roster(tx: Transaction) -> dict[int, Person]:
    # A command such as `wait` has a session, but nobody is at it.
    rows = tx.rows(
        "SELECT p.id, p.name, p.guest, s.front FROM sessions s JOIN players p ON p.id = s.player_id"
        " WHERE s.farewell IS NULL AND s.front <> ? ORDER BY s.began_at, p.name",
        FrontEnd.COMMAND.value,
    )
    in_person = {player_id for player_id, *_, front in rows if front != FrontEnd.API}
    waiting = set(tx.column("SELECT player_id FROM seeks WHERE kind = 'quick' AND lasting = 0"))
    playing = _playing(tx)
    hidden = invisible_among(tx, [*(row[0] for row in rows), *(at[1] for at in playing.values())])
    here: dict[int, Person] = {}
    for player_id, name, guest, *_ in rows:
        if player_id in hidden or player_id in here:
            continue
        match_id, opponent_id = playing.get(player_id, (None, None))
        status = Activity.PLAYING if player_id in playing else Activity.IDLE
        here[player_id] = Person(
            player_id,
            name,
            Activity.WAITING if player_id in waiting else status,
            guest=bool(guest),
            bot=player_id not in in_person,
            match_id=None if opponent_id in hidden else match_id,
            opponent_id=opponent_id,
        )
    ordered = sorted(here.values(), key=lambda person: (person.bot, person.guest))
    return {person.player_id: person for person in ordered}


def _playing(tx: Transaction) -> dict[int, tuple[str | None, int | None]]:
    """For each player at an unfinished match: its id unless it is private, and the opponent."""
    rows = tx.rows(
        "SELECT own.player_id, CASE WHEN m.code IS NULL THEN m.id END, other.player_id"
        " FROM sessions s CROSS JOIN seats own JOIN matches m ON m.id = own.match_id"
        " JOIN seats other ON other.match_id = m.id AND other.seat <> own.seat"
        " WHERE own.session_id = s.id AND own.ended_at IS NULL ORDER BY m.began_at"
    )
    return {player_id: (match_id, opponent_id) for player_id, match_id, opponent_id in rows}


SHOWN_IN_LOBBY.subscribe(Roster)
