"""A guided first match for each game: a script, played by the real rules on the real screens."""

from sshgame.tui.tutorial.page import LessonPage

__all__ = ["LessonPage"]
