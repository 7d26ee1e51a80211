"""Logging in over SSH, by asyncssh's callbacks."""

import logging

import asyncssh
from asyncssh.packet import PacketDecodeError

from sshgame.backend.accounts.visitor import PublicKey
from sshgame.gateway import public_keys
from sshgame.gateway.gateway import Gateway
from sshgame.gateway.limiter import log_refusal
from sshgame.ssh.channel import SshChannel
from sshgame.ssh.options import MOST_TRIES
from sshgame.ssh.protocol import SshProtocol

log = logging.getLogger(__name__)

GUEST = "guest"
KEY_NOT_UNLOCKED = "Your SSH key was not unlocked, so you are here as a guest."

CLIENT_FAULTS = (asyncssh.Error, OSError, UnicodeError, PacketDecodeError)
"""What ends a connection through no fault of ours. asyncssh lets the last two escape unwrapped."""


class Login(asyncssh.SSHServer):
    """What asyncssh.SSHServer refuses by default stays refused: passwords and certificates too.

    asyncssh does not say which key signed. But a login succeeds in one of three ways, each straight
    after a callback here: `begin_auth` and `validate_kbdint_response` make a guest, and otherwise
    it was a signature by the key that `validate_public_key` saw last.
    """

    def __init__(self) -> None:
        self._last_key: PublicKey | None = None
        self._as_guest = self._logged_in = self._signed = False
        self._tries = 0
        self._key_fault = ""
        """Why the client's key was not used, if it had one."""
        self._shown: tuple[str, ...] = ()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._protocol: SshProtocol = conn.get_extra_info("protocol")
        self._protocol.connection.watcher = self
        self._connection = conn
        self._gateway: Gateway = self._protocol.gateway
        self._slot = self._protocol.slot

    def connection_lost(self, exc: Exception | None) -> None:
        if exc and not isinstance(exc, CLIENT_FAULTS):
            fields = {"address": self._slot.address}
            log.error("connection_failed", exc_info=exc, extra={"fields": fields})
        elif self._tries and not self._logged_in and self._slot.held:
            log_refusal(self._slot.address, "no_key")
        self._slot.release()

    def host_key_sent(self) -> None:
        limits = self._gateway.limiter.limits
        self._slot.allow(max(limits.prompt_seconds, limits.login_seconds))

    def login_tried(self, *, with_key: bool, signed: bool) -> bool:
        self._tries += 1
        if self._tries > MOST_TRIES:
            self._slot.evict("login_tries", "Too many tries. Choose one key with ssh -i.")
        self._signed = signed
        if with_key:
            # It stands unless `validate_public_key` is called, and so the key could be read.
            self._key_fault = self._key_fault or public_keys.UNREADABLE
        return self._tries <= MOST_TRIES

    def login_advice(self) -> str:
        """It is listed as if it were a way to log in. A banner would be shown at every login."""
        policy = self._gateway.policy
        if policy.listed is not None:
            return "private-server:send-your-public-key-to-the-operator"
        return "without-a-key-log-in-as-guest" if policy.guests else "make-a-key-with-ssh-keygen"

    def begin_auth(self, username: str) -> bool:
        self._as_guest = username.lower() == GUEST and self._gateway.policy.guests
        return not self._as_guest

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only offered, so this proves nothing yet."""
        identified = public_keys.identify(key)
        weak = public_keys.is_weak(key)
        if objection := public_keys.WEAK if weak else self._gateway.policy.objection(identified):
            self._key_fault = objection
            self._show(objection)
            return False
        self._last_key = identified
        self._key_fault = public_keys.BAD_SIGNATURE if self._signed else KEY_NOT_UNLOCKED
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> bool | tuple[str, str, str, list[tuple[str, bool]]]:
        """No questions: this is how a client without a key becomes a guest."""
        objection = self._gateway.policy.objection(None)
        if objection is None:
            return "", "", "", []
        if self._key_fault in (public_keys.UNREADABLE, public_keys.BAD_SIGNATURE):
            self._show(self._key_fault)
        self._show(objection)
        return False

    def validate_kbdint_response(self, username: str, responses: object) -> bool:
        self._as_guest = self._gateway.policy.guests
        return self._as_guest

    def auth_completed(self) -> None:
        self._logged_in = True
        if self._as_guest:
            self._protocol.logged_in(None, self._key_fault)
        else:
            self._protocol.logged_in(self._last_key, "")

    def session_requested(self) -> SshChannel:
        return self._protocol.open_channel()

    def _show(self, banner: str) -> None:
        if banner not in self._shown:
            self._shown += (banner,)
            self._connection.send_auth_banner(f"{banner}\n")
