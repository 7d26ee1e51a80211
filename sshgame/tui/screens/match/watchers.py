"""The talk that a match screen shows beside the players' chat."""

from collections.abc import Callable

from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.places import kind_of
from sshgame.backend.talk.talk import Talk
from sshgame.tui.drawing import DIM, GOOD, TEXT, Line


def talk_line(line: TalkLine) -> Line:
    """The mark comes first, so that nobody's words can pass for a result or for a player's."""
    if not line.is_chat:
        return [(f"∙ {line.text}", DIM)]
    where = "watching" if kind_of(line.place) == "match" else "to all"
    return [(f"{line.speaker} ", GOOD), (f"({where}): ", DIM), (f"“{line.text}”", TEXT)]


class Overheard:
    """The watchers' talk, and for a watcher that of the match's competition too."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._talks: list[Talk] = []

    def listen_to(self, talk: Talk) -> None:
        self._talks.append(talk)
        talk.feed.listen(self._on_change)
        self._on_change()

    def stop(self) -> None:
        for talk in self._talks:
            talk.feed.unlisten(self._on_change)

    @property
    def lines(self) -> list[TalkLine]:
        return sorted((line for talk in self._talks for line in talk.lines), key=lambda x: x.at)
