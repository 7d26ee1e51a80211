"""The picture over the lobby and the waiting page."""

from sshgame.tui.widgets.banner.widget import Banner

__all__ = ["Banner"]
