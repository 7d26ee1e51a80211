"""All that one seat, or a spectator, may know of a match."""

from dataclasses import dataclass
from typing import NamedTuple

from sshgame.backend.listings import PlayerSummary
from sshgame.backend.match_config import MatchConfig
from sshgame.backend.snapshot import Snapshot
from sshgame.games import View


class ChatLine(NamedTuple):
    number: int
    seat: int
    text: str
    """Already free of control characters. It is still the player's text, and never markup."""


@dataclass(frozen=True, slots=True)
class MatchView:
    """What changes with time alone, such as the clocks, is asked of the `Table`."""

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

    @classmethod
    def of(cls, snapshot: Snapshot, seat: int | None) -> "MatchView":
        match, header = snapshot.match, snapshot.header
        muted = seat is not None and bool(snapshot.seats[seat].muted)
        return cls(
            id=header.id,
            config=match.config,
            game=match.view(seat),
            seq=match.seq,
            players=tuple(map(PlayerSummary.in_seat, snapshot.seats)),
            rated=bool(header.rated),
            private=header.code is not None,
            running=match.running,
            can_abort=not (match.outcome or match.under_way),
            draw_offer=match.draw_offer,
            wants_rematch=tuple(bool(row.wants_rematch) for row in snapshot.seats),
            rematch_id=header.rematch_id,
            chat=tuple(
                ChatLine(number, *line)
                for number, line in enumerate(snapshot.chat)
                if seat is not None and line.text and (line.seat == seat or not muted)
            ),
            muted=muted,
        )
