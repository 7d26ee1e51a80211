"""Which results are news."""

from collections.abc import Sequence

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.queries.matches import COMPETITION, MatchRow, SeatRow
from sshgame.backend.talk.news import TalkKind, add_news
from sshgame.games import GAMES, Outcome
from sshgame.store import Transaction


def add_result(
    tx: Transaction,
    txc: TransactionContext,
    header: MatchRow,
    seats: Sequence[SeatRow],
    outcome: Outcome,
) -> None:
    """Add a public match between people, or an account's win over the computer.

    Only the latest result of each pair is kept, so that a long sitting takes one line. A
    competition has its own news.
    """
    winner = outcome.winner or 0
    first, second = seats[winner], seats[1 - winner]
    if header.code or header.origin == COMPETITION:
        return
    if first.player_id is None or any(seat.bot for seat in seats):
        return
    game = f"at {GAMES[header.game].title}"
    if second.player_id:
        low, high = sorted((first.player_id, second.player_id))
        add_news(
            tx,
            txc,
            TalkKind.RESULT,
            "drew with" if outcome.winner is None else "beat",
            player_id=first.player_id,
            other_id=second.player_id,
            ending=game,
            subject=f"result:{low}:{high}",
        )
    elif second.computer and outcome.winner is not None and not first.guest:
        add_news(
            tx,
            txc,
            TalkKind.RESULT,
            f"beat the {second.computer} {game}",
            player_id=first.player_id,
            subject=f"result:{first.player_id}",
        )
