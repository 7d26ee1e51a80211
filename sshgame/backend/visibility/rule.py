"""The one rule for who may see whom. Every list, name and line of users' text goes through it.

| The other player is      | Listed | Heard | Shown as here |
|--------------------------|--------|-------|---------------|
| blocked, either way      | no     | no    | no            |
| banned                   | no     | no    | no            |
| muted by the operator    | yes    | no    | yes           |
| invisible                | yes    | yes   | no            |

A player's own matches always name the opponent, who can then be reported. Rows hold ids and never
names, so that a new name or an erasure reaches whatever is read afterwards.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sshgame.store.base import Transaction, in_batches, placeholders
from sshgame.store.pubsub import IDENTITIES

FORMER_PLAYER = "Former player"
HIDDEN_PLAYER = "Hidden player"

_BANNED = (
    "SELECT CAST(subject AS BIGINT) AS id FROM bans WHERE kind = 'account'"
    " UNION SELECT k.player_id FROM bans JOIN player_keys k ON k.fingerprint = subject"
    " WHERE kind = 'key'"
    " AND NOT EXISTS (SELECT 1 FROM player_keys other WHERE other.player_id = k.player_id"
    " AND other.fingerprint NOT IN (SELECT subject FROM bans WHERE kind = 'key'))"
)
"""Those who are banned by name, or by every key and login that they have."""


@dataclass(frozen=True, slots=True)
class Viewer:
    """What one player may see. In its methods None is a computer, an erased player or nobody."""

    player_id: int | None
    blocked: frozenset[int]
    """Those whom this player blocks."""
    hidden: frozenset[int]
    """Those, and those who block this player, and the banned."""
    muted: frozenset[int]

    def sees(self, *player_ids: int | None) -> bool:
        """Whether to list a row that names these players, and whether this one may meet them."""
        return self.hidden.isdisjoint(player_ids)

    def hears(self, author_id: int | None) -> bool:
        """Whether to show what this author typed: chat, or the name that they gave to something."""
        return author_id == self.player_id or (self.sees(author_id) and author_id not in self.muted)

    def name(self, player_id: int | None, name: str | None) -> str:
        """Return the name for a row that cannot be left out, as in a league's table."""
        return (name or FORMER_PLAYER) if self.sees(player_id) else HIDDEN_PLAYER

    def sees_sql(self, id_column: str) -> str:
        """Return `sees` as a condition, for a query whose page must stay full."""
        return _not_among(id_column, self.hidden)

    def hears_sql(self, id_column: str) -> str:
        return _not_among(id_column, (self.hidden | self.muted) - {self.player_id or 0})


def _not_among(id_column: str, ids: frozenset[int]) -> str:
    listed = ", ".join(map(str, sorted(ids)))
    return f"COALESCE({id_column}, 0) NOT IN ({listed})" if ids else "1 = 1"


def read_viewer(tx: Transaction, player_id: int | None) -> Viewer:
    """With None, return what anyone may see: for a list that is read once for everyone."""
    ids: defaultdict[str, set[int]] = defaultdict(set)
    for why, other_id in tx.rows(
        "SELECT 'blocked', blocked_id FROM blocks WHERE player_id = ?"
        " UNION ALL SELECT 'hidden', player_id FROM blocks WHERE blocked_id = ?"
        f" UNION ALL SELECT 'hidden', id FROM ({_BANNED}) banned"
        " UNION ALL SELECT 'muted', id FROM players WHERE silenced = 1",
        player_id,
        player_id,
    ):
        ids[why].add(other_id)
    blocked = frozenset(ids["blocked"])
    return Viewer(player_id, blocked, blocked | ids["hidden"], frozenset(ids["muted"]))


def invisible_among(tx: Transaction, player_ids: Iterable[int | None]) -> set[int]:
    """Return those who chose to look offline. No answer may depend on whether they are here."""
    found: set[int] = set()
    for ids in in_batches({each for each in player_ids if each}):
        rows = tx.rows(
            f"SELECT id, preferences FROM players WHERE id IN ({placeholders(ids)})", *ids
        )
        found.update(each for each, text in rows if json.loads(text).get("invisible"))
    return found


def announce(tx: Transaction, player_id: int = 0) -> None:
    """Have all that is open read again: this player has a new name or is erased.

    With no player, a mute or a ban has begun or ended.
    """
    tx.publish(IDENTITIES, player_id)
