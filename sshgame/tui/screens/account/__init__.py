"""A player's settings, theme, name, keys and blocks."""

from sshgame.tui.screens.account.screen import AccountScreen

__all__ = ["AccountScreen"]
