"""Saved set-ups: their names and limits, and what becomes of them with their player."""

from itertools import count

from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import Record
from sshgame.backend.setups import queries
from sshgame.backend.setups.queries import SetupRow
from sshgame.games import AnyGame
from sshgame.store import Transaction
from sshgame.text import sanitize

LAST_SETUP = "last"
"""The name of the latest set-up that the player has played and that fits."""
MAX_SETUPS = 20
"""For each player and game."""
MAX_SETUP_NAME_LENGTH = 20


class SetupNameTaken(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(RefusalCode.ILLEGAL, f"You already have a set-up named {name}.")


def name_key(typed: str) -> str:
    return sanitize(typed).casefold()


def checked_name(typed: str, game: AnyGame) -> str:
    """Return the name as it is shown. Raises Refusal."""
    name = sanitize(typed)
    if not 1 <= len(name) <= MAX_SETUP_NAME_LENGTH:
        raise Refusal(
            RefusalCode.MALFORMED, f"A set-up's name has 1 to {MAX_SETUP_NAME_LENGTH} characters."
        )
    if name_key(name) in (LAST_SETUP, *(name_key(each.name) for each in game.setup_presets)):
        raise Refusal(RefusalCode.ILLEGAL, f"The name {name} is the game's own. Choose another.")
    return name


def store_setup(tx: Transaction, row: SetupRow, *, replace: bool) -> None:
    """Raises SetupNameTaken, or Refusal at the limit."""
    saved = {each.name_key: each for each in queries.of_player(tx, row.player_id, row.game)}
    if row.name_key in saved and not replace:
        raise SetupNameTaken(saved[row.name_key].name)
    if row.name_key not in saved and len(saved) >= MAX_SETUPS:
        raise Refusal(
            RefusalCode.LIMIT, f"You may keep {MAX_SETUPS} set-ups for a game. Forget one first."
        )
    queries.save(tx, row)


def _merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Copy as many as the limit allows. One whose name is taken gains a number."""
    for row in queries.of_player(tx, player_id):
        kept = {each.name_key: each.setup for each in queries.of_player(tx, heir_id, row.game)}
        if len(kept) >= MAX_SETUPS or kept.get(row.name_key) == row.setup:
            continue
        name, numbers = row.name, count(2)
        while name_key(name) in kept:
            name = f"{row.name[: MAX_SETUP_NAME_LENGTH - 3].strip()} {next(numbers)}"
        queries.save(tx, SetupRow(heir_id, row.game, name_key(name), name, row.setup))


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    return {
        "setups": [
            {"game": row.game, "name": row.name, "move": row.setup}
            for row in queries.of_player(tx, player_id)
        ],
    }


declare(
    PlayerData(
        name="setups",
        deleted=["setups.player_id"],
        merge=_merge,
        export=_export,
    )
)
