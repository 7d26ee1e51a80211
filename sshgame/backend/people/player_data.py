"""Whom a player blocks, follows and has played, as stored data."""

from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.records import Record
from sshgame.backend.people import contacts
from sshgame.backend.visibility import blocks
from sshgame.backend.visibility.blocks import PLAYER_BLOCKED
from sshgame.dates import timestamp
from sshgame.store import Transaction


@PLAYER_BLOCKED.subscribe
def _stop_following(tx: Transaction, player_id: int, other_id: int) -> None:
    contacts.set_followed(tx, player_id, other_id, False)


def _merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    blocks.inherit_blocks(tx, heir_id, player_id)
    contacts.inherit(tx, heir_id, player_id)


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    """Who blocks or follows the player is those others' secret."""
    return {
        "blocked": list(blocks.blocked_by(tx, player_id).values()),
        "followed": list(contacts.followed_by(tx, player_id).values()),
        "opponents": [
            {
                "name": name,
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "played": timestamp(row.played_at),
            }
            for name, row in contacts.all_scores(tx, player_id)
        ],
    }


declare(
    PlayerData(
        name="people",
        deleted=[
            "blocks.player_id",
            "blocks.blocked_id",
            "follows.player_id",
            "follows.followed_id",
            "opponents.player_id",
            "opponents.opponent_id",
        ],
        merge=_merge,
        export=_export,
    )
)
