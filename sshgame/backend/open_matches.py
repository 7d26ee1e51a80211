"""The matches that this server has open: each is loaded once, and dropped when nobody holds it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from sshgame.backend.codes import read_match_id
from sshgame.backend.live import LiveMatch
from sshgame.backend.refusal import Refusal, RefusalCode
from sshgame.backend.snapshot import Snapshot
from sshgame.store import Transaction
from sshgame.store.pubsub import match_topic
from sshgame.store.queries import matches
from sshgame.store.queries.matches import StoredMatch

if TYPE_CHECKING:
    from sshgame.backend.backend import Backend


def load_match(tx: Transaction, match_id: str) -> StoredMatch:
    stored = matches.load(tx, read_match_id(match_id))
    if stored is None:
        raise Refusal(RefusalCode.NOT_FOUND, "There is no match with that id.")
    return stored


class OpenMatches:
    def __init__(self, backend: "Backend") -> None:
        self._backend = backend
        self._open: dict[str, LiveMatch] = {}
        self._with_unsaved_notes: set[LiveMatch] = set()

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, match_id: str) -> bool:
        return match_id in self._open

    @asynccontextmanager
    async def open(self, match_id: str) -> AsyncIterator[LiveMatch]:
        """Yield the match, no older than the store's was at the call."""
        match_id = read_match_id(match_id)
        if match_id not in self._open:
            stored = await self._backend.read(lambda tx: load_match(tx, match_id))
            if match_id not in self._open:
                self._open[match_id] = LiveMatch(self._backend, Snapshot.of(stored))
                self._backend.store.pubsub.subscribe(
                    match_topic(match_id), self._open[match_id].hinted
                )
        live = self._open[match_id]
        self.hold(live)
        try:
            # This also covers a change made between the first reading and the subscription.
            await live.refresh()
            yield live
        finally:
            self.release(live)

    def hold(self, live: LiveMatch) -> None:
        live.holders += 1

    def release(self, live: LiveMatch) -> None:
        live.holders -= 1
        if not live.holders:
            del self._open[live.id]
            self._backend.store.pubsub.unsubscribe(match_topic(live.id), live.hinted)
            live.close()

    def keep_notes(self, live: LiveMatch) -> None:
        if live not in self._with_unsaved_notes:
            self._with_unsaved_notes.add(live)
            self.hold(live)

    async def save_notes(self) -> None:
        batch = {live: live.notes.unsaved() for live in self._with_unsaved_notes}
        if not batch:
            return

        def save(tx: Transaction) -> None:
            # In the order in which others lock these rows.
            for live in sorted(batch, key=lambda live: live.id):
                for seat, text in sorted(batch[live].items()):
                    matches.save_notes(tx, live.id, seat, text)

        await self._backend.write(save)
        for live, notes in batch.items():
            live.notes.mark_saved(notes)
            if not live.notes.unsaved() and live in self._with_unsaved_notes:
                self._with_unsaved_notes.remove(live)
                self.release(live)
