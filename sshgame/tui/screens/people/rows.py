"""A player as a row of a list."""

from functools import partial

from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.people.roster import Activity, Person
from sshgame.tui.drawing import ACCENT, DIM, GOOD, TEXT, Span, fit, line_width
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.people.menu import open_menu
from sshgame.tui.widgets import Item

_STATUS: dict[Activity, Span] = {
    Activity.IDLE: ("   here", GOOD),
    Activity.WAITING: ("waiting", ACCENT),
    Activity.PLAYING: ("playing", TEXT),
    Activity.AWAY: ("   away", DIM),
}


def person_item(page: SessionPage, config: MatchConfig, person: Person, width: int) -> Item:
    """The score and the mark of following give way before the name does."""
    kind = person.label.removeprefix(person.name)
    detail = [_STATUS[person.status]]
    name = fit(person.name, width - len(kind) - line_width(detail) - 1)
    label = [(name, DIM if person.status is Activity.AWAY else TEXT), (kind, DIM)]
    for note in filter(None, (_score(person), "followed" if person.followed else "")):
        longer = [(f"{note}   ", DIM), *detail]
        if line_width(label) + line_width(longer) < width:
            detail = longer
    return Item(label, partial(open_menu, page, config, person), detail=detail)


def _score(person: Person) -> str:
    if not person.score:
        return ""
    wins, draws, losses = person.score
    return f"{wins}W {draws}D {losses}L" if draws else f"{wins}W {losses}L"
