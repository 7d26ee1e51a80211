"""Players, seeks and matches as they appear in lists. None of this is secret."""

from dataclasses import dataclass
from enum import StrEnum

from sshgame.backend.codes import show_code
from sshgame.backend.glicko import PROVISIONAL_DEVIATION
from sshgame.backend.match_config import MatchConfig, stored_config
from sshgame.games import GAMES, SEATS, Outcome
from sshgame.store.queries import seeks
from sshgame.store.queries.match_lists import ListedMatch
from sshgame.store.queries.matches import MatchRow, SeatRow


def seconds_played(header: MatchRow) -> float | None:
    """How long a match took by the wall clock, which may have been set back. None until over."""
    return None if header.ended_at is None else max(0.0, header.ended_at - header.began_at)


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    name: str
    player_id: int | None = None
    computer: str | None = None
    """The level, if this is one of the server's computer players."""
    bot: bool = False
    rating: int | None = None
    """Before the match. None for guests and computers."""
    provisional: bool = False
    rating_change: int | None = None
    present: bool = True

    @classmethod
    def in_seat(cls, row: SeatRow) -> "PlayerSummary":
        if row.computer:
            return cls(row.computer.capitalize(), computer=row.computer)
        return cls(
            name=row.name or "Former player",
            player_id=row.player_id,
            bot=bool(row.bot),
            rating=None if row.rating is None else round(row.rating),
            provisional=(row.deviation or 0) >= PROVISIONAL_DEVIATION,
            rating_change=None if row.rating_change is None else round(row.rating_change),
            present=row.session_id is not None,
        )

    @property
    def label(self) -> str:
        """The name, with a word that says so if no person is playing."""
        if self.computer:
            return f"{self.name} (computer)"
        return f"{self.name} (bot)" if self.bot else self.name

    @property
    def rating_text(self) -> str:
        """ "1512", "1500?" while provisional, or nothing."""
        return "" if self.rating is None else f"{self.rating}{'?' * self.provisional}"


class SeekKind(StrEnum):
    QUICK = seeks.QUICK
    ROOM = seeks.ROOM
    CHALLENGE = seeks.CHALLENGE


@dataclass(frozen=True, slots=True)
class Seek:
    id: int
    kind: SeekKind
    config: MatchConfig
    seeker: PlayerSummary
    allow_bots: bool
    code: str | None
    """A room's code, as it is shown."""
    challenged: str | None
    session_id: int | None

    @classmethod
    def of(cls, row: seeks.SeekRow) -> "Seek":
        seeker = PlayerSummary(
            name=row.name,
            player_id=row.player_id,
            bot=bool(row.bot),
            rating=None if row.rating is None else round(row.rating),
            provisional=(row.deviation or 0) >= PROVISIONAL_DEVIATION,
            present=row.session_id is not None,
        )
        return cls(
            id=row.id,
            kind=SeekKind(row.kind),
            config=stored_config(row.game, row.options, row.clock),
            seeker=seeker,
            allow_bots=bool(row.allow_bots),
            code=row.code and show_code(row.code),
            challenged=row.target_name,
            session_id=row.session_id,
        )


@dataclass(frozen=True, slots=True)
class MatchSummary:
    """A match in a list."""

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
            players=tuple(map(PlayerSummary.in_seat, seats)),
            seat=next((s.seat for s in seats if player_id and s.player_id == player_id), None),
            to_move=tuple(seat for seat in SEATS if header.to_move >> seat & 1),
            rated=bool(header.rated),
            private=header.code is not None,
            began_at=header.began_at,
            ended_at=header.ended_at,
            outcome=Outcome(header.winner, GAMES[header.game].find_reason(header.reason))
            if header.reason
            else None,
        )

    @property
    def your_move(self) -> bool:
        return self.seat in self.to_move

    @property
    def opponent(self) -> PlayerSummary:
        return self.players[1 - (self.seat or 0)]
