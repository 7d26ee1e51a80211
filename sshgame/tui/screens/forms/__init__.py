"""Choosing a game, its options, a clock and a computer to play."""

from sshgame.tui.screens.forms.computer_form import ComputerForm, play_the_easiest
from sshgame.tui.screens.forms.config_form import ConfigForm
from sshgame.tui.screens.forms.name_prompt import NamePrompt
from sshgame.tui.screens.forms.report_prompt import ask_for_report
from sshgame.tui.screens.forms.setting import Setting

__all__ = [
    "ComputerForm",
    "ConfigForm",
    "NamePrompt",
    "Setting",
    "ask_for_report",
    "play_the_easiest",
]
