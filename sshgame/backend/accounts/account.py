"""What a session can do with its own player: name, keys, preferences and deletion."""

import logging

from sshgame.backend.accounts import player_data
from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.erasure import erase_player
from sshgame.backend.accounts.keys import AccountKey, list_keys, remove_key
from sshgame.backend.accounts.linking import link_key, plan_link, save_link_code
from sshgame.backend.accounts.logins import find_login_names
from sshgame.backend.accounts.player import KEY_BENEFITS, Preferences, encode_preferences
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.rename import rename_self
from sshgame.backend.accounts.sign_up import switch_to_guest
from sshgame.backend.core.codes import LINK_CODE_LENGTH, format_code, new_code, normalize_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import REPEATS
from sshgame.backend.core.records import Record
from sshgame.backend.core.wrong_codes import code_attempt
from sshgame.store import Transaction

log = logging.getLogger(__name__)


class Account:
    """Every method raises Refusal if the store is unavailable."""

    def __init__(self, caller: Caller) -> None:
        self._context = caller.context
        self._caller = caller

    @property
    def _id(self) -> int:
        return self._caller.player.id

    def _check_not_guest(self) -> None:
        if self._caller.player.guest:
            raise Refusal(RefusalCode.FORBIDDEN, f"You are a guest. {KEY_BENEFITS}")

    async def rename(self, name: str) -> None:
        """Refused for a guest, and for a name that is not allowed or is taken."""
        self._check_not_guest()
        with self._context.quotas.spend(REPEATS, self._caller.work.owner, "rename"):
            logins = await find_login_names(self._context, name)
            await self._caller.transact(lambda tx, _: rename_self(tx, self._id, name, logins))

    async def set_preferences(self, preferences: Preferences) -> None:
        """Refused for a value outside its field's type or limit."""
        text = encode_preferences(preferences)
        await self._caller.transact(lambda tx, _: players.update(tx, self._id, preferences=text))

    async def set_time_zone(self, typed: str) -> None:
        await self.set_preferences(self._caller.player.preferences.with_zone(typed))

    async def keys(self) -> list[AccountKey]:
        """Return the account's keys. A guest has none."""
        in_use = self._caller.visitor.key
        return await self._caller.work.look_up(lambda tx: list_keys(tx, self._id, in_use))

    async def remove_key(self, fingerprint: str) -> None:
        """End the connections that used it, this one included. Refused for the only key."""
        await self._caller.transact(lambda tx, _: remove_key(tx, self._id, fingerprint))

    async def new_link_code(self) -> str:
        """Return a code for `link`, good once and for LINK_CODE_MINUTES. Refused for a guest."""
        self._check_not_guest()
        code = new_code(LINK_CODE_LENGTH)
        await self._caller.transact(lambda tx, txc: save_link_code(tx, txc, self._id, code))
        return format_code(code)

    async def link_consequences(self, code: str) -> str:
        """Return what `link` would do and lose, in sentences. Refused as `link` is."""
        self._check_not_guest()
        caller, clock = self._caller, self._context.system_clock
        with code_attempt(self._context, caller.visitor.address):
            plan = await caller.work.look_up(lambda tx: plan_link(tx, caller, code, clock.wall(tx)))
        return plan.consequences

    async def link(self, code: str) -> None:
        """Make this connection's key open the same account as a link or recovery code.

        If the key that moves was its account's last, that account's matches, record and blocks go
        with it. Refused for a guest, a wrong code, or while that account has an unfinished match.
        """
        self._check_not_guest()
        caller = self._caller
        with code_attempt(self._context, caller.visitor.address):
            await caller.transact(lambda tx, txc: link_key(tx, txc, caller, code))

    async def resume_as_guest(self, code: str) -> None:
        """Become the guest who was given this code. Then resume `session.live_match`, if any.

        Refused for a wrong code, or a guest who is banned.
        """
        caller = self._caller
        with code_attempt(self._context, caller.visitor.address):
            await caller.transact(lambda tx, txc: switch_to_guest(tx, txc, caller, code))
        caller.resume_code = format_code(normalize_code(code))

    async def delete(self) -> None:
        """Resign what is unfinished and erase the player. The session ends."""
        player = self._caller.player
        await erase_player(self._context, player.id, "Your account is deleted.")
        log.info("deleted", extra={"fields": {"player": player.name, "muted": player.silenced}})
        async with self._caller.lock:
            await self._caller.reload()

    async def data(self) -> Record:
        """Return all that is stored about this player, but for their matches: see `History`."""
        player_id, clock = self._id, self._context.system_clock

        def read(tx: Transaction) -> Record:
            if (player := players.by_id(tx, player_id)) is None:
                raise Refusal(RefusalCode.NOT_FOUND, "This account no longer exists.")
            return player_data.export(tx, player, clock.wall(tx))

        return await self._caller.work.look_up(read)
