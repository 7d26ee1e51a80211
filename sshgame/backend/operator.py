"""What the operator can do. It all goes through the store, so it reaches every server.

Each feature has its commands in its own operator.py. Those of the server as a whole are here.
Results are plain data, which `sshgame admin --json` prints as it is.
"""

from functools import partial

from sshgame.backend.accounts.queries import sessions
from sshgame.backend.backend import Backend
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import COMMANDS, Record, command, reads, writes
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.match.queries import match_lists
from sshgame.backend.moderation.operator import checked_message
from sshgame.dates import timestamp
from sshgame.store import Transaction, service
from sshgame.store.pubsub import LOBBY, PAIRING

MAX_LISTED_MATCHES = 10_000


class Operator:
    """Every declared command, for one server: `await Operator(backend).kick("Ada")`."""

    def __init__(self, backend: Backend) -> None:
        for name, declared in COMMANDS.items():
            setattr(self, name, partial(declared.run, backend.context))


@writes("say")
def _say(tx: Transaction, txc: TransactionContext, text: str) -> Record:
    """Show a message to everyone connected, and return how many they are."""
    if not (message := checked_message(text)):
        raise Refusal(RefusalCode.MALFORMED, "There is nothing to say in that.")
    service.post_notice(tx, message)
    return {"text": message, "sessions": sessions.count(tx)}


@command("drain")
async def _drain(context: Context, draining: bool = True, everywhere: bool = False) -> Record:
    """Stop new matches from beginning, and return `drain_status`.

    It lasts as long as the servers do, so the restart that it prepares for ends it.
    """

    def work(tx: Transaction) -> Record:
        tx.lock("service")
        if everywhere:
            tx.run("UPDATE servers SET draining = ?", int(draining))
        else:
            tx.update("servers", {"draining": int(draining)}, site=context.heartbeat.site)
        tx.publish(LOBBY)
        tx.publish(PAIRING)
        return _drain_status(tx, context, everywhere)

    return await context.database.write(work)


@reads("drain_status")
def _drain_status(tx: Transaction, context: Context, everywhere: bool = False) -> Record:
    """Return whether this server is draining, and how many live matches have someone seated."""
    sql = (
        "SELECT COUNT(DISTINCT m.id) FROM matches m JOIN seats t ON t.match_id = m.id"
        " JOIN sessions s ON s.id = t.session_id JOIN servers v ON v.id = s.server_id"
        " WHERE m.ended_at IS NULL AND m.clock NOT LIKE ?"
    )
    if everywhere:
        live = tx.value(sql, "%d")
    else:
        live = tx.value(f"{sql} AND v.site = ?", "%d", context.heartbeat.site)
    return {"draining": service.is_draining(tx, context.heartbeat.server_id), "live_matches": live}


def count_unfinished(tx: Transaction) -> dict[str, int]:
    """For each game."""
    return dict(tx.rows("SELECT game, COUNT(*) FROM matches WHERE ended_at IS NULL GROUP BY game"))


@reads("matches", moderators=True)
def _matches(tx: Transaction, context: Context) -> list[Record]:
    """The unfinished ones. Neither a set-up nor a room's code is the operator's to see here."""
    return [
        {
            "id": match.id,
            "game": match.config.game.name,
            "options": dict(match.config.options),
            "clock": str(match.config.clock),
            "players": [player.label for player in match.players],
            "present": [player.present for player in match.players],
            "rated": match.rated,
            "private": match.private,
            "since": timestamp(match.began_at),
        }
        for match in map(MatchSummary.of, match_lists.unfinished(tx, MAX_LISTED_MATCHES))
    ]
