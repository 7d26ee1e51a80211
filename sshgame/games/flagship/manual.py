"""Flagship's rules in a player's words."""

from sshgame.games.base import Manual, Section
from sshgame.games.flagship.board import QUIET_MOVES_TO_DRAW, RANKS

MANUAL: Manual = (
    Section("The aim", ("Find the enemy Flagship, and take it with a Submarine.",)),
    Section(
        "Setting up",
        (
            "Put 20 ships on your three nearest rows of a board of 8 by 8. "
            "The enemy sees where they are, but not their values. Red moves first.",
        ),
    ),
    Section(
        "A turn",
        (
            "Move one ship to an empty square next to it, in any of eight directions "
            "(four, with the option 'moves straight').",
            "If it arrives right in front of an enemy ship, it may attack at once, or only "
            "block and keep its secret. A ship that stands still never attacks.",
            "A ship that has reached the far row may be attacked from the sides and behind.",
        ),
    ),
    Section(
        "An attack",
        (
            "Both values are shown, and stay known. The lower sinks; equals both sink.",
            "But a Submarine sinks anything except a Subchaser, whichever of them attacks. "
            "So a Flagship that attacks a Submarine loses the match.",
        ),
    ),
    Section(
        "The fleet, by value",
        tuple(f"{value}: {rank.name} x{rank.number}" for value, rank in RANKS.items()),
    ),
    Section(
        "Other endings",
        (
            "You lose if you have no ship left, or none that can move. Play goes on when the "
            "Flagships sink each other, and when your last Submarine is gone.",
            f"It is a draw after {QUIET_MOVES_TO_DRAW} moves with no attack, "
            "or if the last two ships sink each other.",
        ),
    ),
)
