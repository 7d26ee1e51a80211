"""The one form that starts any match."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum

from textual.app import ComposeResult
from textual.widgets import Button, Static

from sshgame.ai import LEVEL_NOTES, LEVELS
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.session.session import Session
from sshgame.text import sanitize
from sshgame.tui.drawing import TEXT, Ink
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.play.config_form import ConfigForm, Setting, SettingList
from sshgame.tui.widgets import TitleBar, to_content
from sshgame.tui.widgets.banner import Banner


class Against(StrEnum):
    ANYONE = "Anyone"
    COMPUTER = "The computer"
    ROOM = "A friend, by code"
    PLAYER = "A player, by name"


_NOTES = {
    Against.ANYONE: "A quick match, with whoever asks for the same.",
    Against.COMPUTER: "It is always ready, at five levels.",
    Against.ROOM: "A private room, with an invitation to send. Nothing to install.",
    Against.PLAYER: "A challenge to someone who has an account here.",
}
_BUTTONS = {
    Against.ANYONE: "Find an opponent",
    Against.COMPUTER: "Start the match",
    Against.ROOM: "Open the room",
    Against.PLAYER: "Challenge",
}
_RATED_NOTES = {"no": "No rating changes.", "yes": "Ratings change. They are told beforehand."}


def chosen_config(page: SessionPage) -> MatchConfig:
    """Until the player picks a game, it is whatever someone is waiting for."""
    return page.session_app.picked_config or page.session.lobby.suggested_config


def _computer_clocks(session: Session) -> list[TimeControl]:
    """No clock comes first, where the server offers that."""
    offered = session.backend.time_controls
    live = [clock for clock in offered if not clock.slow]
    return sorted(live or offered, key=lambda clock: clock.timed)


def play_the_easiest(page: SessionPage, config: MatchConfig) -> None:
    config = replace(config, clock=_computer_clocks(page.session)[0])
    page.run_worker(page.session.lobby.play_computer(config, LEVELS[0]))


class MatchForm(ConfigForm):
    def __init__(
        self,
        against: Against,
        config: MatchConfig,
        start: Callable[[Against, MatchConfig, str, bool], object],
        name: str | None = None,
    ) -> None:
        """`name` is of the player to challenge. `start` also gets a level, and if it is rated."""
        super().__init__("New match", config)
        self.title, self.sub_title = sanitize(self.session.settings.name), self.session.player.name
        self._against, self._start, self._player_name = against, start, name
        self._level, self._rated = LEVELS[0], "no"
        if against is Against.COMPUTER:
            self.config = replace(config, clock=self.default_clock())

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Banner(self.session.settings.name)
        yield from super().compose()

    def say(self, text: str, ink: Ink = TEXT) -> None:
        """It hides the page, whose status line would show this."""
        self.query_one("#note", Static).update(to_content([(text, ink)]), layout=False)

    def on_mount(self) -> None:
        self.query_one(Button).label = _BUTTONS[self._against]
        if self._against is Against.COMPUTER:
            self.query_one(SettingList).highlighted = 1

    def clocks(self) -> Sequence[TimeControl]:
        computer = self._against is Against.COMPUTER
        return _computer_clocks(self.session) if computer else super().clocks()

    def default_clock(self) -> TimeControl:
        computer = self._against is Against.COMPUTER
        return self.clocks()[0] if computer else super().default_clock()

    def settings(self) -> list[Setting]:
        opponents = {each.value: each.value for each in Against}
        opponents[Against.PLAYER] = self._player_name or Against.PLAYER
        rows = [
            Setting("Against", self._against, opponents, self._set_against, _NOTES[self._against])
        ]
        if self._against is Against.COMPUTER:
            levels = {level: level.capitalize() for level in LEVELS}
            note = LEVEL_NOTES[self._level]
            rows.append(Setting("Level", self._level, levels, self._set_level, note))
        rows += super().settings()
        if self._against in (Against.ROOM, Against.PLAYER) and not self.session.player.guest:
            choices, note = {each: each for each in _RATED_NOTES}, _RATED_NOTES[self._rated]
            rows.append(Setting("Rated", self._rated, choices, self._set_rated, note))
        return rows

    def _set_against(self, against: str) -> None:
        self._against = Against(against)
        self.query_one(Button).label = _BUTTONS[self._against]
        self.fit_clock()

    def _set_level(self, level: str) -> None:
        self._level = level

    def _set_rated(self, rated: str) -> None:
        self._rated = rated

    def action_accept(self) -> None:
        self.close()
        self._start(self._against, self.config, self._level, self._rated == "yes")
