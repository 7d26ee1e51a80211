"""One SSH connection: logging in, and the channels that it may open."""

import logging
from typing import TYPE_CHECKING, NoReturn

import asyncssh

from sshgame.backend import ConnectCommand, PublicKey
from sshgame.ssh import keys
from sshgame.ssh.channel import SshLine
from sshgame.ssh.gate import TOO_OFTEN, Ticket
from sshgame.ssh.internals import Connection, SessionChannel
from sshgame.ssh.line import TOO_MUCH_OUTPUT
from sshgame.ssh.visit import Caller

if TYPE_CHECKING:
    from sshgame.ssh.server import Server

log = logging.getLogger(__name__)

GUEST = "guest"
MOST_TRIES = 32
KEY_NOT_UNLOCKED = "Your SSH key was not unlocked, so you are here as a guest."


class Login(asyncssh.SSHServer):
    """Whatever asyncssh.SSHServer refuses by default stays refused: passwords and forwarding."""

    connection: Connection

    def __init__(self, server: "Server", ticket: Ticket, reached: ConnectCommand) -> None:
        self.server = server
        self.ticket = ticket
        self.lines: set[SshLine] = set()
        self._reached = reached
        self._key: PublicKey | None = None
        self._tries = 0
        self._notice = ""
        self._said: tuple[str, ...] = ()
        self._logged_in = self._had_channel = False
        self._closed = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        assert isinstance(conn, Connection)
        self.connection = conn
        conn.set_keepalive_seconds(self.server.gate.limits.keepalive_seconds)
        self.ticket.hang_up = self._hang_up
        if self.ticket not in self.server.gate.tickets:
            conn.abort()

    def _hang_up(self, message: str) -> None:
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, message)

    def connection_lost(self, exc: Exception | None) -> None:
        if exc and not isinstance(exc, asyncssh.Error | OSError | UnicodeError):
            fields = {"address": self.ticket.address}
            log.error("connection_failed", exc_info=exc, extra={"fields": fields})
        elif self._tries and not self._logged_in and self.ticket in self.server.gate.tickets:
            self.server.gate.note_refusal(self.ticket.address, "no_key")
        self._closed = True
        self.ticket.release()
        self.connection.break_cycles()
        del self.connection

    def may_try_again(self) -> bool:
        self._tries += 1
        if self._tries > MOST_TRIES:
            self.ticket.expel("login_tries", "Too many tries. Choose one key with ssh -i.")
        return self._tries <= MOST_TRIES

    def hint(self) -> str:
        """Listed as if it were a way to log in, since ssh prints that list when it gives up.

        With BatchMode and no key it gives up without another word to us, and a banner sent
        before that would be shown to everyone on every login.
        """
        policy = self.server.policy
        if policy.listed is not None:
            return "private-server:send-your-public-key-to-the-operator"
        return "without-a-key-log-in-as-guest" if policy.guests else "make-a-key-with-ssh-keygen"

    def _objects(self, objection: str | None) -> bool:
        if objection and objection not in self._said:
            self._said += (objection,)
            self.connection.send_auth_banner(f"{objection}\n")
        return objection is not None

    def begin_auth(self, username: str) -> bool:
        return not (username.lower() == GUEST and self.server.policy.guests)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only offered, so nothing here says who the client is."""
        if keys.is_weak(key):
            self._notice = keys.WEAK
            return not self._objects(keys.WEAK)
        if self._objects(self.server.policy.objection(keys.identify(key))):
            return False
        self._notice = KEY_NOT_UNLOCKED
        return True

    def key_proven(self, key: asyncssh.SSHKey) -> None:
        self._key, self._notice = keys.identify(key), ""

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> bool | tuple[str, str, str, list[tuple[str, bool]]]:
        """No questions: this is how a client without a key becomes a guest."""
        return False if self._objects(self.server.policy.objection(None)) else ("", "", "", [])

    def validate_kbdint_response(self, username: str, responses: object) -> bool:
        return self.server.policy.guests

    def auth_completed(self) -> None:
        self._logged_in = True

    def session_requested(self) -> tuple[SessionChannel, SshLine]:
        gate = self.server.gate
        # A visit may outlast its channel while it waits for the store, and a channel its visit
        # until the client agrees to close it.
        in_use = max(self.ticket.visits, sum(not line.closing for line in self.lines))
        if max(in_use, len(self.lines) // 2) >= gate.limits.channels_per_connection:
            self._refuse_channel("channels", "Too many channels on this connection. Close one.")
        # Each costs as much as a new connection, but for the key exchange.
        if self._had_channel and not gate.count_arrival(self.ticket.group):
            self._refuse_channel("address_rate", TOO_OFTEN)
        self._had_channel = True
        user_name = self.connection.get_extra_info("username")
        caller = Caller(self.ticket, self._key, user_name, self._reached, self._notice)
        channel = SessionChannel(self.connection)
        line = SshLine(self, caller, channel)
        self.lines.add(line)
        return channel, line

    def _refuse_channel(self, reason: str, message: str) -> NoReturn:
        # Asking is cheap, and would fill the log.
        if reason not in self._said:
            self._said += (reason,)
            self.server.gate.note_refusal(self.ticket.address, reason)
        raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, message)

    def check_output(self) -> None:
        if self._closed:
            return
        waiting = self.connection.unsent_bytes + sum(line.unsent_bytes for line in self.lines)
        if waiting > self.server.gate.limits.output_bytes:
            self.ticket.expel("output", TOO_MUCH_OUTPUT)

    def drained(self) -> None:
        for line in tuple(self.lines):
            line.drained()
