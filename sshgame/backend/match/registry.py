"""The matches that this server has open: each is loaded once, and dropped when nobody holds it."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, nullcontext
from dataclasses import replace

from sshgame.backend.core.codes import read_match_id
from sshgame.backend.core.context import Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.work.loop_turns import Steps
from sshgame.backend.core.work.work import Work
from sshgame.backend.match.live import LiveMatch
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries import matches
from sshgame.backend.match.queries.matches import StoredMatch
from sshgame.backend.match.spectators import SpectatorCounts
from sshgame.store import Transaction
from sshgame.store.pubsub import IDENTITIES, match_topic


def load_match(tx: Transaction, match_id: str) -> StoredMatch:
    """Return the match with this id, as typed. Raises Refusal if there is none."""
    stored = matches.load(tx, read_match_id(match_id))
    if stored is None:
        raise Refusal(RefusalCode.NOT_FOUND, "There is no match with that id.")
    return stored


def _replay_log(stored: StoredMatch) -> Steps[Snapshot]:
    snapshot = Snapshot.of(stored._replace(actions=()))
    match = snapshot.match
    for action in stored.actions:
        match = match.replay([action])
        yield
    return replace(snapshot, match=match)


class MatchRegistry:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._open: dict[str, LiveMatch] = {}
        self.spectator_counts = SpectatorCounts(context, self._open)
        context.pubsub.subscribe(IDENTITIES, self._identity_changed)

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, match_id: str) -> bool:
        return match_id in self._open

    @asynccontextmanager
    async def open(self, match_id: str, asked_by: Work | None = None) -> AsyncIterator[LiveMatch]:
        """Yield the match, no older than the store's was at the call. Raises Refusal if none.

        If a visitor asked for it, opening it is one of their slow jobs.
        """
        match_id = read_match_id(match_id)
        with ExitStack() as held:
            async with asked_by.slow_job() if asked_by else nullcontext():
                live = self._open.get(match_id) or await self._load(match_id, asked_by)
                live.hold()
                held.callback(live.release)
                # This also covers a change made between the first reading and the subscription.
                await (live.refresh_for_visitor() if asked_by else live.refresh())
            yield live

    async def _load(self, match_id: str, asked_by: Work | None) -> LiveMatch:
        database = self._context.database
        read = database.slow_read if asked_by else database.read
        stored = await read(lambda tx: load_match(tx, match_id))
        if stored.actions:
            snapshot = await (asked_by or self._context.own_work).compute(_replay_log(stored))
        else:
            snapshot = Snapshot.of(stored)
        if match_id not in self._open:
            self._add(snapshot)
        return self._open[match_id]

    def waiting_for_computers(self) -> set[str]:
        """Return the ids of the matches in which a computer is thinking, or waiting to."""
        return {live.id for live in self._open.values() if live.computer_is_thinking}

    def _add(self, snapshot: Snapshot) -> None:
        live = LiveMatch(self._context, snapshot, self.spectator_counts, on_unused=self._remove)
        self._open[live.id] = live
        self._context.pubsub.subscribe(match_topic(live.id), live.notified)

    def _remove(self, live: LiveMatch) -> None:
        del self._open[live.id]
        self._context.pubsub.unsubscribe(match_topic(live.id), live.notified)

    def _identity_changed(self, player_id: int) -> None:
        for live in tuple(self._open.values()):
            if live.snapshot.seat_of(player_id):
                live.notified(0)
