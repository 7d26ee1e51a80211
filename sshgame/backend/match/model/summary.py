"""A match as it appears in lists, its series' score, and the level to suggest. None is secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sshgame.ai import LEVELS
from sshgame.backend.accounts.summary import PlayerSummary, is_provisional
from sshgame.backend.match.ending import has_result
from sshgame.backend.match.model.config import MatchConfig, stored_config
from sshgame.backend.match.queries import match_lists
from sshgame.backend.match.queries.match_lists import ListedMatch
from sshgame.backend.match.queries.matches import MatchRow, SeatRow, SeriesRow
from sshgame.backend.visibility.rule import FORMER_PLAYER
from sshgame.games import GAMES, SEATS, Outcome
from sshgame.store import Transaction
from sshgame.words import count

RUN = 3


def stored_outcome(header: MatchRow) -> Outcome | None:
    """None until the match is over."""
    if header.reason is None:
        return None
    return Outcome(header.winner, GAMES[header.game].find_reason(header.reason))


def seconds_played(header: MatchRow) -> float | None:
    """How long a match took by the wall clock, which may have been set back. None until over."""
    return None if header.ended_at is None else max(0.0, header.ended_at - header.began_at)


@dataclass(frozen=True, slots=True)
class MatchSummary:
    id: str
    config: MatchConfig
    players: tuple[PlayerSummary, ...]
    seat: int | None
    """The seat of the player whose list this is."""
    to_move: tuple[int, ...]
    rated: bool
    private: bool
    began_at: float
    ended_at: float | None
    outcome: Outcome | None

    @classmethod
    def of(cls, listed: ListedMatch, player_id: int | None = None) -> "MatchSummary":
        header, seats = listed
        return cls(
            id=header.id,
            config=stored_config(header.game, header.options, header.clock),
            players=tuple(map(player_in_seat, seats)),
            seat=next((s.seat for s in seats if player_id and s.player_id == player_id), None),
            to_move=tuple(seat for seat in SEATS if header.to_move >> seat & 1),
            rated=bool(header.rated),
            private=header.code is not None,
            began_at=header.began_at,
            ended_at=header.ended_at,
            outcome=stored_outcome(header),
        )

    @property
    def your_move(self) -> bool:
        return self.seat in self.to_move

    @property
    def opponent(self) -> PlayerSummary:
        return self.players[1 - (self.seat or 0)]


def player_in_seat(row: SeatRow) -> PlayerSummary:
    if row.computer:
        return PlayerSummary(row.computer.capitalize(), computer=row.computer)
    return PlayerSummary(
        name=row.name or FORMER_PLAYER,
        player_id=row.player_id,
        bot=bool(row.bot),
        rating=None if row.rating is None else round(row.rating),
        provisional=is_provisional(row.deviation),
        rating_change=None if row.rating_change is None else round(row.rating_change),
        present=row.session_id is not None,
    )


@dataclass(frozen=True, slots=True)
class SeriesScore:
    wins: tuple[int, int]
    """By the seats of the present match."""
    draws: int

    @classmethod
    def of(cls, before: SeriesRow | None, outcome: Outcome | None) -> "SeriesScore":
        """Return the score so far. A match with no result counts for nothing."""
        first, second, draws, *_ = before or SeriesRow()
        if outcome and has_result(outcome):
            first += outcome.winner == 0
            second += outcome.winner == 1
            draws += outcome.winner is None
        return cls((first, second), draws)

    def for_rematch(self) -> SeriesRow:
        """The players swap seats."""
        return SeriesRow(self.wins[1], self.wins[0], self.draws)

    def describe(self, names: list[str], seat: int | None) -> str:
        """Return a sentence such as "Series: you 2, Ada 1, and 1 draw." """
        near = seat or 0
        own = names[near] if seat is None else "you"
        score = f"Series: {own} {self.wins[near]}, {names[1 - near]} {self.wins[1 - near]}"
        if not self.draws:
            return f"{score}."
        return f"{score}, and {count(self.draws, 'draw')}."


class LevelSuggestion(NamedTuple):
    level: str
    after_wins: bool

    @property
    def reason(self) -> str:
        """A sentence for the player."""
        run = "wins" if self.after_wins else "losses"
        return f"{RUN} {run} in a row at this level."


def suggest_level(
    tx: Transaction, header: MatchRow, seats: Sequence[SeatRow]
) -> LevelSuggestion | None:
    """Return a neighbouring level, if this match ended a run of like results at one level."""
    level = next((seat.computer for seat in seats if seat.computer), None)
    person = next((seat for seat in seats if seat.player_id), None)
    if header.winner is None or level not in LEVELS or not (person and person.player_id):
        return None
    won = header.winner == person.seat
    step = LEVELS.index(level) + (1 if won else -1)
    if not 0 <= step < len(LEVELS):
        return None
    earlier = match_lists.against_computer_before(tx, person.player_id, header, RUN - 1)
    alike = [
        match
        for match in earlier
        if match.level == level and match.winner == (match.seat if won else 1 - match.seat)
    ]
    return LevelSuggestion(LEVELS[step], won) if len(alike) == RUN - 1 else None
