"""The review and the replay of a finished match."""

from sshgame.tui.screens.review.page import load_study, open_study
from sshgame.tui.screens.review.replay import ReplayScreen
from sshgame.tui.screens.review.review import ReviewScreen

__all__ = ["ReplayScreen", "ReviewScreen", "load_study", "open_study"]
