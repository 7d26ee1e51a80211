"""One SSH connection: logging in, and the channels that it may open."""

import logging
from collections.abc import Callable
from typing import NoReturn

import asyncssh

from sshgame.backend.accounts.visitor import PublicKey
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.gateway import public_keys
from sshgame.gateway.channel import TOO_MUCH_OUTPUT
from sshgame.gateway.limiter import TOO_OFTEN, ConnectionLimiter, ConnectionSlot, log_refusal
from sshgame.gateway.policy import AccessPolicy
from sshgame.gateway.visit import ClientInfo, StartCommand
from sshgame.ssh.channel import SshChannel
from sshgame.ssh.internals import CLIENT_FAULTS, Connection, ConnectionOwner, SessionChannel

log = logging.getLogger(__name__)

GUEST = "guest"
MOST_TRIES = 32
KEY_NOT_UNLOCKED = "Your SSH key was not unlocked, so you are here as a guest."


class ConnectionHandler(ConnectionOwner):
    """Whatever asyncssh.SSHServer refuses by default stays refused: passwords and forwarding."""

    connection: Connection

    def __init__(
        self,
        slot: ConnectionSlot,
        reached: ConnectCommand,
        limiter: ConnectionLimiter,
        policy: Callable[[], AccessPolicy],
        start_command: StartCommand,
    ) -> None:
        """`policy` is asked each time, since a reload may change it."""
        self._limiter = limiter
        self._policy = policy
        self._start_command = start_command
        self.slot = slot
        self.channels: set[SshChannel] = set()
        self._reached = reached
        self._key: PublicKey | None = None
        self._user_name = ""
        self._tries = 0
        self._notice = ""
        self._reported: tuple[str, ...] = ()
        self._logged_in = self._had_channel = False
        self._closed = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        assert isinstance(conn, Connection)
        self.connection = conn
        conn.set_keepalive_seconds(self._limiter.limits.keepalive_seconds)
        self.slot.hang_up = self._hang_up
        if not self.slot.held:
            conn.abort()

    def _hang_up(self, message: str) -> None:
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, message)

    def connection_lost(self, exc: Exception | None) -> None:
        if exc and not isinstance(exc, CLIENT_FAULTS):
            fields = {"address": self.slot.address}
            log.error("connection_failed", exc_info=exc, extra={"fields": fields})
        elif self._tries and not self._logged_in and self.slot.held:
            log_refusal(self.slot.address, "no_key")
        self._closed = True
        self.slot.release()
        self.connection.break_cycles()
        del self.connection

    def host_key_sent(self) -> None:
        limits = self._limiter.limits
        self.slot.allow(max(limits.prompt_seconds, limits.login_seconds))

    def may_try_again(self) -> bool:
        """Count a try at logging in. Past the limit, disconnect and return False."""
        self._tries += 1
        if self._tries > MOST_TRIES:
            self.slot.evict("login_tries", "Too many tries. Choose one key with ssh -i.")
        return self._tries <= MOST_TRIES

    def login_advice(self) -> str:
        """Listed as if it were a way to log in, since ssh prints that list when it gives up.

        With BatchMode and no key it gives up without another word to us, and a banner sent
        before that would be shown to everyone on every login.
        """
        policy = self._policy()
        if policy.listed is not None:
            return "private-server:send-your-public-key-to-the-operator"
        return "without-a-key-log-in-as-guest" if policy.guests else "make-a-key-with-ssh-keygen"

    def _report_objection(self, objection: str | None) -> bool:
        """Show it to the client, once. Return whether there is one."""
        if objection and objection not in self._reported:
            self._reported += (objection,)
            self.connection.send_auth_banner(f"{objection}\n")
        return objection is not None

    def begin_auth(self, username: str) -> bool:
        return not (username.lower() == GUEST and self._policy().guests)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only offered, so nothing here says who the client is."""
        if public_keys.is_weak(key):
            self._notice = public_keys.WEAK
            self._report_objection(public_keys.WEAK)
            return False
        if self._report_objection(self._policy().objection(public_keys.identify(key))):
            return False
        self._notice = KEY_NOT_UNLOCKED
        return True

    def key_proven(self, key: asyncssh.SSHKey) -> None:
        self._key, self._notice = public_keys.identify(key), ""

    def key_unreadable(self) -> None:
        # What is known of a key that could be read is of more use.
        self._notice = self._notice or public_keys.UNREADABLE

    def signature_failed(self) -> None:
        # Unless the key had been refused before its signature was looked at.
        if self._notice == KEY_NOT_UNLOCKED:
            self._notice = public_keys.BAD_SIGNATURE

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> bool | tuple[str, str, str, list[tuple[str, bool]]]:
        """No questions: this is how a client without a key becomes a guest."""
        objection = self._policy().objection(None)
        if objection is None:
            return "", "", "", []
        if self._notice in (public_keys.UNREADABLE, public_keys.BAD_SIGNATURE):
            self._report_objection(self._notice)
        self._report_objection(objection)
        return False

    def validate_kbdint_response(self, username: str, responses: object) -> bool:
        return self._policy().guests

    def auth_completed(self) -> None:
        self._logged_in = True
        self.slot.allow(self._limiter.limits.login_seconds)
        self._user_name = self.connection.get_extra_info("username")

    def session_requested(self) -> tuple[SessionChannel, SshChannel]:
        limits = self._limiter.limits
        # A command may outlast its channel while it waits for the store, and a channel its command
        # until the client agrees to close it.
        in_use = max(
            self.slot.running_commands, sum(not channel.closing for channel in self.channels)
        )
        if max(in_use, len(self.channels) // 2) >= limits.channels_per_connection:
            self._refuse_channel("channels", "Too many channels on this connection. Close one.")
        # Each costs as much as a new connection, but for the key exchange.
        if self._had_channel and not self._limiter.count_arrival(self.slot.group):
            self._refuse_channel("address_rate", TOO_OFTEN)
        self._had_channel = True
        underlying = SessionChannel(self.connection)
        channel = SshChannel(self, self.connection, underlying)
        self.channels.add(channel)
        return underlying, channel

    def start_command(self, channel: SshChannel, command_line: str) -> None:
        client_info = ClientInfo(self.slot, self._key, self._user_name, self._reached, self._notice)
        self._start_command(client_info, channel, command_line)

    def channel_closed(self, channel: SshChannel) -> None:
        self.channels.discard(channel)

    def _refuse_channel(self, reason: str, message: str) -> NoReturn:
        # Asking is cheap, and would fill the log.
        if reason not in self._reported:
            self._reported += (reason,)
            log_refusal(self.slot.address, reason)
        raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, message)

    def check_output(self) -> None:
        """Disconnect a client for which too much output is waiting."""
        if self._closed:
            return
        waiting = self.connection.unsent_bytes + sum(
            channel.unsent_bytes for channel in self.channels
        )
        if waiting > self._limiter.limits.output_bytes:
            self.slot.evict("output", TOO_MUCH_OUTPUT)

    def drained(self) -> None:
        for channel in tuple(self.channels):
            channel.drained()
