"""The decision that a client is trying again."""

from dataclasses import dataclass, field

from sshgame.backend.history.practice import Practice
from sshgame.games import Square, View
from sshgame.plain.games.description import AnyDescription
from sshgame.plain.games.registry import describe


@dataclass
class CurrentPractice:
    practice: Practice
    aim: list[Square] = field(default_factory=list)
    """Squares typed towards a move that takes several."""

    def description(self) -> AnyDescription:
        return self._describe(self.practice.view)

    def attempt(self, text: str) -> list[str]:
        """Return what the move would have done, and how good it was. Raises Refusal."""
        after, verdict = self.practice.attempt(text)
        self.aim.clear()
        events = self._describe(after).events_from(len(self.practice.view.events))
        return [*events, verdict, "The position is put back. Try another move, or type lobby."]

    def _describe(self, view: View) -> AnyDescription:
        return describe(view, self.practice.replay.players, view.seat)
