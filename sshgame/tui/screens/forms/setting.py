"""A setting with a few values, and the `Select` that shows one."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Select, Static


class Setting(NamedTuple):
    label: str
    value: str
    values: Mapping[str, str]
    """Each value, and how it is shown."""
    change: Callable[[str], object]
    note: str = ""

    def neighbour(self, step: int) -> str:
        """Return the value this many places on. The last is followed by the first."""
        values = list(self.values)
        return values[(values.index(self.value) + step) % len(values)]


def _options(setting: Setting) -> list[tuple[Content, str]]:
    return [(Content(shown), value) for value, shown in setting.values.items()]


class SettingSelect(Select[str], inherit_bindings=False):
    """A `Select` with a label. It leaves Enter and the arrow keys to its form."""

    BINDINGS = [Binding("space", "show_overlay", show=False)]

    def __init__(self, setting: Setting) -> None:
        super().__init__(
            _options(setting),
            value=setting.value,
            allow_blank=False,
            type_to_search=False,
            compact=True,
        )
        self.setting = setting
        self._caption = Static(Content(setting.label), classes="caption")

    def compose(self) -> ComposeResult:
        yield self._caption
        yield from super().compose()

    def show(self, setting: Setting) -> None:
        """Show this setting in place of the last. No `Changed` is sent."""
        earlier, self.setting = self.setting, setting
        if setting.label != earlier.label:
            self._caption.update(Content(setting.label))
        with self.prevent(Select.Changed):
            if setting.values != earlier.values:
                self.set_options(_options(setting))
            self.value = setting.value

    def action_turn(self, step: int) -> None:
        self.value = self.setting.neighbour(step)

    @on(events.Click, ".caption")
    def _turn_on_click(self) -> None:
        self.action_turn(1)
