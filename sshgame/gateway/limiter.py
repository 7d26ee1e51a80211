"""The limits on connections: in all, per address, and not yet logged in."""

import asyncio
import logging
import resource
from collections import Counter
from collections.abc import Callable

from sshgame.addresses import address_group
from sshgame.backend.core.rate_limits.rate_limiter import RateLimiter
from sshgame.backend.session.admission import SERVER_FULL
from sshgame.backend.session.session import Session
from sshgame.config import Limits
from sshgame.gateway.channel import BaseChannel

log = logging.getLogger(__name__)

# For the store, the computer players, the operator and the clients being turned away.
RESERVED_DESCRIPTORS = 96

# Some clients send an empty packet before each real one.
PACKETS_PER_MESSAGE = 2.5
LEAST_PACKETS_PER_SECOND = 250

DISPLACED_SECONDS = 3

TOO_OFTEN = "Too many new connections from your address. Wait a minute."
TOO_MANY = "Too many connections from your address. Close one."
REPLACED = "You connected again, and your new connection took this one's place."
BUSY = "The server is busy just now. Please try again in a moment."


class ConnectionRejected(Exception):
    """The text is a sentence for the player."""


def log_refusal(address: str, reason: str) -> None:
    """fail2ban and the metrics read this line."""
    log.warning("refused", extra={"fields": {"address": address, "reason": reason}})


