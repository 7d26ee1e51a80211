"""Shell commands and links, shown so that they can be copied from the screen."""

from textual.content import Content
from textual.widget import Widget

from sshgame.tui.drawing import STRONG
from sshgame.tui.widgets import to_content


def command_rows(command: str, width: int) -> list[str]:
    """Return rows that a shell reads as one line, even with the blanks around them copied."""
    if len(command) <= width:
        return [command.center(width)]
    if " " not in command:
        # A link, which a backslash would spoil.
        return [command[at : at + width].ljust(width) for at in range(0, len(command), width)]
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
        self._commands: tuple[str, ...] = ()
        self.display = False

    def show(self, *commands: str) -> None:
        """With none, the widget is hidden."""
        if commands != self._commands:
            self._commands = commands
            self.display = bool(commands)
            self.refresh(layout=True)

    def render(self) -> Content:
        rows = [row for each in self._commands for row in command_rows(each, self.app.size.width)]
        return to_content([("\n".join(rows), STRONG)])
