"""The line above the footer."""

from textual.widgets import Static

from sshgame.tui.drawing import Line, line_width
from sshgame.tui.widgets.content import to_content


class StatusLine(Static):
    """Shows a standing line, or in its place a notice until that is cleared."""

    def __init__(self, line: Line = "") -> None:
        super().__init__(to_content(line))
        self._standing = line
        self._notice: Line = ""

    def _show(self) -> None:
        """Laying the page out is dear, and one row in place of another does not need it."""
        line = self._notice or self._standing
        content = to_content(line)
        fits = line_width(line) <= self.size.width and "\n" not in content.plain
        self.update(content, layout=not (fits and self.size.height == 1))

    def show(self, line: Line) -> None:
        if line != self._standing:
            self._standing = line
            self._show()

    def show_notice(self, notice: Line) -> None:
        """An empty notice clears the last."""
        if notice != self._notice:
            self._notice = notice
            self._show()
