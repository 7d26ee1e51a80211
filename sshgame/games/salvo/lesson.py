"""Salvo's first lesson."""

from sshgame.games.lesson import COACH, Step
from sshgame.games.shooting.lesson import COACH_FLEET, SETUP_ADVICE, ShootingLesson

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
