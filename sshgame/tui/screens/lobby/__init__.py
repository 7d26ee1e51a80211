"""The lobby."""

from sshgame.tui.screens.lobby.screen import LobbyScreen

__all__ = ["LobbyScreen"]
