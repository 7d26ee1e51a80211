"""A list of settings, and the dialog that uses one for a game, its rules and a clock."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widgets import Button, OptionList, Static

from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.games import Preset
from sshgame.tui.drawing import DIM, STRONG, TEXT
from sshgame.tui.screens.base import Dialog, Menu, SessionApp
from sshgame.tui.widgets import ActionList, Item
from sshgame.words import count

_CUSTOM = "custom"


class Setting(NamedTuple):
    label: str
    value: str
    values: Mapping[str, str]
    """Each value, and how it is shown."""
    change: Callable[[str], object]
    note: str = ""


class SettingList(ActionList):
    """A row for each setting. One `Select` for each would cost several times as much."""

    BINDINGS = [
        Binding("h", "turn(-1)", show=False),
        Binding("l", "turn(1)", show=False),
        Binding("space", "list_values", show=False, tooltip="List the marked setting's values"),
    ]

    def __init__(self, read_settings: Callable[[], Sequence[Setting]], label_width: int) -> None:
        super().__init__()
        self._label_width = label_width
        self._read_settings = read_settings
        self.refill()

    @property
    def marked(self) -> Setting:
        return self._settings[self.highlighted or 0]

    def refill(self) -> None:
        self._settings = self._read_settings()
        width = max(len(shown) for each in self._settings for shown in each.values.values())
        self.set_items([self._item(setting, width) for setting in self._settings])

    def _item(self, setting: Setting, width: int) -> Item:
        label, value = setting.label.ljust(self._label_width), setting.values[setting.value]
        line = [(label, TEXT), ("◂ ", DIM), (value.ljust(width), STRONG), (" ▸", DIM)]
        return Item(line, partial(self.action_turn, 1))

    def action_turn(self, step: int) -> None:
        values = list(self.marked.values)
        self._change(values[(values.index(self.marked.value) + step) % len(values)])

    def action_list_values(self) -> None:
        setting = self.marked
        items = [
            Item(
                shown, partial(self._change, value), detail="now" if value == setting.value else ""
            )
            for value, shown in setting.values.items()
        ]
        self.app.push_screen(Menu(setting.label.strip(), items))

    def _change(self, value: str) -> None:
        self.marked.change(value)
        self.refill()
        self.post_message(self.Changed())

    class Changed(Message):
        """The player has changed a setting."""


def _clock_note(clock: TimeControl) -> str:
    if clock.slow:
        return "A slow game: leave, and come back for each move."
    if clock.timed:
        each = f"{clock.minutes:g} {'minute' if clock.minutes == 1 else 'minutes'} each"
        if not clock.increment:
            return f"{each}, for the whole match."
        return f"{each}, and {count(clock.increment, 'second')} more for each move."
    return "Take as long as you like."


class ConfigForm(Dialog):
    """Enter accepts it from any row."""

    ACCEPT = "Play"
    """What its button says."""
    LABEL_WIDTH = 11
    AUTO_FOCUS = "Input, SettingList"
    BINDINGS = [
        Binding("enter", "accept", "go", priority=True),
        Binding("left", "turn(-1)", "change", key_display="←→", priority=True),
        Binding("right", "turn(1)", show=False, priority=True),
        Binding("up", "move(-1)", "choose", key_display="↑↓", priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("escape", "close", "cancel"),
    ]

    def __init__(self, title: str, config: MatchConfig) -> None:
        super().__init__(title)
        self.session = cast(SessionApp, self.client).session
        self.config = config
        self._custom = config.options != config.game.fill_options({}) and not self._preset()
        self._clock_chosen = config.clock != self._usual_clock()

    def action_accept(self) -> None:
        raise NotImplementedError

    def clocks(self) -> Sequence[TimeControl]:
        """Return those that may be chosen."""
        return self.session.backend.time_controls

    def settings(self) -> list[Setting]:
        """Return the rows of the form."""
        game, clock = self.config.game, self.config.clock
        # A config may come from a seek on a server that offers more than this one.
        games = {each.name: each.title for each in (*self.session.backend.games, game)}
        clocks = {str(each): each.label for each in (*self.clocks(), clock)}
        return [
            Setting("Game", game.name, games, self._set_game, game.summary),
            *self._rules(),
            Setting("Clock", str(clock), clocks, self._set_clock, _clock_note(clock)),
        ]

    def _preset(self) -> Preset | None:
        return self.config.game.preset_of(self.config.options)

    def _rules(self) -> list[Setting]:
        """The game's options have rows of their own only under "Custom…"."""
        game, chosen = self.config.game, self.config.options
        titles = {each.name: each.title for each in game.presets} or {"": "Standard"}
        titles[_CUSTOM] = "Custom…"
        if not self._custom:
            preset = self._preset()
            name, note = (preset.name, preset.summary) if preset else ("", "The usual rules.")
            return [Setting("Rules", name, titles, self._set_rules, note)]
        note = "Your own choice. Fewer players will be asking for the same."
        options = [
            Setting(
                f"  {option.name.capitalize()}",
                chosen[option.name],
                {value: value for value in option.choices},
                partial(self._set_option, option.name),
                f"{option.choices[chosen[option.name]].capitalize()}.",
            )
            for option in game.options
        ]
        return [Setting("Rules", _CUSTOM, titles, self._set_rules, note), *options]

    def _set_rules(self, name: str) -> None:
        self._custom = name == _CUSTOM
        if not self._custom:
            game = self.config.game
            options = next((each.options for each in game.presets if each.name == name), {})
            self.config = replace(self.config, options=game.fill_options(options))

    def _set_option(self, name: str, value: str) -> None:
        self.config = replace(self.config, options={**self.config.options, name: value})

    def _set_game(self, name: str) -> None:
        self.config = replace(self.session.backend.match_config(name), clock=self.config.clock)
        self._custom = False
        self.fit_clock()

    def _set_clock(self, clock: str) -> None:
        self._clock_chosen = True
        self.config = replace(self.config, clock=TimeControl.parse(clock))

    def _usual_clock(self) -> TimeControl:
        return self.session.backend.match_config(self.config.game.name).clock

    def default_clock(self) -> TimeControl:
        usual, clocks = self._usual_clock(), self.clocks()
        return usual if usual in clocks else clocks[0]

    def fit_clock(self) -> None:
        """Call it when `clocks` may have changed. A clock that was chosen stays, if it may."""
        if not (self._clock_chosen and self.config.clock in self.clocks()):
            self.config = replace(self.config, clock=self.default_clock())

    def compose_body(self) -> ComposeResult:
        yield SettingList(self.settings, self.LABEL_WIDTH)
        yield Static(id="note")
        button = Button(self.ACCEPT, "primary", action="screen.accept")
        button.can_focus = False
        yield button

    def note(self) -> str:
        """Return what is said of the marked row."""
        return self.query_one(SettingList).marked.note

    @on(SettingList.Changed)
    @on(OptionList.OptionHighlighted)
    @on(events.DescendantFocus)
    def _show_note(self) -> None:
        self.query_one("#note", Static).update(Content(self.note()), layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or isinstance(self.focused, SettingList)

    def action_turn(self, step: int) -> None:
        self.query_one(SettingList).action_turn(step)

    def action_move(self, step: int) -> None:
        """The cursor runs through the list and any text fields, as if they were one list."""
        rows = self.query_one(SettingList)
        wanted = (rows.highlighted or 0) + step
        if self.focused is rows and 0 <= wanted < rows.option_count:
            rows.highlighted = wanted
        elif (self.focus_next() if step > 0 else self.focus_previous()) is rows:
            rows.highlighted = 0 if step > 0 else rows.option_count - 1
