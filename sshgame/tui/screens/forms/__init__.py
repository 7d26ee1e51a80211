"""Choosing a game, its options, a clock and a computer to play."""

from sshgame.tui.screens.forms.computer_form import ComputerForm, play_the_easiest
from sshgame.tui.screens.forms.config_form import ConfigForm
from sshgame.tui.screens.forms.setting import Setting

__all__ = ["ComputerForm", "ConfigForm", "Setting", "play_the_easiest"]
