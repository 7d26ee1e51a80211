"""The bottom line, with the keys that matter now."""

from collections.abc import Sequence
from functools import lru_cache

from sshgame.tui.engine.canvas import Canvas
from sshgame.tui.engine.cells import width_of
from sshgame.tui.engine.inks import ACCENT, DIM
from sshgame.tui.engine.look import Look

MOST_HINTS = 6

Hints = Sequence[tuple[str, str]]
"""Keys and what they do. Where they do not fit, those before the last are dropped, right first."""
Button = tuple[str, int, int]
"""The key that a click presses, and the column and width that take the click."""


@lru_cache(maxsize=256)
def hint_bar(hints: tuple[tuple[str, str], ...], width: int) -> tuple[str, str, list[Button]]:
    """Its cells, its ink codes, and the hints that can be clicked."""
    gap, shown = 3 if width >= 80 else 2, list(hints)
    while len(shown) > MOST_HINTS or (
        sum(width_of(key + label) + 1 + gap for key, label in shown) > width + gap - 1
    ):
        del shown[-2 if len(shown) > 1 else 0]
    bar, buttons, x = Canvas(width, 1, Look()), [], 1
    bar.fill(bar.region, "panel")
    for key, label in shown:
        end = bar.put(x, 0, key, ACCENT.on("panel"))
        end = bar.put(end + 1, 0, label, DIM.on("panel"))
        if len(key) == 1 or key in ("enter", "space", "tab", "esc"):
            buttons.append(("escape" if key == "esc" else key, x, end - x))
        x = end + gap
    return bar.rows[0], bar.inks[0], buttons
