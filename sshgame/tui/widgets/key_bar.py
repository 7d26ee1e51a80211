"""The footer. Textual's `Footer` mounts a widget for each key, and this draws them all in one."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

from textual.binding import Binding
from textual.keys import key_to_character
from textual.screen import Screen

from sshgame.tui.drawing import ACCENT, DIM, Canvas, Region, width_of
from sshgame.tui.widgets.drawn import DrawnWidget

MOST_KEYS = 6
_KEY_NAMES = {"escape": "esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


class KeyHint(NamedTuple):
    key: str
    """As a binding names it."""
    shown_as: str
    description: str


def shown_as(binding: Binding) -> str:
    """How a binding's key is written on screen."""
    if binding.key_display:
        return binding.key_display
    character = key_to_character(binding.key)
    if character and character.isprintable() and character != " ":
        return character
    return _KEY_NAMES.get(binding.key, binding.key)


def _hints_of(screen: Screen[Any]) -> Iterator[KeyHint]:
    seen = set()
    active = screen.active_bindings.values()
    # Enter does the main thing, wherever its binding is.
    for _, binding, enabled, _ in sorted(active, key=lambda each: each.binding.key != "enter"):
        if binding.show and enabled and binding.description not in seen:
            seen.add(binding.description)
            yield KeyHint(binding.key, shown_as(binding), binding.description)


@lru_cache(maxsize=256)
def _lay_out(hints: tuple[KeyHint, ...], width: int) -> tuple[Canvas, list[tuple[Region, str]]]:
    """Where they do not fit, those before the last are dropped, from the right."""
    gap, shown = 3 if width >= 80 else 2, list(hints)

    def needed() -> int:
        return sum(width_of(f"{hint.shown_as} {hint.description}") + gap for hint in shown) - gap

    while len(shown) > 1 and (len(shown) > max(MOST_KEYS, width // 14) or needed() >= width):
        del shown[-2]
    bar, buttons, x = Canvas(width, 1), [], 1
    bar.fill(bar.region, "panel")
    for hint in shown:
        end = bar.put(x, 0, hint.shown_as, ACCENT.on("panel"))
        end = bar.put(end + 1, 0, hint.description, DIM.on("panel"))
        # A hint that stands for several keys does not say which of them a click would press.
        if len(hint.shown_as) == 1 or hint.shown_as in (hint.key, "esc"):
            buttons.append((Region(x, 0, end - x, 1), hint.key))
        x = end + gap
    return bar, buttons


class KeyBar(DrawnWidget):
    """Shows the screen's active bindings, each description once. The last is never dropped."""

    def __init__(self) -> None:
        super().__init__()
        self._hints: tuple[KeyHint, ...] | None = None

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow_bindings, immediate=True)

    def _follow_bindings(self, _screen: Screen[Any]) -> None:
        self._hints = None
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if self._hints is None:
            self._hints = tuple(_hints_of(self.screen))
        bar, buttons = _lay_out(self._hints, canvas.width)
        canvas.stamp(0, 0, bar.rows[0], bar.inks[0])
        for region, key in buttons:
            canvas.hotspot(region, partial(self._press, key))

    def _press(self, key: str, *_: int) -> None:
        self.client.simulate_key(key)
