"""The scripts. The pupil has seat 0."""

from collections.abc import Mapping
from typing import NamedTuple

from sshgame.games.flagship.board import FLEET_VALUES, HOME_SQUARES


class Step(NamedTuple):
    move: str
    advice: str
    answer: str = ""
    """The coach's reply. Where shots are fired, it is worked out from the pupil's fleet."""


class Lesson(NamedTuple):
    setups: Mapping[int, str]
    """By seat. Without one, the pupil sets up."""
    opening: tuple[str, ...]
    """The pupil's moves that are made for them, to keep the lesson short."""
    losses: int
    """The squares of the pupil's first ship that the coach hits."""
    steps: tuple[Step, ...]
    moral: str


def _deployment(seat: int, placed: Mapping[str, int]) -> str:
    rest = list(FLEET_VALUES)
    for value in placed.values():
        rest.remove(value)
    front_first = [str(square) for square in HOME_SQUARES[seat][:: 1 if seat else -1]]
    free = [square for square in front_first[:16] + front_first[18:] if square not in placed]
    ships = {**placed, **dict(zip(free, rest[1::2] + rest[::2], strict=False))}
    return "place " + " ".join(f"{square}={value}" for square, value in ships.items())


SETTING_UP = "This is your fleet. Move it with the arrows if you like, then press Enter."
_TWO_SINKINGS = "I9 D2 C2 B2 E2 F2 J3 H5 H4 H6 H7 A4"
_FLEET = {1: "place B2-F2 H4-H7 C6-E6 B9-C9"}

LESSONS = {
    "battleship": Lesson(
        _FLEET,
        tuple(f"fire {at}" for at in _TWO_SINKINGS.split()),
        3,
        (
            Step(
                "fire D6", "Skip ahead: two ships are left. Aim at D6 with the arrows; Enter fires."
            ),
            Step("fire D5", "A hit! The rest of the ship lies next to it. Type d5, then Enter."),
            Step("fire E6", "A miss, so it may lie across instead. Try E6."),
            Step("fire F6", "Two hits make a line. Follow it to F6."),
            Step("fire C6", "That end is water, so go back to the other: C6."),
            Step("fire B9", "Sunk! Now hunt in open water, far from your misses: B9."),
            Step("fire C9", "The Destroyer is two squares long. Finish it at C9."),
        ),
        "Hunt in open water, then follow each hit. You are ready.",
    ),
    "salvo": Lesson(
        _FLEET,
        ("fire A1 B2 C2 D2 H4 H5 J10", "fire E2 F2 G2 H6 H7 H8 J1"),
        5,
        (
            Step(
                "fire A4 D6 J6 F8",
                "Skip ahead: your Battleship sank with 3 of your 7 guns. "
                "Mark A4 D6 J6 F8 with Space; Enter fires.",
            ),
            Step(
                "fire J3 E6 B9 I9",
                "One of those hit the Submarine, but you are not told which. Try J3 E6 B9 I9.",
            ),
            Step(
                "fire C6 F6 C9 H9",
                "Rounds 3 and 4 both hit the Submarine, and only D6 and E6 line up. "
                "Fire at both ends, and guess at the Destroyer: C6 F6 C9 H9.",
            ),
        ),
        "Rounds that hit the same ship have squares in line. You are ready.",
    ),
    "flagship": Lesson(
        {0: _deployment(0, {"C3": 6, "E3": 1}), 1: _deployment(1, {"D6": 4, "E6": 10})},
        (),
        0,
        (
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
        "Find their 10, hide your 1s, and guard your own 10. You are ready.",
    ),
}
