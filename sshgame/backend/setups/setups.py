"""What a session can do with set-ups. Only the rules decide whether one fits a match."""

from dataclasses import dataclass
from enum import StrEnum

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.setups import queries
from sshgame.backend.setups.queries import SetupRow
from sshgame.backend.setups.saved import LAST_SETUP, checked_name, name_key, store_setup
from sshgame.games import AnyGame, Malformed, PlaceRandom, RulesError, quoted
from sshgame.store import Transaction

LATEST_MATCHES = 30
"""The last set-up is looked for in this many of the player's matches of the game."""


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
            played = queries.lately_played(tx, player_id, game.name, LATEST_MATCHES)
            earlier = (_named(config, seat, SetupKind.LAST, LAST_SETUP, each) for each in played)
            last = next((each for each in earlier if not each.fault), None)
            saved = [
                _named(config, seat, SetupKind.SAVED, row.name, row.setup)
                for row in queries.of_player(tx, player_id, game.name)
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
        if not await self._caller.transact(
            lambda tx, _: queries.remove(tx, player_id, game.name, key)
        ):
            raise _no_such_setup(game, name)


def _no_such_setup(game: AnyGame, name: str) -> Refusal:
    return Refusal(
        RefusalCode.NOT_FOUND, f"You have saved no set-up of {game.title} named {quoted(name)}."
    )
