"""Battleship's rules in a player's words, and its first lesson."""

from sshgame.games.base import Manual, Section
from sshgame.games.lesson import COACH, Step
from sshgame.games.shooting.teaching import (
    COACH_FLEET,
    SETTING_UP,
    SETUP_ADVICE,
    ShootingLesson,
    describe_fleets,
)

_SHOTS_THAT_SINK_TWO = "I9 D2 C2 B2 E2 F2 J3 H5 H4 H6 H7 A4"


MANUAL: Manual = (
    Section("The aim", ("Sink every enemy ship before your own fleet goes down.",)),
    SETTING_UP,
    Section(
        "A turn",
        (
            "Fire at one square that you have not tried. You are told miss or hit, and then "
            "it is the other side's turn, even after a hit.",
            "A ship sinks once all its squares are hit. You then learn its name, but not "
            "where it lay: a row of hits may belong to two ships.",
            "With the option 'again hit', a shot that hits or sinks earns another. "
            "'Sea battle' is that rule, with ten ships that may not touch.",
        ),
    ),
    Section("Fleets, with each ship's length", describe_fleets(with_guns=False)),
)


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
