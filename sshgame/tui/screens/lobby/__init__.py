"""The lobby, and the ways from it to a match."""

from sshgame.tui.screens.lobby.screen import LobbyScreen

__all__ = ["LobbyScreen"]
