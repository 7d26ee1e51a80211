"""Small pieces that several pages draw."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from sshgame.backend import PlayerSummary
from sshgame.tui.kit import CHOSEN, DIM, TEXT, Canvas, Ink, Region, Span, fit, line_width

SIDEWAYS = {"left": -1, "h": -1, "right": 1, "l": 1}
WIDE = 72
"""From this width on, two things fit side by side."""


def column(area: Region, width: int = 76) -> Region:
    """The middle of an area, with a margin at each side."""
    width = min(width, area.width - 2)
    return Region(area.x + (area.width - width) // 2, area.y, width, area.height)


def rows_of(area: Region, top: int, height: int | None = None) -> Region:
    """Some rows of an area: by default, all from `top` down."""
    return Region(area.x, area.y + top, area.width, area.height - top if height is None else height)


def draw_tabs(
    canvas: Canvas, row: Region, labels: Sequence[str], chosen: int, pick: Callable[[int], object]
) -> None:
    spare = row.width - sum(len(label) + 1 for label in labels) - 3
    margin = " " * max(min(spare // (2 * len(labels)), 3), 0)
    tabs = [f"{margin}{label}{margin}" for label in labels]
    x = row.x + (row.width - sum(len(tab) + 1 for tab in tabs) - 3) // 2

    def button(text: str, index: int, lettering: Ink) -> int:
        canvas.hotspot(Region(x, row.y, len(text), 1), lambda *_: pick(index % len(tabs)))
        return canvas.put(x, row.y, text, lettering) + 1

    x = button("◂", chosen - 1, DIM)
    for index, tab in enumerate(tabs):
        x = button(tab, index, CHOSEN if index == chosen else TEXT.on("panel"))
    button("▸", chosen + 1, DIM)


def who(player: PlayerSummary, width: int = 40, *, rating: bool = True) -> list[Span]:
    """The name gives way first, so that a computer or a bot is always labelled."""
    kind = player.label.removeprefix(player.name)
    if len(player.label) > width:
        kind = kind.replace("computer", "cpu")
    if rating and player.rating_text and len(player.label) + len(player.rating_text) < width:
        kind += f" {player.rating_text}"
    return [(fit(player.name, width - len(kind)), TEXT), (kind, DIM)]


def versus(players: Sequence[PlayerSummary], width: int) -> list[Span]:
    rating, room = width > 44, width - 3
    first = who(players[0], max(room // 2, room - len(players[1].label)), rating=rating)
    return [*first, (" v ", DIM), *who(players[1], room - line_width(first), rating=rating)]


def day(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d}"
