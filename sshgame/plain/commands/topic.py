"""Commands, in the groups by which `help` lists them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sshgame.plain.console import Console

Handler = Callable[[Console, str], Awaitable[None]]
"""It is given the rest of the line, as it was typed."""


class Command(NamedTuple):
    usage: str
    """Capitals stand for what the reader fills in, and brackets for what may be left out."""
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
        wanted = self.usage.partition(" ")[2]
        return bool(wanted) if rest else not wanted or wanted.startswith("[")


@dataclass(frozen=True)
class Topic:
    name: str
    commands: list[Command] = field(default_factory=list)

    def command(self, usage: str, summary: str, *aliases: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.commands.append(Command(usage, summary, handler, aliases))
            return handler

        return register