def spare_descriptors() -> int:
    """Return how many file descriptors there are for clients."""
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    limit = 2**30 if limit == resource.RLIM_INFINITY else limit
    return max(limit - RESERVED_DESCRIPTORS, limit // 4)


class ConnectionSlot:
    """One connection's place. It is pending, and on a timer, whenever it runs no command."""

    __slots__ = (
        "_limiter",
        "_timer",
        "address",
        "group",
        "hang_up",
        "over_limit",
        "running_commands",
        "sessions",
    )

    def __init__(self, limiter: "ConnectionLimiter", address: str, group: str | None) -> None:
        self._limiter = limiter
        self.address = address
        self.group = group
        self.hang_up: Callable[[str], None] | None = None
        """Set by whoever holds the socket: close it, giving this reason."""
        self.running_commands = 0
        self.sessions: dict[Session, BaseChannel] = {}
        self.over_limit = False
        """Its address was full. It stays only if it turns out to replace its owner's older one."""
        self._timer: asyncio.TimerHandle | None = None

    @property
    def replaceable(self) -> bool:
        """Whether its player could be coming back: an account, or a guest with a match."""
        return not self.over_limit and any(
            session.matches or not session.player.guest for session in self.sessions
        )

    @property
    def last_input(self) -> float:
        return max(channel.last_input for channel in self.sessions.values())

    @property
    def held(self) -> bool:
        """False once it has been released."""
        return self in self._limiter.slots

    def allow(self, seconds: float, reason: str = "login_timeout") -> None:
        """From now, the client has this long to start a command. It is then evicted."""
        if not self.held:
            return
        if self._timer:
            self._timer.cancel()
        self._limiter.pending[self] = None
        self._timer = asyncio.get_running_loop().call_later(
            seconds, self.evict, reason, "This connection took too long to start a game."
        )

    def _stop_waiting(self) -> None:
        self._limiter.pending.pop(self, None)
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def evict(self, reason: str, message: str) -> None:
        """Close the connection with `message`, and log a refusal for `reason`."""
        if self.held:
            log_refusal(self.address, reason)
            self.close(message)

    def close(self, message: str) -> None:
        """Close the connection, telling the client why."""
        hang_up = self.hang_up
        self.release()
        if hang_up:
            hang_up(message)

    def command_started(self) -> None:
        self.running_commands += 1
        self._limiter.running_commands += 1
        self._stop_waiting()

    def command_ended(self) -> None:
        self.running_commands -= 1
        self._limiter.running_commands -= 1
        if not self.running_commands:
            self.allow(self._limiter.limits.login_seconds, reason="unused")

    def give_up_place(self) -> None:
        """Its player has connected again. If this one is dead, it would never close by itself."""
        if self.held and not self.running_commands:
            self._stop_waiting()
            self._timer = asyncio.get_running_loop().call_later(
                DISPLACED_SECONDS, self.close, REPLACED
            )
            # Until then it only says goodbye, and keeps nobody out.
            self.over_limit = True

    def release(self) -> None:
        """Give the slot up. A second call does nothing."""
        self._stop_waiting()
        self.hang_up = None
        self._limiter.forget(self)


class ConnectionLimiter:
    def __init__(self, limits: Callable[[], Limits], now: Callable[[], float]) -> None:
        """`limits` is asked each time, since a reload may change them."""
        self._limits = limits
        self._now = now
        self.slots: set[ConnectionSlot] = set()
        self.pending: dict[ConnectionSlot, None] = {}
        """Oldest first."""
        self.running_commands = 0
        self.emptied = asyncio.Event()
        self._by_address: dict[str | None, set[ConnectionSlot]] = {}
        self._arrivals = RateLimiter(60)

    @property
    def limits(self) -> Limits:
        return self._limits()

    @property
    def capacity(self) -> int:
        """Beyond this many running commands, only those with a match to resume come in."""
        return min(self.limits.connections, spare_descriptors() * 7 // 8)

    def packets_per_second(self, *, terminal: bool) -> float:
        """What one connection may send, of any kind, before it is slowed down."""
        limits = self.limits
        wanted = limits.keys_per_second if terminal else limits.messages_per_second
        return max(wanted * PACKETS_PER_MESSAGE, LEAST_PACKETS_PER_SECOND)

    def admit(self, address: str) -> ConnectionSlot:
        """Return a slot, which its holder must release. Raises ConnectionRejected."""
        group = address_group(address, self.limits.exempt_addresses)
        if objection := self._objection(address, group):
            reason, message = objection
            log_refusal(address, reason)
            raise ConnectionRejected(message)
        slot = ConnectionSlot(self, address, group)
        self.slots.add(slot)
        slot.allow(self.limits.login_seconds)
        slot.over_limit = self._is_full(group)
        self._by_address.setdefault(group, set()).add(slot)
        self.emptied.clear()
        return slot

    def _objection(self, address: str, group: str | None) -> tuple[str, str] | None:
        limits = self.limits
        if self._is_full(group) and not self._may_be_returning(group):
            return "address_connections", TOO_MANY
        if not self.count_arrival(group):
            return "address_rate", TOO_OFTEN
        if len(self.pending) >= limits.pending_logins and not self._make_room(group or address):
            return "pending_logins", BUSY
        if len(self.slots) >= spare_descriptors() and not self._make_room(group or address):
            return "descriptors", SERVER_FULL
        return None

    def _is_full(self, group: str | None) -> bool:
        return group is not None and self._places(group) >= self.limits.connections_per_address

    def _places(self, group: str) -> int:
        """A connection takes one for each command that it runs, and one if it runs none."""
        slots = self._by_address.get(group, ())
        return sum(max(slot.running_commands, 1) for slot in slots if not slot.over_limit)

    def has_too_many_commands(self, slot: ConnectionSlot) -> bool:
        """Return whether the command just started is a further one, with no place left for it."""
        if slot.group is None or slot.running_commands <= 1:
            return False
        return slot.over_limit or self._places(slot.group) > self.limits.connections_per_address

    def _may_be_returning(self, group: str | None) -> bool:
        """Nobody is known before they log in, so one may try for each place they could take."""
        slots = self._by_address[group]
        return sum(slot.over_limit for slot in slots) < sum(slot.replaceable for slot in slots)

    def has_place(self, slot: ConnectionSlot) -> bool:
        """Return whether the slot is within its address's limit, by now."""
        slot.over_limit = slot.over_limit and self._is_full(slot.group)
        return not slot.over_limit

    def take_older_place(self, slot: ConnectionSlot, player_id: int) -> bool:
        """Close the player's longest-silent connection at this address. Return whether one was."""
        own = [
            other
            for other in self._by_address.get(slot.group, ())
            if not other.over_limit and any(each.player.id == player_id for each in other.sessions)
        ]
        if own:
            min(own, key=lambda other: other.last_input).close(REPLACED)
            slot.over_limit = False
        return bool(own)

    def count_arrival(self, group: str | None) -> bool:
        """Return whether the address may have another new connection this minute."""
        return self._arrivals.take(group, self.limits.new_connections_per_minute, self._now())

    def _make_room(self, newcomer: str) -> bool:
        """Drop one login of an address that hogs them, or it could lock everyone else out."""
        held = Counter(slot.group or slot.address for slot in self.pending)
        hog = max(held, key=held.__getitem__, default=newcomer)
        if held[hog] <= held[newcomer] + 1:
            return False
        oldest = next(slot for slot in self.pending if (slot.group or slot.address) == hog)
        oldest.evict("pending_logins", BUSY)
        return True

    def forget(self, slot: ConnectionSlot) -> None:
        if slot in self.slots:
            self.slots.remove(slot)
            self._by_address[slot.group].remove(slot)
            if not self._by_address[slot.group]:
                del self._by_address[slot.group]
            if not self.slots:
                self.emptied.set()
