"""Cleaning up after a server that died, and recovering from being taken for dead."""

from sshgame.backend.accounts.erasure import remove_session
from sshgame.backend.accounts.hooks import PLAYER_CUT_OFF
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.core.heartbeat import SERVER_EXPIRY_SECONDS, BeatResult
from sshgame.backend.match.queries import clock_pauses, matches
from sshgame.backend.match.spectators import SpectatorCounts, remove_unlisted_servers
from sshgame.backend.session.registry import SessionRegistry
from sshgame.store import Transaction, service

SESSIONS_REMOVED_AT_ONCE = 25


class Failover:
    def __init__(
        self, context: Context, registry: SessionRegistry, spectator_counts: SpectatorCounts
    ) -> None:
        self._context = context
        self._registry = registry
        self._spectator_counts = spectator_counts
        self._removing: set[int] = set()

    async def after_beat(self, result: BeatResult) -> None:
        context = self._context
        for server_id in set(result.dead_servers) - self._removing:
            if context.store_is_shared:
                self._removing.add(server_id)
                context.tasks.spawn(self.remove_server(server_id))
            else:
                await self.remove_server(server_id)
        if result.maybe_taken_for_dead and self._registry.sessions:
            context.database.retry_until_stored(self._restore_sessions)

    async def remove_server(self, server_id: int) -> None:
        """Remove an expired server and its sessions from the store. Raises CannotSave.

        If this is cut short, the next server to beat goes on with it.
        """
        database, now = self._context.database, self._context.play_time.now()
        grace = self._context.settings.grace_seconds
        try:
            while await database.write(lambda tx: _remove_some_sessions(tx, server_id, now, grace)):
                pass
        finally:
            self._removing.discard(server_id)

    async def _restore_sessions(self) -> None:
        connected = self._registry.sessions
        rows = [session.row for session in connected.values()]

        def work(tx: Transaction) -> None:
            tx.lock(LOBBY_LOCK)
            listed = {row.id for row in sessions.on_server(tx, self._context.heartbeat.server_id)}
            for row in rows:
                if row.id in connected and row.id not in listed:
                    gone = players.by_id(tx, row.player_id) is None
                    farewell = "The server lost touch for a while. Please connect again."
                    sessions.add(tx, row._replace(farewell=farewell if gone else None))

        await self._context.database.write(work)
        self._context.database.repeat_notifications()
        self._spectator_counts.store_all_again()


def _remove_some_sessions(tx: Transaction, server_id: int, now: float, grace: float) -> bool:
    """Return whether any remain. A few go at a time, since every other lobby waits meanwhile."""
    tx.lock(LOBBY_LOCK)
    expiry_time = service.expiry_of(tx, server_id)
    if expiry_time is None or expiry_time >= now:
        return False
    stranded = sessions.on_server(tx, server_id)
    # One that was stopped or replaced has no expiry time. Any other fell silent some seconds ago.
    stopped = expiry_time - SERVER_EXPIRY_SECONDS if expiry_time > 0 else now
    for session in stranded[:SESSIONS_REMOVED_AT_ONCE]:
        for match_id in matches.held_by(tx, session.id):
            # First, so that no move can be stored between reading the log and adding the pause.
            matches.touch(tx, match_id)
            clock_pauses.add_for_session(tx, match_id, session.id, stopped, now + grace)
        for subscriber in PLAYER_CUT_OFF:
            subscriber(tx, session.player_id)
        remove_session(tx, session.id, now)
    if len(stranded) > SESSIONS_REMOVED_AT_ONCE:
        return True
    tx.run("DELETE FROM servers WHERE id = ? AND expiry_time < ?", server_id, now)
    remove_unlisted_servers(tx)
    return False
