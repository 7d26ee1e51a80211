"""The help on `?`: each game's rules, and the keys of the screen beneath."""

from sshgame.tui.screens.help.keys import KeyHelp, keys_of
from sshgame.tui.screens.help.screen import HELP, HelpScreen, open_help

__all__ = ["HELP", "HelpScreen", "KeyHelp", "keys_of", "open_help"]
