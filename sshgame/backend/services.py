"""What all the sessions of one server share."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from sshgame.backend.core.connect_command import ConnectCommand, connect_command_for
from sshgame.backend.core.context import Context
from sshgame.backend.lobby.offered_games import (
    offered_games,
    offered_time_controls,
    read_match_config,
)
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.match.registry import MatchRegistry
from sshgame.config import Settings
from sshgame.games import AnyGame

T = TypeVar("T")


class BackendServices:
    """The part of `Backend` that a front end reaches, as `session.backend`."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.system_clock = context.system_clock
        self.random = context.random
        self.matches = context.shared(MatchRegistry)

    def shared(self, make: Callable[[Context], T]) -> T:
        """Return what a feature keeps for the whole server: `backend.shared(Roster)`."""
        return self.context.shared(make)

    @property
    def settings(self) -> Settings:
        """Replace them to reload. They hold the real port, where 0 was asked for."""
        return self.context.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.context.settings = settings

    @property
    def games(self) -> list[AnyGame]:
        """Those offered here."""
        return offered_games(self.settings)

    @property
    def time_controls(self) -> list[TimeControl]:
        """Those to show in a menu."""
        return offered_time_controls(self.settings)

    @property
    def database_available(self) -> bool:
        return self.context.database.available

    def wall(self) -> float:
        """Return the time by the store's clock, in seconds since 1970."""
        return self.context.heartbeat.wall()

    def match_config(
        self, game: str, options: Mapping[str, object] | None = None, clock: str | None = None
    ) -> MatchConfig:
        """Return what was typed, with the defaults filled in. Raises Refusal if not offered."""
        return read_match_config(self.settings, game, options, clock)

    def ssh_command(
        self, command: str = "", *, user: str = "play", via: ConnectCommand | None = None
    ) -> str:
        """Return the line that reaches this server, to run `command` in a terminal."""
        return connect_command_for(self.settings, via).ssh_line(command, user)
