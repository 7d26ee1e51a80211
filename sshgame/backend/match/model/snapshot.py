"""One version of a match, as the store has it or is about to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.config import stored_config
from sshgame.backend.match.model.state import MatchState
from sshgame.backend.match.model.summary import LevelSuggestion
from sshgame.backend.match.queries.clock_pauses import ClockPauses
from sshgame.backend.match.queries.matches import (
    COMPETITION,
    ActionRow,
    ChatRow,
    MatchRow,
    SeatRow,
    SeriesRow,
    StoredMatch,
)


@dataclass(frozen=True, slots=True)
class Snapshot:
    header: MatchRow
    seats: tuple[SeatRow, ...]
    match: MatchState
    chat: tuple[ChatRow, ...] = ()
    unsaved: tuple[ActionRow, ...] = ()
    """The end of the log, which is not stored yet."""
    suggestion: LevelSuggestion | None = None
    """Worked out as the match ends, for whoever is at it then. It is not stored."""
    series: SeriesRow | None = None

    @classmethod
    def of(cls, stored: StoredMatch, known: MatchState | None = None) -> "Snapshot":
        """Return a match from its rows: the actions that follow `known`, or all of them.

        Raises Refusal if its rules are newer than this server's.
        """
        header = stored.header
        if known is None:
            config = stored_config(header.game, header.options, header.clock)
            if header.rules_version > config.game.rules_version:
                raise Refusal(RefusalCode.LIMIT, "That match needs a newer server. Connect again.")
            computers = frozenset(seat.seat for seat in stored.seats if seat.computer)
            known = MatchState.begin(config, header.began_time, computers)
        if stored.pauses:
            known = replace(known, pauses=ClockPauses(stored.pauses))
        return cls(
            header, stored.seats, known.replay(stored.actions), stored.chat, series=stored.series
        )

    @property
    def in_competition(self) -> bool:
        return self.header.origin == COMPETITION

    @property
    def first_line(self) -> int:
        """The number of the first line of `chat`. A line keeps its number in a rematch."""
        return self.series.first_line if self.series else 0

    @property
    def can_abort(self) -> bool:
        """A competition's match needs a result, so there a first move that never comes loses."""
        return not (self.match.outcome or self.match.both_have_moved or self.in_competition)

    def check_unfinished(self) -> None:
        """Raise Refusal if the match is over."""
        if self.match.outcome:
            raise Refusal(RefusalCode.ILLEGAL, "The match is over.")

    def seat_of(self, player_id: int) -> SeatRow | None:
        """Return the player's seat, or None if they are not in this match."""
        return next((row for row in self.seats if row.player_id == player_id), None)

    def with_action(
        self, seat: int | None, text: str, play_time: float, lag: float = 0.0
    ) -> "Snapshot":
        """Return the match with one more entry in its log. An illegal move raises Illegal."""
        action = ActionRow(seat, str(text), play_time, lag)
        return replace(self, match=self.match.replay([action]), unsaved=(*self.unsaved, action))

    def with_pause_ended(self, seat: int, now: float) -> "Snapshot":
        """Return the match with this seat's clock no longer paused."""
        return replace(self, match=replace(self.match, pauses=self.match.pauses.ended(seat, now)))

    def with_seat(self, seat: int, **changes: Any) -> "Snapshot":
        """Return the match with these fields of one seat's row changed, or itself if none is."""
        seats = tuple(row._replace(**changes) if row.seat == seat else row for row in self.seats)
        return self if seats == self.seats else replace(self, seats=seats)


Change = Callable[[Snapshot, float], Snapshot]
"""From a match's latest version and the play time, to its next version or the same one."""
