"""All that one seat, or a spectator, may know of a match."""

from dataclasses import dataclass
from typing import NamedTuple

from sshgame.ai import remembers_setups
from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.match.eligibility import why_unrated
from sshgame.backend.match.ending import Ending
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.model.summary import (
    LevelSuggestion,
    SeriesScore,
    player_in_seat,
    seconds_played,
)
from sshgame.games import View


class ChatLine(NamedTuple):
    number: int
    seat: int
    text: str
    """Already free of control characters. It is still the player's text, and never markup."""


@dataclass(frozen=True, slots=True)
class MatchView:
    """What changes with time alone, such as the clocks, is asked of the `MatchHandle`."""

    id: str
    config: MatchConfig
    game: View
    """Its phase, to_move and outcome cover endings outside the rules, such as resigning."""
    seq: int
    players: tuple[PlayerSummary, ...]
    rated: bool
    private: bool
    running: tuple[int, ...]
    """The seats whose clocks run."""
    can_abort: bool
    draw_offer: int | None
    wants_rematch: tuple[bool, ...]
    rematch_id: str | None
    chat: tuple[ChatLine, ...]
    """Empty for spectators, and without the opponent's lines while they are muted."""
    muted: bool
    seconds_played: float | None = None
    """From the beginning to the end, by the wall clock. None until the match is over."""
    spectators: int = 0
    """The connections watching, on all servers. Listeners hear of a change within seconds."""
    suggestion: LevelSuggestion | None = None
    """For the player, at the end of a run of wins or losses against the computer."""
    series: SeriesScore | None = None
    """In a rematch: the running score, with this match once it is over."""
    draw_retracted: bool = False
    """The last offer of a draw was taken back."""
    why_unrated: str = ""
    """A sentence for the players of a match that was meant to be rated, and is not."""
    in_competition: bool = False
    """It has no abort and no rematch. `Competitions.of_match` says which."""
    rematch_of: str | None = None
    """The match before this one, with whose last lines `chat` begins."""
    was_played: bool = False
    """It is over and was played. Only then are both set-ups shown, and is there a replay."""
    orders: tuple[str, ...] = ()
    """The squares that the viewer has queued, first to last."""

    @classmethod
    def of(cls, snapshot: Snapshot, seat: int | None, spectators: int = 0) -> "MatchView":
        match, header = snapshot.match, snapshot.header
        muted = seat is not None and bool(snapshot.seats[seat].muted)
        return cls(
            id=header.id,
            config=match.config,
            game=match.view(seat),
            seq=match.seq,
            players=tuple(map(player_in_seat, snapshot.seats)),
            rated=bool(header.rated),
            private=header.code is not None,
            running=match.running,
            can_abort=snapshot.can_abort,
            draw_offer=match.draw_offer,
            wants_rematch=tuple(bool(row.wants_rematch) for row in snapshot.seats),
            rematch_id=header.rematch_id,
            chat=tuple(
                ChatLine(number, *line)
                for number, line in enumerate(snapshot.chat, snapshot.first_line)
                if seat is not None and line.text and (line.seat == seat or not muted)
            ),
            muted=muted,
            seconds_played=seconds_played(header),
            spectators=spectators,
            in_competition=snapshot.in_competition,
            rematch_of=snapshot.series.rematch_of if snapshot.series else None,
            was_played=match.ending is Ending.PLAYED,
            suggestion=None if seat is None else snapshot.suggestion,
            series=SeriesScore.of(snapshot.series, match.outcome) if snapshot.series else None,
            draw_retracted=match.draw_retracted,
            orders=() if seat is None else tuple(snapshot.seats[seat].orders.split()),
            why_unrated="" if seat is None else why_unrated(header),
        )

    @property
    def seat(self) -> int | None:
        """None for a spectator."""
        return self.game.seat

    @property
    def opponent(self) -> PlayerSummary | None:
        """None for a spectator."""
        return None if self.seat is None else self.players[1 - self.seat]

    @property
    def series_text(self) -> str:
        """A sentence with the running score. Empty unless this is a rematch."""
        names = [player.name for player in self.players]
        return self.series.describe(names, self.seat) if self.series else ""

    @property
    def playing(self) -> bool:
        """The viewer has a seat, and the match is not over."""
        return self.seat is not None and not self.game.outcome

    @property
    def your_move(self) -> bool:
        return self.seat in self.game.to_move

    @property
    def against_computer(self) -> bool:
        return any(player.computer for player in self.players)

    @property
    def setups_remembered(self) -> bool:
        """The viewer faces a computer that knows their earlier set-ups. MEMORY_NOTICE says so."""
        level = self.opponent.computer if self.opponent else None
        return level is not None and remembers_setups(self.game.game, level)

    @property
    def opponent_is_waiting(self) -> bool:
        """The opponent is a person, who would be kept waiting if the viewer left."""
        return self.playing and not (self.against_computer or self.config.clock.slow)

    @property
    def computer_is_thinking(self) -> bool:
        """The viewer is playing, and only the computer has a move to make."""
        return self.playing and all(self.players[seat].computer for seat in self.game.to_move)

    @property
    def claim_wins(self) -> bool:
        """Whether a claim against an absent opponent wins. Until both have moved, it aborts."""
        return not (self.can_abort or self.game.outcome)

    def takes_over_from(self, current: "MatchView | None", *, requested: bool = False) -> bool:
        """Return whether this match, just begun, should replace the one that is being shown.

        `requested` means that the player asked for it a moment ago. If the answer is no, leave
        the new match and say that it waits.
        """
        if requested or current is None or not current.playing:
            return True
        return not (self.config.clock.slow or current.opponent_is_waiting)
