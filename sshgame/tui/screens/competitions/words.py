"""A competition's time and terms, as the screens word them."""

from datetime import tzinfo
from math import ceil

from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.competition.view import CompetitionState, CompetitionSummary

FORMAT_NOTES = {
    CompetitionFormat.ARENA: "Play as many as you can in the time, and come and go.",
    CompetitionFormat.LEAGUE: "Everyone meets everyone once. It needs three entrants.",
}
SCORING = {
    CompetitionFormat.ARENA: "Win 2, draw 1. Doubled after two wins in a row.",
    CompetitionFormat.LEAGUE: "Win 2, draw 1. Everyone meets everyone once.",
}


def short_when(summary: CompetitionSummary) -> str:
    """At most 17 characters, for a list."""
    if summary.seconds_left() is not None:
        return summary.when()
    if summary.state is CompetitionState.OVER:
        return "cancelled" if summary.cancelled else "ended"
    return "open" if summary.state is CompetitionState.OPEN else "under way"


def time_line(summary: CompetitionSummary, zone: tzinfo) -> str:
    """The last minute is counted in seconds."""
    left, when = summary.seconds_left(), summary.when(zone)
    if left is not None and left <= 60:
        verb = "starts" if summary.state is CompetitionState.OPEN else "ends"
        when = f"{verb} in {ceil(left)} s" if left else f"{verb} now"
    elif left is None and summary.state is not CompetitionState.OVER:
        is_open = summary.state is CompetitionState.OPEN
        when = "its organiser will start it" if is_open else "under way"
    when = when.removeprefix("was ")
    return f"{when[0].upper()}{when[1:]}."


def until_time_line_changes(summary: CompetitionSummary) -> float | None:
    if not (left := summary.seconds_left()):
        return None
    step = 1 if left <= 60 else 60
    return left % step or step
