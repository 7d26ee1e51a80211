"""What the operator can see of matches."""

from sshgame.backend.core.context import Context
from sshgame.backend.core.records import Record, for_moderators, query
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.match.queries import match_lists
from sshgame.dates import timestamp
from sshgame.store import Transaction

MAX_LISTED_MATCHES = 10_000


class OperatorMatches:
    def __init__(self, context: Context) -> None:
        self._context = context

    @query
    @for_moderators
    async def matches(self) -> list[Record]:
        """The unfinished ones. Neither a set-up nor a room's code is the operator's to see here."""

        def work(tx: Transaction) -> list[Record]:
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

        return await self._context.database.read(work)
