"""The screen of one match, and of a lesson."""

from sshgame.tui.screens.match.screen import MatchScreen

__all__ = ["MatchScreen"]
