"""A style of opening for each match, so that none can be learnt."""

from random import Random

from sshgame.ai.flagship.position import Step
from sshgame.games.flagship.board import SIZE
from sshgame.games.flagship.view import FlagshipView

TURNS = 40
"""The style fades away over this many turns."""
WING_PULL = 0.2
"""The most points for a step forward on the chosen wing."""
PACES = (-0.12, -0.04, 0.04)
"""Points for any step forward: it waits, or builds up, or presses."""


class Opening:
    def __init__(self, view: FlagshipView) -> None:
        assert view.seat is not None
        # Seeded by its own set-up, the style lasts the match and is as secret as the ships.
        random = Random(view.setups[view.seat])
        self._wing = random.uniform(0, SIZE - 1)
        self._pace = random.choice(PACES)
        self._strength = max(0.0, 1 - view.turn / TURNS)

    def gain(self, step: Step) -> float:
        """Return the points that the style adds to a move."""
        forward = step.end // SIZE - step.start // SIZE
        on_wing = max(0.0, 1 - abs(step.end % SIZE - self._wing) / 3)
        return self._strength * forward * (self._pace + WING_PULL * on_wing)
