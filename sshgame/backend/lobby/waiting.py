"""Pairing seeks that did not suit each other when they were made, and now do.

They are looked at only when something has changed, or when a window of ratings has grown wide
enough. Each is compared with its neighbour in rating, and never with all the others.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from sshgame.backend.core.context import LOBBY_LOCK, Context, TransactionContext
from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.hooks import TICK
from sshgame.backend.lobby import queries
from sshgame.backend.lobby.pairing import pair, suitable_from
from sshgame.backend.lobby.queries import SeekRow
from sshgame.backend.lobby.seeks import is_abandoned
from sshgame.backend.match.create import may_begin
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.visibility.rule import read_viewer
from sshgame.games import Outcome
from sshgame.store import Transaction
from sshgame.store.pubsub import PAIRING

PAIRS_PER_TICK = 50


class _Candidates(NamedTuple):
    suitable_from: float
    earlier: SeekRow
    later: SeekRow


class WaitingSeeks:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._look_at = -math.inf
        self._limits = context.settings.limits
        context.pubsub.subscribe(PAIRING, self._changed)

    def _changed(self, _version: int = 0) -> None:
        self._look_at = -math.inf

    async def pair_if_due(self) -> None:
        """Raises CannotSave, and is then due again."""
        context = self._context
        txc = await context.for_transaction()
        if txc.play_time < self._look_at and txc.settings.limits is self._limits:
            return
        self._look_at, self._limits = math.inf, txc.settings.limits
        try:
            for found in await context.database.slow_read(lambda tx: _neighbours(tx, txc)):
                if found.suitable_from <= txc.play_time:
                    self._changed()
                    await context.database.write(partial(_pair_if_still_free, found=found, txc=txc))
                else:
                    self._look_at = min(self._look_at, found.suitable_from)
        except Refusal:
            self._changed()
            raise


def _neighbours(tx: Transaction, txc: TransactionContext) -> list[_Candidates]:
    """Return the pairs worth considering that will suit each other soonest."""
    # Within each of these groups everyone accepts everyone, and a player has one seek.
    groups: dict[tuple[str, ...], dict[int, SeekRow]] = {}
    for seek in queries.pairable(tx, txc.settings.limits.matches_per_player):
        if not is_abandoned(seek, txc):
            for company in _companies(seek):
                group = groups.setdefault((seek.game, seek.options, seek.clock, company), {})
                group.setdefault(seek.player_id, seek)
    found: list[_Candidates] = []
    for group in groups.values():
        by_rating = sorted(group.values(), key=lambda seek: seek.rating or 0)
        found.extend(_adjacent(tx, by_rating))
    return sorted(found, key=lambda both: both.suitable_from)[:PAIRS_PER_TICK]


def _companies(seek: SeekRow) -> Iterator[str]:
    if not seek.bot:
        yield "people"
    if seek.bot or seek.allow_bots:
        yield "bots too"


def _adjacent(tx: Transaction, by_rating: list[SeekRow]) -> Iterator[_Candidates]:
    """Yield each seek with the next above it that no block keeps apart."""
    for position, seek in enumerate(by_rating[:-1]):
        unwanted = read_viewer(tx, seek.player_id).hidden
        for other in by_rating[position + 1 : position + 2 + len(unwanted)]:
            if other.player_id not in unwanted:
                earlier, later = sorted((seek, other), key=lambda each: each.began_time)
                yield _Candidates(suitable_from(seek, other), earlier, later)
                break


def _pair_if_still_free(tx: Transaction, found: _Candidates, txc: TransactionContext) -> None:
    tx.lock(LOBBY_LOCK)
    earlier, later = queries.by_id(tx, found.earlier.id), queries.by_id(tx, found.later.id)
    if earlier is None or later is None:
        return
    if not read_viewer(tx, earlier.player_id).sees(later.player_id):
        return
    for seek in (earlier, later):
        if is_abandoned(seek, txc) or not may_begin(tx, txc, seek.player_id):
            return
    pair(tx, txc, earlier, later)


@TICK.subscribe
async def _pair_those_who_waited(context: Context) -> None:
    await context.shared(WaitingSeeks).pair_if_due()


@MATCH_ENDED.subscribe
def _reconsider_seeks(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    """The players may have been at their limit of matches."""
    for seat in snapshot.seats:
        if seat.player_id:
            queries.reconsider(tx, seat.player_id)
