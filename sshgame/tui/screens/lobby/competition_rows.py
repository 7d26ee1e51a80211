"""The public competitions that the lobby mentions."""

from collections.abc import Sequence
from functools import partial

from sshgame.backend.competition.view import CompetitionState, CompetitionSummary
from sshgame.dates import near_time
from sshgame.tui.drawing import DIM, TEXT, fit
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.widgets import Item

MOST_ROWS = 2
SOON_SECONDS = 12 * 3600


def soonest(public: Sequence[CompetitionSummary]) -> list[CompetitionSummary]:
    """Return the arenas that are on, and whatever starts soon."""
    timed = ((each, each.seconds_left()) for each in public)
    return [each for each, left in timed if left is not None and left < SOON_SECONDS][:MOST_ROWS]


def competition_item(page: SessionPage, summary: CompetitionSummary, width: int) -> Item:
    """It gives a time of day, since a countdown would go stale on an idle screen."""
    when = " is on"
    if summary.state is CompetitionState.OPEN and summary.starts_at:
        when = f" at {near_time(summary.starts_at, summary.reading.wall_now())}"
    label = [(fit(summary.name, width - len(when)), TEXT), (when, DIM)]
    entrants = f"{summary.entrants} in"
    fits = len(summary.name + when + entrants) < width
    action = partial(page.session_app.open_competition, summary.code)
    return Item(label, action, detail=entrants if fits else "")
