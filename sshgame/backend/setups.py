"""Set-ups to use again: the last one, those saved by name, and a game's presets.

Only the rules decide whether one fits a match.
"""

from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.core.records import Record
from sshgame.backend.match.model.config import MatchConfig
from sshgame.games import AnyGame, Malformed, PlaceRandom, RulesError, quoted
from sshgame.store.base import Transaction
from sshgame.text import sanitize

MATCHES_SEARCHED = 200
"""Only this many of a player's finished matches are looked at, however long their history."""


_KEY = ("player_id", "game", "name_key")
LAST_SETUP = "last"
"""The name of the latest set-up that the player has played and that fits."""
MAX_SETUPS = 20
"""For each player and game."""
MAX_SETUP_NAME_LENGTH = 20
LATEST_MATCHES = 30
"""The last set-up is looked for in this many of the player's matches of the game."""


class SetupRow(NamedTuple):
    player_id: int
    game: str
    name_key: str
    name: str
    setup: str


def _saved(tx: Transaction, player_id: int, game: str | None = None) -> list[SetupRow]:
    """Return those for one game or for all, by game and name."""
    rows = [
        SetupRow(*row) for row in tx.rows("SELECT * FROM setups WHERE player_id = ?", player_id)
    ]
    return sorted(row for row in rows if game in (None, row.game))


def _lately_played(tx: Transaction, player_id: int, game: str, limit: int) -> list[str]:
    """Return the player's set-ups in their latest matches, finished or not, the latest first."""
    found = tx.column(
        "SELECT (SELECT a.text FROM actions a WHERE a.match_id = m.id AND a.seat = own.seat"
        "  AND a.text LIKE ? ORDER BY a.seq LIMIT 1)"
        " FROM (SELECT match_id, seat FROM seats WHERE player_id = ? AND ended_at IS NULL"
        "  UNION ALL SELECT * FROM (SELECT match_id, seat FROM seats"
        "   WHERE player_id = ? AND ended_at IS NOT NULL ORDER BY ended_at DESC LIMIT ?) ended) own"
        " JOIN matches m ON m.id = own.match_id"
        " WHERE m.game = ? ORDER BY m.began_at DESC, m.id LIMIT ?",
        "place %",
        player_id,
        player_id,
        MATCHES_SEARCHED,
        game,
        limit,
    )
    return [setup for setup in found if setup]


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
    saved = {each.name_key: each for each in _saved(tx, row.player_id, row.game)}
    if row.name_key in saved and not replace:
        raise SetupNameTaken(saved[row.name_key].name)
    if row.name_key not in saved and len(saved) >= MAX_SETUPS:
        raise Refusal(
            RefusalCode.LIMIT, f"You may keep {MAX_SETUPS} set-ups for a game. Forget one first."
        )
    tx.save("setups", row, *_KEY)


