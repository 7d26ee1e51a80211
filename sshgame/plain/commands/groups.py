"""Commands, in the groups by which `help` lists them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sshgame.plain.client import PlainClient

Handler = Callable[[PlainClient, str], Awaitable[None]]
"""It is given the rest of the line, as it was typed."""


class PlainCommand(NamedTuple):
    usage: str
    """Capitals stand for what the player fills in, and brackets for what may be left out."""
    summary: str
    run: Handler
    aliases: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    @property
    def explanation(self) -> str:
        return f"{self.usage}: {self.summary}"

    def takes(self, rest: str) -> bool:
        """Return whether the usage allows this much, or nothing, after the command's name."""
        wanted = self.usage.partition(" ")[2]
        return bool(wanted) if rest else not wanted or wanted.startswith("[")


@dataclass(frozen=True)
class CommandGroup:
    name: str
    commands: list[PlainCommand] = field(default_factory=list)

    def command(self, usage: str, summary: str, *aliases: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.commands.append(PlainCommand(usage, summary, handler, aliases))
            return handler

        return register
