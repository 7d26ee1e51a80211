"""Battleship's first lesson."""

from sshgame.games.lesson import COACH, Step
from sshgame.games.shooting.lesson import COACH_FLEET, SETUP_ADVICE, ShootingLesson

_SHOTS_THAT_SINK_TWO = "I9 D2 C2 B2 E2 F2 J3 H5 H4 H6 H7 A4"

LESSON = ShootingLesson(
    setups={COACH: COACH_FLEET},
    setup_advice=SETUP_ADVICE,
    opening=tuple(f"fire {square}" for square in _SHOTS_THAT_SINK_TWO.split()),
    coach_hits=3,
    steps=(
        Step("fire D6", "Skip ahead: two ships are left. Aim at D6 with the arrows; Enter fires."),
        Step("fire D5", "A hit! The rest of the ship lies next to it. Type d5, then Enter."),
        Step("fire E6", "A miss, so it may lie across instead. Try E6."),
        Step("fire F6", "Two hits make a line. Follow it to F6."),
        Step("fire C6", "That end is water, so go back to the other: C6."),
        Step("fire B9", "Sunk! Now hunt in open water, far from your misses: B9."),
        Step("fire C9", "The Destroyer is two squares long. Finish it at C9."),
    ),
    conclusion="Hunt in open water, then follow each hit. You are ready.",
)
