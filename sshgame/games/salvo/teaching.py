"""Salvo's rules in a player's words, and its first lesson."""

from sshgame.games.base import Manual, Section
from sshgame.games.lesson import COACH, Step
from sshgame.games.shooting.teaching import (
    COACH_FLEET,
    SETTING_UP,
    SETUP_ADVICE,
    ShootingLesson,
    describe_fleets,
)

MANUAL: Manual = (
    Section(
        "The aim",
        (
            "Sink every enemy ship first, by working out where they lie. "
            "Two fleets that sink in one round make a draw.",
        ),
    ),
    SETTING_UP,
    Section(
        "A round",
        (
            "Both sides pick a salvo at once: a new square for every gun still afloat. "
            "You must use them all, and cannot call a salvo back. The two land together.",
            "You learn how often you hit each ship, and which sank, but not which of your "
            "shots did it. Compare the rounds: two that hit the same ship have squares in line. "
            "Choose a ship, with Tab or in plain mode with 'ship', to see where it can still lie.",
            "A sunk ship's guns fall silent, so hunt the big ones first.",
            "With the option 'reports shots', you are also told which shots hit.",
        ),
    ),
    Section("Fleets, with each ship's length (and guns)", describe_fleets(with_guns=True)),
)


LESSON = ShootingLesson(
    setups={COACH: COACH_FLEET},
    setup_advice=SETUP_ADVICE,
    opening=("fire A1 B2 C2 D2 H4 H5 J10", "fire E2 F2 G2 H6 H7 H8 J1"),
    coach_hits=5,
    steps=(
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
    conclusion="Rounds that hit one ship line up, and Tab shows where. You are ready.",
)
