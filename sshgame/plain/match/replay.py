"""The finished match that a client is stepping through."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sshgame.ai import Review
from sshgame.backend.history.replay import Replay
from sshgame.games import View
from sshgame.plain.games.description import AnyDescription
from sshgame.plain.games.registry import describe


@dataclass
class CurrentReplay:
    replay: Replay
    you: int | None
    position: int = 0
    review: Review | None = None

    @cached_property
    def positions(self) -> Sequence[View]:
        return self.replay.positions(self.you or 0)

    def description(self) -> AnyDescription:
        return describe(self.positions[self.position], self.replay.players, self.you)
