"""Whom work is charged to."""

from collections.abc import Hashable
from typing import NamedTuple

from sshgame.addresses import address_group
from sshgame.config import Limits


class WorkOwner(NamedTuple):
    address: Hashable
    player: int
    connection: int

    @classmethod
    def of(cls, address: str, player_id: int, session_id: int, limits: Limits) -> "WorkOwner":
        """At an exempt address, each player counts as an address of their own."""
        group = address_group(address, limits.exempt_addresses)
        return cls(player_id if group is None else group, player_id, session_id)

    @property
    def exempt(self) -> bool:
        """Whether the limits for each address leave this one alone."""
        return isinstance(self.address, int)


THE_SERVER = WorkOwner("the server", 0, 0)
"""For what no connection is waiting for, such as a deadline in a match that both have left."""
