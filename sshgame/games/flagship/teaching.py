"""Flagship's rules in a player's words, and its first lesson."""

from dataclasses import replace

from sshgame.games.base import Manual, Section
from sshgame.games.flagship.board import QUIET_MOVES_TO_DRAW, RANKS, Move
from sshgame.games.lesson import COACH, PUPIL, Lesson, Step

_PUPIL_FLEET = (
    "place"
    " C1=1 D1=2 E1=2 F1=3"
    " A2=3 B2=4 C2=5 D2=6 E2=10 F2=1 G2=1 H2=2"
    " A3=2 B3=3 C3=6 D3=4 E3=1 F3=4 G3=5 H3=8"
)
_COACH_FLEET = (
    "place"
    " A6=6 B6=5 C6=4 D6=4 E6=10 F6=3 G6=3 H6=2"
    " A7=2 B7=1 C7=1 D7=8 E7=6 F7=5 G7=4 H7=3"
    " C8=2 D8=2 E8=1 F8=1"
)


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


class FlagshipLesson(Lesson):
    def is_wanted(self, move: object, wanted: object) -> bool:
        """An attack may leave out its target, as the rules allow."""
        assert isinstance(wanted, Move)
        return move in (wanted, replace(wanted, target=None))


LESSON = FlagshipLesson(
    setups={PUPIL: _PUPIL_FLEET, COACH: _COACH_FLEET},
    steps=(
        Step(
            "move C3 C4",
            "Their values are hidden. Pick up your 6 on C3 with Enter, and put it on C4.",
            "move D6 D5",
        ),
        Step(
            "attack C4 D4 D5",
            "To attack, move in front of a ship. Take C4 to D4, and attack.",
            "move E6 E5",
        ),
        Step(
            "move E3 E4",
            "Higher wins. But a Submarine (1) sinks all except a 2. "
            "Move E3 to E4 and only block, to keep it secret.",
            "attack E5 D5 D4",
        ),
        Step(
            "attack E4 D4 D5",
            "That 10 is their Flagship! Take it with your Submarine: E4 to D4, and attack.",
        ),
    ),
    conclusion="Find their 10, hide your 1s, and guard your own 10. You are ready.",
)
