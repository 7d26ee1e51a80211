"""A shell command, shown so that it can be copied from the screen."""

from textual.content import Content
from textual.widget import Widget

from sshgame.tui.drawing import STRONG
from sshgame.tui.widgets import to_content


def command_rows(command: str, width: int) -> list[str]:
    """Return rows that a shell reads as one line, even with the blanks around them copied."""
    if len(command) <= width:
        return [command.center(width)]
    rows = []
    while len(command) > width:
        end = command.rfind(" ", 0, width - 1) + 1 or width - 1
        rows.append(command[:end].ljust(width - 1) + "\\")
        command = command[end:]
    return [*rows, command.ljust(width)]


class ShellCommand(Widget):
    """It takes the screen's whole width, so that nothing else is copied with it."""

    def __init__(self) -> None:
        super().__init__()
        self._command = ""
        self.display = False

    def show(self, command: str) -> None:
        """An empty command hides the widget."""
        if command != self._command:
            self._command = command
            self.display = bool(command)
            self.refresh(layout=True)

    def render(self) -> Content:
        rows = command_rows(self._command, self.app.size.width)
        return to_content([("\n".join(rows), STRONG)])
