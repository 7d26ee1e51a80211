"""What the operator can do. It all goes through the store, so it reaches every server.

Each feature has its commands in its own operator.py. Those of the server as a whole are here.
Results are plain data, which `sshgame admin --json` prints as it is.
"""

from sshgame.backend.accounts.queries import sessions
from sshgame.backend.backend import Backend
from sshgame.backend.competition.operator import OperatorCompetitions
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import Record, query
from sshgame.backend.match.operator import OperatorMatches
from sshgame.backend.moderation.operator import OperatorModeration, checked_message
from sshgame.store import Transaction, service
from sshgame.store.pubsub import LOBBY, PAIRING


class Operator(OperatorModeration, OperatorMatches, OperatorCompetitions):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend.context)

    async def say(self, text: str) -> Record:
        """Show a message to everyone connected, and return how many they are."""
        if not (message := checked_message(text)):
            raise Refusal(RefusalCode.MALFORMED, "There is nothing to say in that.")

        def work(tx: Transaction) -> Record:
            service.post_notice(tx, message)
            return {"text": message, "sessions": sessions.count(tx)}

        return await self._context.database.write(work)

    async def drain(self, draining: bool = True, everywhere: bool = False) -> Record:
        """Stop new matches from beginning, and return `drain_status`.

        It lasts as long as the servers do, so the restart that it prepares for ends it.
        """
        site = None if everywhere else self._context.heartbeat.site
        await self._context.database.write(lambda tx: _set_draining(tx, site, draining))
        return await self.drain_status(everywhere)

    @query
    async def drain_status(self, everywhere: bool = False) -> Record:
        """Return whether this server is draining, and how many live matches remain."""
        heartbeat = self._context.heartbeat

        def work(tx: Transaction) -> Record:
            live = _count_live_matches_at(tx, None if everywhere else heartbeat.site)
            return {"draining": service.is_draining(tx, heartbeat.server_id), "live_matches": live}

        return await self._context.database.read(work)


def _set_draining(tx: Transaction, site: str | None, draining: bool) -> None:
    """At one site, or everywhere."""
    tx.lock("service")
    if site is None:
        tx.run("UPDATE servers SET draining = ?", int(draining))
    else:
        tx.run("UPDATE servers SET draining = ? WHERE site = ?", int(draining), site)
    tx.publish(LOBBY)
    tx.publish(PAIRING)


def _count_live_matches_at(tx: Transaction, site: str | None) -> int:
    """Unfinished matches, slow games left out, in which someone at the site holds a seat."""
    sql = (
        "SELECT COUNT(DISTINCT m.id) FROM matches m JOIN seats t ON t.match_id = m.id"
        " JOIN sessions s ON s.id = t.session_id JOIN servers v ON v.id = s.server_id"
        " WHERE m.ended_at IS NULL AND m.clock NOT LIKE ?"
    )
    if site is None:
        return int(tx.value(sql, "%d"))
    return int(tx.value(f"{sql} AND v.site = ?", "%d", site))


def count_unfinished(tx: Transaction) -> list[tuple[str, int]]:
    """For each game."""
    rows = tx.rows("SELECT game, COUNT(*) FROM matches WHERE ended_at IS NULL GROUP BY game")
    return [(game, int(count)) for game, count in rows]
