"""What a plain-mode connection has open, what it was last shown, and how to write to it."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.people.lookup import Reading
from sshgame.backend.people.people import People
from sshgame.backend.people.roster import Person
from sshgame.backend.session.session import Session
from sshgame.lineio.stream import LineStream
from sshgame.plain.games.description import AnyDescription
from sshgame.plain.match.current import CurrentMatch
from sshgame.plain.match.practice import CurrentPractice
from sshgame.plain.match.replay import CurrentReplay
from sshgame.plain.text.words import wrap_sentences

T = TypeVar("T")

BELL = b"\a"

Action = Callable[[], Awaitable[object]]


class PlainClient:
    def __init__(self, stream: LineStream, session: Session) -> None:
        self.stream = stream
        self.session = session
        self.current: CurrentMatch | None = None
        self.replaying: CurrentReplay | None = None
        self.reviewed: CurrentReplay | None = None
        """The match whose review was read last, for `try`."""
        self.practising: CurrentPractice | None = None
        self.pastime: object | None = None
        """What is open in place of a match, such as a puzzle."""
        self.numbered: Sequence[object] = ()
        """The things in the latest numbered list."""
        self.on_yes: Action | None = None
        self.on_answer: Callable[[str], Awaitable[object]] | None = None
        """Takes the next line, unless that is a command."""
        self.on_more: Action | None = None
        self.competition: str | None = None
        """The code of the one last spoken of."""
        self.wants_tips = False
        self.on_watch: Callable[[MatchHandle], None] | None = None
        self.asked = True
        """Whether the player's own command is under way."""
        self.on_close = ExitStack()
        self._kept: dict[object, Any] = {}

    def kept(self, make: Callable[[Session], T]) -> T:
        """Return this connection's one `make(session)`: what a feature must remember."""
        if make not in self._kept:
            self._kept[make] = make(self.session)
        value: T = self._kept[make]
        return value

    @property
    def absorbed(self) -> bool:
        """Whether a match, a replay or a practice is open."""
        return bool(self.current or self.replaying or self.practising)

    def ring(self) -> None:
        wanted = self.session.player.preferences.bell and not self.asked
        if wanted and self.stream.channel.terminal:
            self.stream.channel.write(BELL)

    def say(self, *texts: str) -> None:
        self.stream.write(line for text in texts for line in wrap_sentences(text))

    def say_numbered(self, things: Iterable[tuple[object, str]]) -> None:
        """Show each text with a number, by which `pick` finds its thing."""
        pairs = list(things)
        self.numbered = [thing for thing, _ in pairs]
        self.say(*(f"{number}: {text}" for number, (_, text) in enumerate(pairs, 1)))

    def pick(self, typed: str) -> object | None:
        """Return the latest list's thing with this number, or None if it is not a number.

        Raises Refusal for a number that the list lacks.
        """
        if not (typed.isascii() and typed.isdigit() and len(typed) <= 3):
            return None
        if not 1 <= int(typed) <= len(self.numbered):
            raise Refusal(RefusalCode.NOT_FOUND, f"The last list has no number {typed}.")
        return self.numbered[int(typed) - 1]

    def name_meant(self, typed: str) -> str:
        """Return the name of the person with this number in the latest list, or what was typed."""
        chosen = self.pick(typed)
        return chosen.name if isinstance(chosen, Person) else typed

    async def names_beginning(self, line: str) -> list[Reading]:
        """Return the names that the line may begin with, or the one that its number picks."""
        first, _, rest = line.partition(" ")
        if isinstance(chosen := self.pick(first), Person):
            return [Reading(chosen.name, rest.strip())]
        return await self.session.use(People).readings(line)

    def confirm(self, question: str, action: Action) -> None:
        self.on_yes = action
        self.say(f"{question} Type yes or no.")

    def ask(self, question: str, on_answer: Callable[[str], Awaitable[object]]) -> None:
        self.on_answer = on_answer
        self.say(question)

    def require_match(self) -> CurrentMatch:
        """Return the open match, or raise Refusal."""
        if self.current is None:
            raise Refusal(RefusalCode.ILLEGAL, "You are not in a match. Type play, or help.")
        return self.current

    @property
    def handle(self) -> MatchHandle:
        return self.require_match().handle

    def description(self) -> AnyDescription:
        studied = self.practising or self.replaying
        return studied.description() if studied else self.require_match().shown()

    def require_free(self) -> None:
        """Raise Refusal if turning to something else would keep an opponent waiting."""
        if self.current and self.current.view.opponent_is_waiting:
            raise Refusal(RefusalCode.ILLEGAL, "Finish this match first, or type leave.")

    def watch(self, handle: MatchHandle) -> None:
        """Open a match to watch, unless an opponent has arrived while it was being read."""
        if self.current and self.current.view.opponent_is_waiting:
            handle.leave()
        elif self.on_watch:
            self.on_watch(handle)

    def leave_match(self) -> None:
        """Close the open match, replay, practice and pastime. An unfinished match goes on."""
        current = self.current
        self.current = self.replaying = self.practising = self.pastime = None
        self.on_yes = self.on_answer = None
        if current:
            current.close()
            current.handle.leave()
