"""A browser's cookie opens its account as an SSH key does, so links and bans need nothing more."""

import base64
import hashlib
import secrets

from sshgame.backend.accounts.keys import MAX_KEYS
from sshgame.backend.accounts.linking import account_with_code, spend_code
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.players import KeyRow
from sshgame.backend.accounts.visitor import BROWSER, PublicKey
from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.wrong_codes import code_attempt
from sshgame.backend.visibility import sanctions
from sshgame.store import Transaction

SECRET_PATTERN = r"[A-Za-z0-9_-]{43}"


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def browser_key(secret: str) -> PublicKey:
    """Only this hash is stored. No SSH key is encoded as text, so none can have it."""
    digest = hashlib.sha256(f"{BROWSER}\n{secret}".encode()).digest()
    return PublicKey(f"SHA256:{base64.b64encode(digest).decode().rstrip('=')}", BROWSER)


def _keys_of(tx: Transaction, player_id: int) -> list[PublicKey]:
    return [PublicKey(row.fingerprint, row.algorithm) for row in players.keys_of(tx, player_id)]


class Browsers:
    """What a private server asks before a browser has a session. Every method raises Refusal."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def keys_beside(self, key: PublicKey) -> list[PublicKey]:
        """Return all the keys of the account that this one opens, if it opens any."""

        def read(tx: Transaction) -> list[PublicKey]:
            player = players.by_key(tx, key.fingerprint)
            return _keys_of(tx, player.id) if player else []

        return await self._context.database.read(read)

    async def keys_behind_code(self, code: str, address: str) -> list[PublicKey]:
        """Return the keys of the account that a link or recovery code opens."""
        clock = self._context.system_clock
        with code_attempt(self._context, address):
            return await self._context.database.read(
                lambda tx: _keys_of(tx, account_with_code(tx, code, clock.wall(tx)).id)
            )

    async def link(self, key: PublicKey, code: str, address: str) -> None:
        """Make the key open the code's account. An account that it opened before is kept."""

        def write(tx: Transaction) -> None:
            tx.lock(LOBBY_LOCK)
            wall = self._context.system_clock.wall(tx)
            account = account_with_code(tx, code, wall)
            if len(players.keys_of(tx, account.id)) >= MAX_KEYS:
                raise Refusal(RefusalCode.LIMIT, f"An account may have {MAX_KEYS} keys.")
            players.remove_key(tx, key.fingerprint)
            players.add_key(tx, KeyRow(key.fingerprint, account.id, key.algorithm, wall))
            sanctions.follow_keys(tx, account.id)
            spend_code(tx, account.id, code, wall)

        with code_attempt(self._context, address):
            await self._context.database.write(write)
