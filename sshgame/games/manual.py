"""The rules in a player's words, for every front end."""

from typing import NamedTuple

from sshgame.games.flagship.board import RANKS
from sshgame.games.flagship.rules import QUIET_MOVES_TO_DRAW
from sshgame.games.shooting.fleets import FLEETS


class Section(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...]


def _fleets(*, guns: bool) -> tuple[str, ...]:
    return tuple(
        f"{name}: "
        + ", ".join(
            f"{ship.name.partition('-')[0]} {ship.length}" + f" ({ship.shots})" * guns
            for ship in fleet
        )
        for name, fleet in FLEETS.items()
    )


_HIDING = Section(
    "Setting up",
    (
        "Hide your ships on a grid of 10 by 10. Each lies straight, across or down. "
        "Ships may touch, but never share a square.",
    ),
)

MANUALS: dict[str, tuple[Section, ...]] = {
    "battleship": (
        Section("The aim", ("Sink every enemy ship before your own fleet goes down.",)),
        _HIDING,
        Section(
            "A turn",
            (
                "Fire at one square that you have not tried. You are told miss or hit, and then "
                "it is the other side's turn, even after a hit.",
                "A ship sinks once all its squares are hit. You then learn its name, but not "
                "where it lay: a row of hits may belong to two ships.",
            ),
        ),
        Section("Fleets, with each ship's length", _fleets(guns=False)),
    ),
    "salvo": (
        Section(
            "The aim",
            (
                "Sink every enemy ship first, by working out where they lie. "
                "Two fleets that sink in one round make a draw.",
            ),
        ),
        _HIDING,
        Section(
            "A round",
            (
                "Both sides pick a salvo at once: a new square for every gun still afloat. "
                "You must use them all, and cannot call a salvo back. The two land together.",
                "You learn how often you hit each ship, and which sank, but not which of your "
                "shots did it. Every square keeps the number of its round, so compare the rounds: "
                "two that hit the same ship have squares in line with each other.",
                "A sunk ship's guns fall silent, so hunt the big ones first.",
                "With the option 'reports shots', you are also told which shots hit.",
            ),
        ),
        Section("Fleets, with each ship's length (and guns)", _fleets(guns=True)),
    ),
    "flagship": (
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
    ),
}
