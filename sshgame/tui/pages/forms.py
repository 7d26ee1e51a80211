"""Choosing a game, its options and a clock."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sshgame.backend import LEVELS, BackendServices, MatchConfig, TimeControl
from sshgame.tui.kit import (
    ACCENT,
    DIM,
    STRONG,
    Canvas,
    Choices,
    Hints,
    Item,
    Page,
    Region,
    centred,
    ink,
    wrap,
)
from sshgame.tui.pages.parts import SIDEWAYS, rows_of
from sshgame.tui.session_page import SessionPage

_LEVEL_NOTES = (
    "A computer that a beginner can beat.",
    "A computer that plays like a careful person.",
    "A computer at its strongest. It cannot see your ships.",
)


class Dial(NamedTuple):
    """A setting with a few values."""

    label: str
    value: str
    values: Mapping[str, str]
    """Each value, and how it is shown."""
    set: Callable[[str], object]
    note: str = ""

    def turn(self, step: int = 1) -> None:
        values = list(self.values)
        place = values.index(self.value) if self.value in values else -step
        self.set(values[(place + step) % len(values)])

    def item(self) -> Item:
        shown = self.values.get(self.value, self.value)
        return Item(self.label, self.turn, detail=[("◂ ", DIM), (shown, STRONG), (" ▸", DIM)])


def _clock_note(clock: TimeControl) -> str:
    if clock.slow:
        return "A slow game: leave, and come back for each move."
    if clock.timed:
        return f"{clock.minutes:g} minutes each, and {clock.increment} seconds more for each move."
    return "Take as long as you like."


class TermsForm:
    """A dialog. Enter accepts it from any row."""

    def __init__(
        self,
        page: SessionPage,
        title: str,
        config: MatchConfig,
        accept: Callable[[MatchConfig], object],
        clocks: Sequence[TimeControl] = (),
    ) -> None:
        self._backend, self._title, self._accept = page.session.backend, title, accept
        self._clocks = clocks or self._backend.time_controls
        self._clock_set = bool(clocks)
        self._choices = Choices()
        self.config = config
        if clocks and config.clock not in clocks:
            self._set_clock(str(clocks[0]))

    def _set_game(self, name: str) -> None:
        clock = str(self.config.clock) if self._clock_set else None
        self.config = self._backend.match_config(name, None, clock)

    def _set_option(self, name: str, value: str) -> None:
        self.config = replace(self.config, options={**self.config.options, name: value})

    def _set_clock(self, clock: str) -> None:
        self._clock_set = True
        self.config = replace(self.config, clock=TimeControl.parse(clock))

    def dials(self) -> list[Dial]:
        game, chosen, clock = self.config.game, self.config.options, self.config.clock
        games = {each.name: each.title for each in self._backend.games}
        clocks = {str(each): each.label for each in self._clocks}
        options = (
            Dial(
                option.name.capitalize(),
                chosen[option.name],
                {value: value for value in option.choices},
                partial(self._set_option, option.name),
                f"{option.choices[chosen[option.name]].capitalize()}.",
            )
            for option in game.options
        )
        return [
            Dial("Game", game.name, games, self._set_game, game.summary),
            *options,
            Dial("Clock", str(clock), clocks, self._set_clock, _clock_note(clock)),
        ]

    def draw(self, canvas: Canvas, area: Region, page: Page) -> None:
        dials = self.dials()
        box = centred(area, 48, 13)
        inside = canvas.box(box, [(self._title, ACCENT)], "panel", ink("sky"))
        self._choices.items = [dial.item() for dial in dials]
        self._choices.draw(canvas, rows_of(inside, 1, len(dials)), "panel")
        for row, line in enumerate(wrap(dials[self._choices.index].note, inside.width), 7):
            canvas.line(inside, row, line, DIM, on="panel")
        button = centred(rows_of(inside, inside.height - 1), 14, 1)
        canvas.put(button.x, button.y, "Enter: go".center(14), ACCENT.on("bar"))
        canvas.hotspot(button, lambda *_: self.press("enter", page))

    def press(self, key: str, page: Page) -> None:
        if key in SIDEWAYS or key == "space":
            dials = self.dials()
            dials[min(self._choices.index, len(dials) - 1)].turn(SIDEWAYS.get(key, 1))
        elif key in ("enter", "escape"):
            page.ask(None)
            if key == "enter":
                self._accept(self.config)
        else:
            self._choices.items = [dial.item() for dial in self.dials()]
            self._choices.press(key)

    def paste(self, text: str) -> None:
        """There is nowhere to type."""

    def hints(self) -> Hints:
        return [("enter", "go"), ("←→", "change"), ("↑↓", "choose"), ("esc", "cancel")]


def _computer_clocks(backend: BackendServices) -> list[TimeControl]:
    """No clock comes first, where the server offers that."""
    live = [clock for clock in backend.time_controls if not clock.slow]
    return sorted(live or backend.time_controls, key=lambda clock: clock.timed)


def play_the_easiest(page: SessionPage, config: MatchConfig) -> None:
    clock = _computer_clocks(page.session.backend)[0]
    page.act(page.session.lobby.play_computer(replace(config, clock=clock), LEVELS[0]))


class ComputerForm(TermsForm):
    def __init__(self, page: SessionPage, config: MatchConfig) -> None:
        def begin(chosen: MatchConfig) -> None:
            page.act(page.session.lobby.play_computer(chosen, self._level))

        clocks = _computer_clocks(page.session.backend)
        super().__init__(page, "Play the computer", replace(config, clock=clocks[0]), begin, clocks)
        self._level = LEVELS[0]

    def _set_level(self, level: str) -> None:
        self._level = level

    def dials(self) -> list[Dial]:
        levels = {level: level.capitalize() for level in LEVELS}
        note = _LEVEL_NOTES[LEVELS.index(self._level)]
        return [Dial("Level", self._level, levels, self._set_level, note), *super().dials()]
