"""What a server does for matches by the clock: enforce deadlines, and remove old ones."""

from sshgame.backend.accounts.player_data import erase_if_unused_guest
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP, TICK
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries import matches
from sshgame.backend.match.registry import MatchRegistry
from sshgame.durations import DAY, HOUR
from sshgame.games import Outcome
from sshgame.store import Transaction

HOST_HEAD_START_SECONDS = 2.0
"""A server that has a match open knows its latest drafts, so the others let it go first."""
DUE_MATCHES_PER_TICK = 100
MATCHES_REMOVED_AT_ONCE = 100
UNPLAYED_LIVE_SECONDS, UNPLAYED_SLOW_SECONDS = HOUR, 7 * DAY
"""A match with no move is kept just long enough for its players to see how it ended."""


class Deadlines:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._matches = context.shared(MatchRegistry)
        self._checking: set[str] = set()

    async def check_those_due(self) -> None:
        context = self._context
        now = (await context.for_transaction()).play_time
        # However many of these stay due for a while, they must not crowd out the others.
        busy = self._checking | self._matches.waiting_for_computers()
        limit = DUE_MATCHES_PER_TICK + len(busy)
        due = await context.database.read(lambda tx: matches.due(tx, now, limit))
        for match_id, due_at in due.items():
            elsewhere = context.store_is_shared and match_id not in self._matches
            head_start = HOST_HEAD_START_SECONDS if elsewhere else 0
            if due_at + head_start <= now and match_id not in busy:
                self._checking.add(match_id)
                context.tasks.spawn(self._check(match_id))

    async def _check(self, match_id: str) -> None:
        try:
            async with self._matches.open(match_id) as live:
                await live.check_deadlines()
        finally:
            self._checking.discard(match_id)


@TICK.subscribe_early
async def _tick(context: Context) -> None:
    """Early, since a clock that has run out must not wait for the other features' work."""
    await context.shared(Deadlines).check_those_due()
    await context.shared(MatchRegistry).spectator_counts.update()


@MATCH_ENDED.subscribe
def _note_if_unplayed(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    match = snapshot.match
    if not any(match.moves_made):
        kept = UNPLAYED_SLOW_SECONDS if match.config.clock.slow else UNPLAYED_LIVE_SECONDS
        tx.insert("unplayed_matches", (snapshot.header.id, txc.system_clock.wall(tx) + kept))


@CLEAN_UP.subscribe
def _remove_old_matches(tx: Transaction, txc: TransactionContext) -> bool:
    wall, days = txc.system_clock.wall(tx), txc.settings.keep_matches_days
    before = wall - days * DAY if days else 0
    removed, their_players = matches.remove_finished(tx, before, wall, MATCHES_REMOVED_AT_ONCE)
    for player_id in their_players:
        erase_if_unused_guest(tx, player_id)
    return removed == MATCHES_REMOVED_AT_ONCE
