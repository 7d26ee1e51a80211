"""Where a reader is, what they were last shown, and how to speak to them."""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from sshgame.backend import MatchHandle, Refusal, RefusalCode, Session
from sshgame.lineio.wire import Wire
from sshgame.plain.descriptions import AnyDescription
from sshgame.plain.sitting import Replaying, Sitting
from sshgame.plain.speech import short_lines

Action = Callable[[], Awaitable[object]]


class Console:
    def __init__(self, wire: Wire, session: Session) -> None:
        self.wire = wire
        self.session = session
        self.sitting: Sitting | None = None
        self.replaying: Replaying | None = None
        self.numbered: Sequence[object] = ()
        """The things in the latest numbered list."""
        self.on_yes: Action | None = None
        self.on_more: Action | None = None
        self.wants_guide = False
        self.on_watch: Callable[[MatchHandle], None] | None = None

    def say(self, *texts: str) -> None:
        self.wire.write(line for text in texts for line in short_lines(text))

    def enumerate(self, things: Iterable[tuple[object, str]]) -> None:
        pairs = list(things)
        self.numbered = [thing for thing, _ in pairs]
        self.say(*(f"{number}: {text}" for number, (_, text) in enumerate(pairs, 1)))

    def pick(self, typed: str) -> object | None:
        """The thing with this number in the latest list. None if it is not a number."""
        if not (typed.isascii() and typed.isdigit() and len(typed) <= 3):
            return None
        if not 1 <= int(typed) <= len(self.numbered):
            raise Refusal(RefusalCode.NOT_FOUND, f"The last list has no number {typed}.")
        return self.numbered[int(typed) - 1]

    def confirm(self, question: str, action: Action) -> None:
        self.on_yes = action
        self.say(f"{question} Type yes or no.")

    @property
    def seated(self) -> Sitting:
        if self.sitting is None:
            raise Refusal(RefusalCode.ILLEGAL, "You are not in a match. Type play, or help.")
        return self.sitting

    @property
    def handle(self) -> MatchHandle:
        return self.seated.handle

    def description(self) -> AnyDescription:
        return (self.replaying or self.seated).description()

    def require_free(self) -> None:
        if self.sitting and self.sitting.keeps_someone_waiting:
            raise Refusal(RefusalCode.ILLEGAL, "Finish this match first, or type leave.")

    def get_up(self) -> None:
        sitting, self.sitting, self.replaying, self.on_yes = self.sitting, None, None, None
        if sitting:
            sitting.close()
            sitting.handle.leave()
