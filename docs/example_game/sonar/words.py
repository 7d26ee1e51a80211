"""The ending, the manual and the lesson."""

from enum import StrEnum

from sshgame.games import COACH, PUPIL, Ending, Endings, Lesson, Manual, Section, Step


class SonarReason(StrEnum):
    SUBMARINE_FOUND = "submarine_found"


ENDINGS: Endings = {SonarReason.SUBMARINE_FOUND: Ending("could not stay hidden")}

MANUAL: Manual = (
    Section("The aim", ("Find their submarine before they find yours.",)),
    Section("Setting up", ("Hide your submarine on one square of a grid of 6 by 6.",)),
    Section(
        "A turn",
        (
            "Ping a square that you have not tried. You are told found, near or quiet.",
            "Near means that the submarine is on one of the eight squares around it.",
        ),
    ),
)

LESSON = Lesson(
    setups={PUPIL: "place A6", COACH: "place F2"},
    steps=(
        Step("ping B2", "A ping listens to nine squares at once. Try B2.", "ping E5"),
        Step("ping E2", "Quiet, so that whole corner is empty. Try E2.", "ping E2"),
        Step("ping F2", "Near! It is next to E2. Try F2."),
    ),
    conclusion="Spread your pings out, then close in. You are ready.",
)
