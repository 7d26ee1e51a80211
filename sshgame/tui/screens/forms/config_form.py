"""The dialog for a game, its options and a clock."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import cast

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Select, Static

from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.tui.screens.base import Dialog, SessionApp
from sshgame.tui.screens.forms.setting import Setting, SettingSelect


def _clock_note(clock: TimeControl) -> str:
    if clock.slow:
        return "A slow game: leave, and come back for each move."
    if clock.timed:
        return f"{clock.minutes:g} minutes each, and {clock.increment} seconds more for each move."
    return "Take as long as you like."


class ConfigForm(Dialog):
    """Enter accepts it from any row."""

    BINDINGS = [
        Binding("enter", "accept", "go"),
        Binding("left,h", "focused.turn(-1)", "change", key_display="←→"),
        Binding("right,l", "focused.turn(1)", show=False),
        Binding("up,k", "app.focus_previous", "choose", key_display="↑↓"),
        Binding("down,j,tab", "app.focus_next", show=False),
        Binding("shift+tab", "app.focus_previous", show=False),
        Binding("home", "focus_row(0)", show=False),
        Binding("end", "focus_row(-1)", show=False),
        Binding("escape", "close", "cancel"),
    ]

    def __init__(
        self,
        title: str,
        config: MatchConfig,
        accept: Callable[[MatchConfig], object],
        clocks: Sequence[TimeControl] = (),
    ) -> None:
        """`accept` is called once the form has closed. `clocks` replaces the server's list."""
        super().__init__(title)
        self._backend = cast(SessionApp, self.client).session.backend
        self._accept = accept
        self._clocks = clocks or self._backend.time_controls
        self._keeps_clock = bool(clocks)
        """Until a clock is chosen, each game brings its own."""
        self.config = config
        if clocks and config.clock not in clocks:
            self._set_clock(str(clocks[0]))

    def settings(self) -> list[Setting]:
        """Return the rows of the form, which differ from game to game."""
        game, chosen, clock = self.config.game, self.config.options, self.config.clock
        # A config may come from a seek on a server that offers more than this one.
        games = {each.name: each.title for each in (*self._backend.games, game)}
        clocks = {str(each): each.label for each in (*self._clocks, clock)}
        options = [
            Setting(
                option.name.capitalize(),
                chosen[option.name],
                {value: value for value in option.choices},
                partial(self._set_option, option.name),
                f"{option.choices[chosen[option.name]].capitalize()}.",
            )
            for option in game.options
        ]
        return [
            Setting("Game", game.name, games, self._set_game, game.summary),
            *self._preset_settings(),
            *options,
            Setting("Clock", str(clock), clocks, self._set_clock, _clock_note(clock)),
        ]

    def _preset_settings(self) -> list[Setting]:
        """A row for the game's presets, if it has any. It follows the options below it."""
        game = self.config.game
        titles = {preset.name: preset.title for preset in game.presets}
        if preset := game.preset_of(self.config.options):
            return [Setting("Rules", preset.name, titles, self._set_preset, preset.summary)]
        note = "Your own choice. Fewer players will be asking for the same."
        custom = Setting("Rules", "custom", {**titles, "custom": "Custom"}, self._set_preset, note)
        return [custom] if titles else []

    def _set_preset(self, name: str) -> None:
        game = self.config.game
        for preset in game.presets:
            if preset.name == name:
                self.config = replace(self.config, options=game.fill_options(preset.options))

    def _set_game(self, name: str) -> None:
        config = self._backend.match_config(name)
        self.config = replace(config, clock=self.config.clock) if self._keeps_clock else config

    def _set_option(self, name: str, value: str) -> None:
        self.config = replace(self.config, options={**self.config.options, name: value})

    def _set_clock(self, clock: str) -> None:
        self._keeps_clock = True
        self.config = replace(self.config, clock=TimeControl.parse(clock))

    def compose_body(self) -> ComposeResult:
        settings = self.settings()
        yield from map(SettingSelect, settings)
        yield Static(Content(settings[0].note), id="note")
        yield Static("Enter: go", id="go")

    @on(Select.Changed)
    async def _change(self, event: Select.Changed) -> None:
        setting = cast(SettingSelect, event.select).setting
        if event.value != setting.value:
            setting.change(str(event.value))
            await self._show_settings()

    async def _show_settings(self) -> None:
        for row, setting in zip_longest(self.query(SettingSelect), self.settings()):
            if row is None:
                await self.query_one("#box").mount(SettingSelect(setting), before="#note")
            else:
                row.display = setting is not None
                row.show(setting or row.setting)
        self._show_note()

    @on(events.DescendantFocus)
    def _show_note(self) -> None:
        if isinstance(self.focused, SettingSelect):
            self.query_one("#note", Static).update(Content(self.focused.setting.note), layout=False)

    def action_focus_row(self, index: int) -> None:
        self.focus_chain[index].focus()

    @on(events.Click, "#go")
    def action_accept(self) -> None:
        self.close()
        self._accept(self.config)
