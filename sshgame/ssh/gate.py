"""The limits on connections: in all, per address, and not yet logged in."""

import asyncio
import logging
import resource
from collections import Counter
from collections.abc import Callable

from sshgame.backend import SERVER_FULL, Backend, RateLimiter, address_group
from sshgame.config import Limits

log = logging.getLogger(__name__)

# For the store, the computer players, the operator and the clients being turned away.
RESERVED_DESCRIPTORS = 96

TOO_OFTEN = "Too many new connections from your address. Wait a minute."
BUSY = "The server is busy just now. Please try again in a moment."


class TurnedAway(Exception):
    """The text is a sentence for the player."""


def spare_descriptors() -> int:
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    limit = 2**30 if limit == resource.RLIM_INFINITY else limit
    return max(limit - RESERVED_DESCRIPTORS, limit // 4)


class Ticket:
    """One connection's place. It is pending, and on a timer, whenever it runs no command."""

    __slots__ = ("_gate", "_timer", "address", "group", "hang_up", "visits")

    def __init__(self, gate: "Gate", address: str, group: str | None) -> None:
        self._gate = gate
        self.address = address
        self.group = group
        self.hang_up: Callable[[str], None] | None = None
        """Set by whoever holds the socket: close it, giving this reason."""
        self.visits = 0
        self._timer: asyncio.TimerHandle | None = None
        self._wait(first=True)

    def _wait(self, *, first: bool) -> None:
        self._gate.pending[self] = None
        self._timer = asyncio.get_running_loop().call_later(
            self._gate.limits.login_seconds,
            self.expel,
            "login_timeout" if first else "unused",
            "This connection took too long to start a game.",
        )

    def _stop_waiting(self) -> None:
        self._gate.pending.pop(self, None)
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def expel(self, reason: str, message: str) -> None:
        if self in self._gate.tickets:
            self._gate.note_refusal(self.address, reason)
            self.close(message)

    def close(self, message: str) -> None:
        hang_up = self.hang_up
        self.release()
        if hang_up:
            hang_up(message)

    def begin_visit(self) -> None:
        self.visits += 1
        self._gate.visits += 1
        self._stop_waiting()

    def end_visit(self) -> None:
        self.visits -= 1
        self._gate.visits -= 1
        if not self.visits and self in self._gate.tickets:
            self._wait(first=False)

    def release(self) -> None:
        self._stop_waiting()
        self.hang_up = None
        self._gate.forget(self)


class Gate:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.tickets: set[Ticket] = set()
        self.pending: dict[Ticket, None] = {}
        """Oldest first."""
        self.visits = 0
        self.emptied = asyncio.Event()
        self._open: Counter[str | None] = Counter()
        self._arrivals = RateLimiter(60)

    @property
    def limits(self) -> Limits:
        return self._backend.settings.limits

    @property
    def capacity(self) -> int:
        """Beyond this many visits, only those with a match to resume come in."""
        return min(self.limits.connections, spare_descriptors() * 7 // 8)

    def note_refusal(self, address: str, reason: str) -> None:
        log.warning("refused", extra={"fields": {"address": address, "reason": reason}})

    def arrive(self, address: str) -> Ticket:
        group = address_group(address, self.limits.exempt_addresses)
        if objection := self._objection(address, group):
            reason, message = objection
            self.note_refusal(address, reason)
            raise TurnedAway(message)
        ticket = Ticket(self, address, group)
        self.tickets.add(ticket)
        self._open[group] += 1
        self.emptied.clear()
        return ticket

    def _objection(self, address: str, group: str | None) -> tuple[str, str] | None:
        limits = self.limits
        if group is not None and self._open[group] >= limits.connections_per_address:
            return "address_connections", "Too many connections from your address. Close one."
        if not self.count_arrival(group):
            return "address_rate", TOO_OFTEN
        if len(self.pending) >= limits.pending_logins and not self._make_room(group or address):
            return "pending_logins", BUSY
        if len(self.tickets) >= spare_descriptors() and not self._make_room(group or address):
            return "descriptors", SERVER_FULL
        return None

    def count_arrival(self, group: str | None) -> bool:
        now = self._backend.system_clock.monotonic()
        return self._arrivals.take(group, self.limits.new_connections_per_minute, now)

    def _make_room(self, newcomer: str) -> bool:
        """Drop one login of an address that hogs them, or it could lock everyone else out."""
        held = Counter(ticket.group or ticket.address for ticket in self.pending)
        hog = max(held, key=held.__getitem__, default=newcomer)
        if held[hog] <= held[newcomer] + 1:
            return False
        oldest = next(ticket for ticket in self.pending if (ticket.group or ticket.address) == hog)
        oldest.expel("pending_logins", BUSY)
        return True

    def forget(self, ticket: Ticket) -> None:
        if ticket in self.tickets:
            self.tickets.remove(ticket)
            self._open[ticket.group] -= 1
            if not self._open[ticket.group]:
                del self._open[ticket.group]
            if not self.tickets:
                self.emptied.set()
