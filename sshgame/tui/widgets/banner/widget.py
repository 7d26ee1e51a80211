"""The banner as a widget."""

from sshgame.text import sanitize
from sshgame.tui.drawing import Canvas
from sshgame.tui.widgets.banner.scenery import picture
from sshgame.tui.widgets.drawn import DrawnWidget


class Banner(DrawnWidget):
    """Shows the largest picture that fits. All players at one size share its rows."""

    def __init__(self, server_name: str) -> None:
        super().__init__()
        self._server_name = sanitize(server_name)

    def draw(self, canvas: Canvas) -> None:
        rows = picture(canvas.width, canvas.height, self._server_name, canvas.shapes)
        for y, (cells, inks) in enumerate(rows):
            canvas.stamp(0, y, cells, inks)
