"""What a file in features/ can register: commands, and subscriptions to what happens."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import Hook
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.session.events import SessionEvent
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.stream import encode_lines
from sshgame.plain.client import PlainClient

Chosen = TypeVar("Chosen")

Handler = Callable[[PlainClient, str], Awaitable[None]]
"""It is given the rest of the line, as it was typed."""


class PlainCommand(NamedTuple):
    usage: str
    """Capitals stand for what the player fills in, and brackets for what may be left out."""
    summary: str
    handler: Handler
    aliases: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    @property
    def explanation(self) -> str:
        return f"{self.usage}: {self.summary}"

    async def run(self, client: PlainClient, rest: str) -> None:
        """Raises Refusal if the usage does not allow what follows the command's name."""
        if not self._takes(rest):
            raise Refusal(RefusalCode.MALFORMED, f"Write it as {self.explanation}")
        await self.handler(client, rest)

    def _takes(self, rest: str) -> bool:
        wanted = self.usage.partition(" ")[2]
        return bool(wanted) if rest else not wanted or wanted.startswith("[")


COMMANDS: dict[str, PlainCommand] = {}
"""By name and by alias."""

_TOPICS: list["Topic"] = []


class CommandGroup:
    """Commands, which are in force only where their feature looks them up."""

    def __init__(self) -> None:
        self.commands: list[PlainCommand] = []
        self.by_word: dict[str, PlainCommand] = {}

    def command(self, usage: str, summary: str, *aliases: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            command = PlainCommand(usage, summary, handler, aliases)
            self.commands.append(command)
            for word in (command.name, *aliases):
                if self.by_word.setdefault(word, command) is not command:
                    raise ValueError(f"Two commands are called {word}.")
            return handler

        return register


class Topic(CommandGroup):
    """Commands that are in force everywhere, and that `help NAME` lists."""

    def __init__(self, name: str, place: int = 100) -> None:
        super().__init__()
        self.name = name
        self.place = place
        self.by_word = COMMANDS
        _TOPICS.append(self)


def topics() -> dict[str, Topic]:
    """Return them by name, in the order of their places."""
    return {each.name: each for each in sorted(_TOPICS, key=lambda each: (each.place, each.name))}


NumberHandler = Callable[[PlainClient, Chosen, str], Awaitable[None]]
ON_NUMBER: dict[type, NumberHandler[Any]] = {}


def on_number(kind: type[Chosen]) -> Callable[[NumberHandler[Chosen]], NumberHandler[Chosen]]:
    """Register what a number alone does, when it picks such a thing from the latest list."""
    return lambda handler: ON_NUMBER.setdefault(kind, handler)


Printer = Callable[[Session, Sequence[str]], Awaitable[list[str]]]
Runner = Callable[[Channel, Session, Sequence[str]], Awaitable[bool]]


class PrintingCommand(NamedTuple):
    """What `ssh play@host NAME ARGUMENTS` does. It takes no seat."""

    arguments: str
    """In square brackets if they are optional."""
    purpose: str
    run: Runner


SSH_COMMANDS: dict[str, PrintingCommand] = {}


def ssh_stream_command(usage: str, purpose: str) -> Callable[[Runner], Runner]:
    """Register a command that uses the channel itself, and returns whether it succeeded."""

    def register(run: Runner) -> Runner:
        name, _, arguments = usage.partition(" ")
        SSH_COMMANDS[name] = PrintingCommand(arguments, purpose, run)
        return run

    return register


def ssh_command(usage: str, purpose: str) -> Callable[[Printer], Printer]:
    """Register a command that returns the lines to print."""

    def register(printer: Printer) -> Printer:
        @ssh_stream_command(usage, purpose)
        async def run(channel: Channel, session: Session, arguments: Sequence[str]) -> bool:
            async def answer() -> None:
                channel.write(encode_lines(channel, await printer(session, arguments)))

            await session.work.in_turn(answer)
            return True

        return printer

    return register


GREETED = Hook[Callable[[PlainClient], None]]()
"""Just after the welcome, before anything else is said."""

IN_LOBBY = Hook[Callable[[PlainClient], Awaitable[None]]]()
"""The lobby's list has been read out, and its advice comes next."""

ARRIVED = Hook[Callable[[PlainClient, bool], Awaitable[None]]]()
"""Once, after all that needs the player has been said. The flag says that they are in the lobby."""

ON_EVENT = Hook[Callable[[PlainClient, SessionEvent], None]]()

MATCH_CHANGED = Hook[Callable[[PlainClient, MatchView | None, MatchView], None]]()
"""The open match, before and now. The change has been narrated."""

BEFORE_COMMANDS = Hook[Callable[[PlainClient, str], Awaitable[bool]]]()
"""A subscriber that returns True has dealt with the line, which is given in the notation."""
