"""Which results are news."""

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.eligibility import has_result
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries.matches import COMPETITION
from sshgame.backend.talk.news import TalkKind, add_news
from sshgame.games import GAMES, Outcome
from sshgame.store import Transaction


@MATCH_ENDED.subscribe
def _add_result(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    """Add a public match between people, or an account's win over the computer.

    Only the latest result of each pair is kept, so that a long sitting takes one line. A
    competition has its own news.
    """
    header, seats = snapshot.header, snapshot.seats
    winner = outcome.winner or 0
    first, second = seats[winner], seats[1 - winner]
    if header.code or header.origin == COMPETITION or not has_result(outcome):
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
