"""Starting a match against the computer."""

from dataclasses import replace

from sshgame.ai import LEVEL_NOTES, LEVELS
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.services import BackendServices
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.forms.config_form import ConfigForm
from sshgame.tui.screens.forms.setting import Setting


def _computer_clocks(backend: BackendServices) -> list[TimeControl]:
    """No clock comes first, where the server offers that."""
    live = [clock for clock in backend.time_controls if not clock.slow]
    return sorted(live or backend.time_controls, key=lambda clock: clock.timed)


def play_the_easiest(page: SessionPage, config: MatchConfig) -> None:
    """Start a match against the weakest computer. A refusal is shown on `page`."""
    clock = _computer_clocks(page.session.backend)[0]
    page.act(page.session.lobby.play_computer(replace(config, clock=clock), LEVELS[0]))


class ComputerForm(ConfigForm):
    def __init__(self, page: SessionPage, config: MatchConfig) -> None:
        """`page` lies beneath the form, and shows a refusal."""

        def begin(chosen: MatchConfig) -> None:
            page.act(page.session.lobby.play_computer(chosen, self._level))

        clocks = _computer_clocks(page.session.backend)
        super().__init__("Play the computer", replace(config, clock=clocks[0]), begin, clocks)
        self._level = LEVELS[0]

    def _set_level(self, level: str) -> None:
        self._level = level

    def settings(self) -> list[Setting]:
        levels = {level: level.capitalize() for level in LEVELS}
        note = LEVEL_NOTES[self._level]
        return [Setting("Level", self._level, levels, self._set_level, note), *super().settings()]
