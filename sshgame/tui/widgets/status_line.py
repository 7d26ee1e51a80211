"""The line above the footer."""

from textual.widgets import Static

from sshgame.tui.drawing import Line
from sshgame.tui.widgets.content import to_content


class StatusLine(Static):
    """Shows a standing line, or in its place a notice until that is cleared."""

    def __init__(self, line: Line = "") -> None:
        super().__init__(to_content(line))
        self._standing = line
        self._notice: Line = ""

    def show(self, line: Line) -> None:
        if line != self._standing:
            self._standing = line
            self.update(to_content(self._notice or line))

    def show_notice(self, notice: Line) -> None:
        """An empty notice clears the last."""
        if notice != self._notice:
            self._notice = notice
            self.update(to_content(notice or self._standing))
