"""A tour is a few users' steps, each with a pattern that shows that it worked.

A step's text may hold `{name}`: a user, what `stores.py` provides, or a named group of an earlier
step's pattern. Each run of a tour has accounts of its own.
"""

import json
from typing import Literal, NamedTuple

from benchmarks.speed.client import ENTER, ESCAPE, RIGHT

KEYS = {"Enter": ENTER.decode(), "Esc": ESCAPE.decode(), "Right": RIGHT.decode(), "Tab": "\t"}


class Step(NamedTuple):
    user: "User"
    action: Literal["open", "send", "watch", "sleep"]
    text: str
    pattern: str
    label: str
    entries: tuple[str, ...] = ()
    """What it runs, of all that the code's registries hold."""


class User(NamedTuple):
    door: str
    name: str = "ada"
    timed: bool = True
    """False for one who is only there to be played against."""

    def opens(self, command: str, pattern: str, page: str = "") -> Step:
        """Connect, in place of any connection that this user has at this door."""
        words = command.split()
        if self.door == "sshgame":
            return Step(self, "open", command, pattern, command, (" ".join(words[:2]),))
        entries = (page, f"ssh {command.partition(' ')[0]}")
        return Step(self, "open", command, pattern, f"connecting {command}".strip(), entries)

    def types(self, line: str, pattern: str) -> Step:
        return Step(self, "send", line, pattern, line, (f"{self.door} {line.split()[0]}",))

    def asks(self, kind: str, pattern: str, /, **fields: object) -> Step:
        label = " ".join([kind, *fields])
        line = json.dumps({"type": kind, **fields})
        return Step(self, "send", line, pattern, label, (f"{self.door} {kind}",))

    def presses(self, keys: str, pattern: str, page: str = "") -> Step:
        """`page` names the classes of the screen and the tab that this opens."""
        classes = tuple(page.split())
        label = f"{classes[0].lstrip('_')} ({keys})" if page else keys
        return Step(self, "send", KEYS.get(keys, keys), pattern, label, classes)

    def sees(self, pattern: str) -> Step:
        return Step(self._replace(timed=False), "watch", "", pattern, "")

    def waits(self, seconds: float) -> Step:
        return Step(self._replace(timed=False), "sleep", str(seconds), "", "")


class Tour(NamedTuple):
    name: str
    steps: list[Step]
    most_runs: int = 100
    weighed: bool = False
    """Whether to measure its pages' memory, for which several runs go side by side."""
