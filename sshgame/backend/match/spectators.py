"""Counting a match's spectators across servers, and telling its screens without flooding them.

An arrival or a departure only marks the match. At most once in UPDATE_SECONDS, the scheduler's
tick stores the marked counts, reads those that other servers changed, and tells the listeners of
each match whose total differs from what they last heard.
"""

import math
from collections.abc import Collection, Mapping
from typing import Protocol

from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.tasks import BatchedListeners
from sshgame.store.base import Transaction, placeholders
from sshgame.store.pubsub import SPECTATORS_CHANGED, match_topic

UPDATE_SECONDS = 2.0


class WatchedMatch(Protocol):
    spectators: BatchedListeners

    def set_spectators_elsewhere(self, count: int) -> None: ...

    def announce_spectators(self) -> None: ...


class SpectatorCounts:
    def __init__(self, context: Context, open_matches: Mapping[str, WatchedMatch]) -> None:
        self._context = context
        self._open = open_matches
        self._changed_here: set[str] = set()
        self._changed_elsewhere: set[str] = set()
        self._updated_at = -math.inf

    def changed_here(self, match_id: str) -> None:
        self._changed_here.add(match_id)

    def changed_elsewhere(self, match_id: str) -> None:
        if self._context.store_is_shared:
            self._changed_elsewhere.add(match_id)

    def store_all_again(self) -> None:
        """For when other servers took this one for dead, and removed its counts."""
        for match_id, match in self._open.items():
            if match.spectators:
                self.changed_here(match_id)

    async def update(self) -> None:
        """Raises CannotSave, and then tries the same matches at the next update."""
        now = self._context.system_clock.monotonic()
        here, elsewhere = self._changed_here, self._changed_elsewhere
        if not (here or elsewhere) or now - self._updated_at < UPDATE_SECONDS:
            return
        self._updated_at = now
        self._changed_here, self._changed_elsewhere = set(), set()
        try:
            if here and self._context.store_is_shared:
                await self._store(here)
            if still_open := elsewhere & self._open.keys():
                await self._read(still_open)
        except Refusal:
            self._changed_here |= here
            self._changed_elsewhere |= elsewhere
            raise
        for match_id in here | elsewhere:
            if match := self._open.get(match_id):
                match.announce_spectators()

    async def _store(self, match_ids: set[str]) -> None:
        server_id = self._context.heartbeat.server_id
        counts = {}
        for match_id in sorted(match_ids):
            match = self._open.get(match_id)
            counts[match_id] = len(match.spectators) if match else 0

        def work(tx: Transaction) -> None:
            for match_id, count in counts.items():
                save_count(tx, match_id, server_id, count)

        await self._context.database.write(work)

    async def _read(self, match_ids: set[str]) -> None:
        server_id = self._context.heartbeat.server_id
        counts = await self._context.database.read(
            lambda tx: counts_elsewhere(tx, match_ids, server_id)
        )
        for match_id in match_ids:
            if match := self._open.get(match_id):
                match.set_spectators_elsewhere(counts.get(match_id, 0))


def save_count(tx: Transaction, match_id: str, server_id: int, connections: int) -> None:
    if connections:
        tx.run(
            "INSERT INTO spectators VALUES (?, ?, ?)"
            " ON CONFLICT (match_id, server_id) DO UPDATE SET connections = excluded.connections",
            match_id,
            server_id,
            connections,
        )
    else:
        tx.run("DELETE FROM spectators WHERE match_id = ? AND server_id = ?", match_id, server_id)
    tx.publish(match_topic(match_id), SPECTATORS_CHANGED)


def counts_elsewhere(tx: Transaction, match_ids: Collection[str], server_id: int) -> dict[str, int]:
    """Return the total on all other servers, for each of these matches that has any."""
    rows = tx.rows(
        "SELECT match_id, SUM(connections) FROM spectators JOIN servers ON servers.id = server_id"
        f" WHERE server_id <> ? AND match_id IN ({placeholders(match_ids)}) GROUP BY match_id",
        server_id,
        *match_ids,
    )
    return {match_id: int(total) for match_id, total in rows}


def remove_unlisted_servers(tx: Transaction) -> None:
    """Remove the counts of servers that are no longer in the store."""
    unlisted = "server_id NOT IN (SELECT id FROM servers)"
    rows = tx.rows(f"SELECT match_id, server_id FROM spectators WHERE {unlisted} ORDER BY 1")
    for match_id, server_id in rows:
        save_count(tx, match_id, server_id, 0)
