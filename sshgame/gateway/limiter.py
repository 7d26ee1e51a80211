"""The limits on connections: in all, per address, and not yet logged in."""

import asyncio
import logging
import resource
from collections import Counter
from collections.abc import Callable

from sshgame.addresses import address_group
from sshgame.backend.core.context import Context
from sshgame.backend.core.quotas import Per, Quota, Rate, share_of
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.backend.session.admission import SERVER_FULL
from sshgame.backend.session.session import Session
from sshgame.config import Limits
from sshgame.durations import MINUTE
from sshgame.gateway.channel import BaseChannel

log = logging.getLogger(__name__)

# For the store, the computer players, the operator, LOCAL_PLACES and clients turned away.
RESERVED_DESCRIPTORS = 160

# Some clients send an empty packet before each real one.
PACKETS_PER_MESSAGE = 2.5
LEAST_PACKETS_PER_SECOND = 250

DISPLACED_SECONDS = 3

LOCAL_PLACES = 64
"""Kept for `sshgame play`, beyond all that the other ways in can use."""
LOCAL_PLACES_PER_USER = 4

TOO_OFTEN = "Too many new connections from your address. Wait a minute."
TOO_MANY = "Too many connections from your address. Close one."
REPLACED = "You connected again, and your new connection took this one's place."
BUSY = "The server is busy just now. Please try again in a moment."

CONNECTIONS = Quota(
    "connections", (Rate(lambda limits: limits.new_connections_per_minute, MINUTE, Per.ADDRESS),)
)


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
        "local",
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
        self.local = False
        """It is a user of this machine, who may have one of LOCAL_PLACES."""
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
    def __init__(self, context: Context) -> None:
        self._context = context
        self.slots: set[ConnectionSlot] = set()
        self.pending: dict[ConnectionSlot, None] = {}
        """Oldest first."""
        self.running_commands = 0
        self.emptied = asyncio.Event()
        self._by_address: dict[str | None, set[ConnectionSlot]] = {}

    @property
    def limits(self) -> Limits:
        return self._context.settings.limits

    @property
    def capacity(self) -> int:
        """Beyond this many running commands, only those with a match to resume come in."""
        return min(self.limits.connections, spare_descriptors() * 7 // 8)

    def is_full_for(self, slot: ConnectionSlot) -> bool:
        """Return whether the command that the slot has just started is beyond the capacity."""
        if self.running_commands <= self.capacity:
            return False
        return not (slot.local and self._has_local_place(slot.group, held=1))

    def _has_local_place(self, group: str | None, held: int) -> bool:
        """`held` is how many the one who asks already counts for."""
        local = [slot.group for slot in self.slots if slot.local]
        # Only the first few of each user count, or one of them could fill these places too.
        taken = sum(min(count, LOCAL_PLACES_PER_USER) for count in Counter(local).values())
        return local.count(group) - held < LOCAL_PLACES_PER_USER and taken - held < LOCAL_PLACES

    def packets_per_second(self, *, terminal: bool) -> float:
        """What one connection may send, of any kind, before it is slowed down."""
        limits = self.limits
        wanted = limits.keys_per_second if terminal else limits.messages_per_second
        return max(wanted * PACKETS_PER_MESSAGE, LEAST_PACKETS_PER_SECOND)

    def admit(self, address: str, *, local: bool = False) -> ConnectionSlot:
        """Return a slot, which its holder must release. Raises ConnectionRejected."""
        group = address_group(address, self.limits.exempt_addresses)
        if objection := self._objection(address, group, local):
            reason, message = objection
            log_refusal(address, reason)
            raise ConnectionRejected(message)
        slot = ConnectionSlot(self, address, group)
        slot.local = local
        self.slots.add(slot)
        slot.allow(self.limits.login_seconds)
        slot.over_limit = self._is_full(group)
        self._by_address.setdefault(group, set()).add(slot)
        self.emptied.clear()
        return slot

    def _objection(self, address: str, group: str | None, local: bool) -> tuple[str, str] | None:
        limits = self.limits
        if self._is_full(group) and not self._may_be_returning(group):
            return "address_connections", TOO_MANY
        if not self.count_arrival(address):
            return "address_rate", TOO_OFTEN
        if local and self._has_local_place(group, held=0):
            return None
        if len(self.pending) >= limits.pending_logins and not self._make_room(group or address):
            return "pending_logins", BUSY
        if len(self.slots) >= spare_descriptors() and not self._make_room(group or address):
            return "descriptors", SERVER_FULL
        return None

    @property
    def _places_per_address(self) -> int:
        return share_of(self.capacity, self.limits.connections_per_address)

    def _is_full(self, group: str | None) -> bool:
        return group is not None and self._places(group) >= self._places_per_address

    def _places(self, group: str) -> int:
        """A connection takes one for each command that it runs, and one if it runs none."""
        slots = self._by_address.get(group, ())
        return sum(max(slot.running_commands, 1) for slot in slots if not slot.over_limit)

    def has_too_many_commands(self, slot: ConnectionSlot) -> bool:
        """Return whether the command just started is a further one, with no place left for it."""
        if slot.group is None or slot.running_commands <= 1:
            return False
        return slot.over_limit or self._places(slot.group) > self._places_per_address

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

    def count_arrival(self, address: str) -> bool:
        """Return whether the address may have another new connection this minute."""
        return self._context.quotas.take(CONNECTIONS, WorkOwner.of(address, 0, 0, self.limits))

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
