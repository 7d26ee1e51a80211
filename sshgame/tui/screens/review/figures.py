"""Both sides' figures for a finished match, such as shots and accuracy."""

from textual.content import Content
from textual.widget import Widget

from sshgame.durations import short_duration
from sshgame.tui.drawing import DIM, STRONG, Ink, Span, fit, pad, width_of
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.screens.review.page import AnyStudy
from sshgame.tui.widgets import to_content

_TIME = "Time"


def _right_aligned(text: str, width: int, ink: Ink) -> Span:
    text = fit(text, width - 1)
    return " " * (width - width_of(text)) + text, ink


class FigureTable(Widget):
    """A column for each side. The labels give way to no name."""

    def __init__(self, study: AnyStudy) -> None:
        super().__init__(classes="panel")
        self._study = study
        self.border_title = "Figures"

    def render(self) -> Content:
        study = self._study
        seats = (study.seat, 1 - study.seat)
        game, seconds = study.replay.config.game, study.replay.seconds_played
        ours, theirs = (game.figures(study.positions[-1], seat) for seat in seats)
        labels = max(width_of(label) for label in (_TIME, *(figure.label for figure in ours)))
        names = [study.name_of(seat) for seat in seats]
        inks = [SCREENS[game.name].side_ink(seat, study.seat) for seat in seats]
        room = self.content_size.width - labels
        first = _first_column(names, room)
        second = room - first
        rows = [
            [
                (" " * labels, DIM),
                _right_aligned(names[0], first, inks[0]),
                _right_aligned(names[1], second, inks[1]),
            ]
        ]
        for our, their in zip(ours, theirs, strict=True):
            rows.append(
                [
                    (pad(our.label, labels), DIM),
                    _right_aligned(our.text, first, STRONG),
                    _right_aligned(their.text, second, STRONG),
                ]
            )
        if seconds is not None:
            time = _right_aligned(short_duration(seconds), room, STRONG)
            rows.append([(pad(_TIME, labels), DIM), time])
        return Content("\n").join(map(to_content, rows))


def _first_column(names: list[str], room: int) -> int:
    """Half the room, unless one name needs more and the other can spare it."""
    first, second = (max(width_of(name), len("100%")) + 1 for name in names)
    half = room // 2
    if first > half:
        return max(min(first, room - second), half)
    return max(min(half, room - second), first)