def _merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Copy as many as the limit allows. One whose name is taken gains a number."""
    for row in _saved(tx, player_id):
        kept = {each.name_key: each.setup for each in _saved(tx, heir_id, row.game)}
        if len(kept) >= MAX_SETUPS or kept.get(row.name_key) == row.setup:
            continue
        name, numbers = row.name, count(2)
        while name_key(name) in kept:
            name = f"{row.name[: MAX_SETUP_NAME_LENGTH - 3].strip()} {next(numbers)}"
        tx.save("setups", SetupRow(heir_id, row.game, name_key(name), name, row.setup), *_KEY)


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    return {
        "setups": [
            {"game": row.game, "name": row.name, "move": row.setup} for row in _saved(tx, player_id)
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


class SetupKind(StrEnum):
    LAST = "last"
    SAVED = "saved"
    PRESET = "preset"


@dataclass(frozen=True, slots=True)
class NamedSetup:
    name: str
    kind: SetupKind
    move: str
    """In the notation, for the seat that was asked about."""
    fault: str | None
    """Why the rules refuse it with these options, or None if it fits."""
    summary: str = ""

    def fitting_move(self) -> str:
        """Return `move`. Raises Refusal if it does not fit."""
        if self.fault:
            raise Refusal(RefusalCode.ILLEGAL, f"{self.name} does not fit this match. {self.fault}")
        return self.move


def _for_seat(game: AnyGame, setup: str, seat: int) -> str:
    move = game.parse(setup)
    if isinstance(move, PlaceRandom):
        raise Malformed("Give the set-up itself, not 'place random'.")
    return game.format(game.setup_for_seat(move, seat))


def _check_fits(config: MatchConfig, move: str, seat: int) -> None:
    game = config.game
    game.apply(game.start(config.options), seat, game.parse(move))


def _named(
    config: MatchConfig, seat: int, kind: SetupKind, name: str, setup: str, summary: str = ""
) -> NamedSetup:
    move = _for_seat(config.game, setup, seat)
    try:
        _check_fits(config, move, seat)
    except RulesError as fault:
        return NamedSetup(name, kind, move, str(fault), summary)
    return NamedSetup(name, kind, move, None, summary)


class Setups:
    """A player's set-ups are told to nobody else. Every method may raise Refusal."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    async def available(self, config: MatchConfig, seat: int = 0) -> list[NamedSetup]:
        """Return the last one played that fits, then all that are saved, then the presets."""
        player_id, game = self._caller.player.id, config.game

        def read(tx: Transaction) -> list[NamedSetup]:
            played = _lately_played(tx, player_id, game.name, LATEST_MATCHES)
            earlier = (_named(config, seat, SetupKind.LAST, LAST_SETUP, each) for each in played)
            last = next((each for each in earlier if not each.fault), None)
            saved = [
                _named(config, seat, SetupKind.SAVED, row.name, row.setup)
                for row in _saved(tx, player_id, game.name)
            ]
            presets = [
                _named(config, seat, SetupKind.PRESET, each.name, each.setup, each.summary)
                for each in game.setup_presets
            ]
            return [*([last] if last else []), *saved, *presets]

        return await self._caller.work.look_up(read)

    async def find(self, config: MatchConfig, seat: int, name: str) -> str:
        """Return a set-up in the notation. Refused if none has the name, or it does not fit."""
        key = name_key(name)
        for each in await self.available(config, seat):
            if name_key(each.name) == key:
                return each.fitting_move()
        if key == LAST_SETUP:
            raise Refusal(
                RefusalCode.NOT_FOUND, f"You have no earlier set-up that fits {config.variant}."
            )
        raise _no_such_setup(config.game, name)

    async def save(
        self, config: MatchConfig, name: str, setup: str, *, replace: bool = False
    ) -> str:
        """Keep a set-up of either seat, and return its name as it is shown.

        Raises SetupNameTaken unless `replace`. Refused for a guest, and if it is not legal.
        """
        player, game = self._caller.player, config.game
        if player.guest:
            raise Refusal(RefusalCode.FORBIDDEN, f"A guest cannot save set-ups. {KEY_BENEFITS}")
        name = checked_name(name, game)
        with rules_errors_as_refusals():
            stored = _for_seat(game, setup, 0)
            _check_fits(config, stored, 0)
        row = SetupRow(player.id, game.name, name_key(name), name, stored)
        await self._caller.transact(lambda tx, _: store_setup(tx, row, replace=replace))
        return name

    async def forget(self, game: AnyGame, name: str) -> None:
        """Delete a saved set-up. Refused if none has the name."""
        player_id, key = self._caller.player.id, name_key(name)
        sql = "DELETE FROM setups WHERE player_id = ? AND game = ? AND name_key = ?"
        if not await self._caller.transact(lambda tx, _: tx.run(sql, player_id, game.name, key)):
            raise _no_such_setup(game, name)


def _no_such_setup(game: AnyGame, name: str) -> Refusal:
    return Refusal(
        RefusalCode.NOT_FOUND, f"You have saved no set-up of {game.title} named {quoted(name)}."
    )
