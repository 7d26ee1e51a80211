"""Arenas and leagues: the list, the form that makes one, and each one's page."""

from sshgame.tui.screens.competitions.listing import CompetitionsScreen
from sshgame.tui.screens.competitions.page import CompetitionScreen, open_competition

__all__ = ["CompetitionScreen", "CompetitionsScreen", "open_competition"]
