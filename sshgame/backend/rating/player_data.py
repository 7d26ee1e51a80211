"""A player's ratings, records, bests and conduct as stored data."""

from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.records import Record
from sshgame.backend.rating import queries
from sshgame.backend.rating.bests import bests_of, inherit_bests
from sshgame.backend.rating.conduct import conduct_record, inherit_conduct
from sshgame.backend.rating.records import inherit_records
from sshgame.dates import timestamp
from sshgame.store import Transaction


def _merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    """The ratings are lost."""
    inherit_records(tx, heir_id, player_id)
    inherit_bests(tx, heir_id, player_id)
    inherit_conduct(tx, heir_id, player_id)


def _for_operator(tx: Transaction, player_id: int, wall: float) -> Record:
    return {
        "ratings": [
            {
                "game": row.game,
                "rating": row.rating,
                "deviation": row.deviation,
                "volatility": row.volatility,
                "matches": row.matches,
                "rated": timestamp(row.rated_at),
                "bot": bool(row.bot),
            }
            for row in queries.ratings_of(tx, player_id).values()
        ],
        "records": [
            {
                "game": row.game,
                "against_computer": bool(row.against_computer),
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
            }
            for row in queries.records_of(tx, player_id)
        ],
    }


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    return _for_operator(tx, player_id, wall) | {
        "rating_history": {
            game: queries.rating_history(tx, player_id, game, row.matches)
            for game, row in queries.ratings_of(tx, player_id).items()
        },
        "level_records": [
            {"game": game, "level": level, "wins": wins, "draws": draws, "losses": losses}
            for _, game, level, wins, draws, losses in queries.level_records_of(tx, player_id)
        ],
        "bests": [
            {"game": row.game, "kind": row.kind, "options": row.options, "value": row.value}
            for row in bests_of(tx, player_id)
        ],
        "conduct": conduct_record(tx, player_id),
    }


declare(
    PlayerData(
        name="rating",
        deleted=[
            "ratings.player_id",
            "rating_history.player_id",
            "records.player_id",
            "level_records.player_id",
            "bests.player_id",
            "conduct.player_id",
        ],
        merge=_merge,
        export=_export,
        for_operator=_for_operator,
    )
)
