"""The end of a match: its result, its figures and its buttons."""

from collections.abc import Sequence

from textual.containers import HorizontalGroup
from textual.widgets import Button

from sshgame.backend.match.model.view import MatchView
from sshgame.durations import short_duration
from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT, Line, Span, line_width
from sshgame.tui.widgets import Item


class EndButtons(HorizontalGroup):
    """The board keeps the focus, since its keys still work, so a class marks the chosen button."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.items, self.chosen = items, items[0]
        super().__init__(*(Button(name=item.key, compact=True) for item in items))

    def on_mount(self) -> None:
        self.choose(0)

    def choose(self, index: int) -> None:
        self.chosen = self.items[index % len(self.items)]
        for button, item in zip(self.query(Button), self.items, strict=True):
            button.can_focus, button.active_effect_duration = False, 0
            button.label = f"{'▸' if item is self.chosen else ' '}{item.key} {item.label}"
            # A label that does not fit would wrap out of sight.
            button.styles.width = len(button.label) + 2
            button.set_class(item is self.chosen, "-chosen")


def result_lines(view: MatchView, width: int) -> list[Line]:
    assert view.game.outcome
    names, own = [player.name for player in view.players], view.players[view.seat or 0]
    line = [(view.config.game.describe_outcome(view.game.outcome, names, view.seat), STRONG)]
    if view.series_text:
        line.append((f" {view.series_text}", TEXT))
    if view.seat is not None and own.rating is not None and own.rating_change is not None:
        rating = f"{own.rating + own.rating_change} ({own.rating_change:+})"
        spans = [("Rating ", TEXT), (rating, ACCENT)]
        joined = [*line, ("  ", TEXT), *spans]
        return [joined] if line_width(joined) <= width else [line, spans]
    return [line]


def figure_lines(view: MatchView, width: int) -> list[Line]:
    """The viewer's side first. No figure is broken between two rows."""
    near = view.seat or 0
    own, other = (view.config.game.figures(view.game, seat) for seat in (near, 1 - near))
    figures: list[list[Span]] = [
        [(f"{ours.label} ", DIM), (ours.text, STRONG), (" v ", DIM), (theirs.text, TEXT)]
        for ours, theirs in zip(own, other, strict=True)
    ]
    if view.seconds_played is not None:
        figures.append([("Time ", DIM), (short_duration(view.seconds_played), STRONG)])
    rows: list[list[Span]] = []
    for figure in figures:
        if rows and line_width(rows[-1]) + 3 + line_width(figure) <= width:
            rows[-1] += [("   ", TEXT), *figure]
        else:
            rows.append(figure)
    return list(rows)
