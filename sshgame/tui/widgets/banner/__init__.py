"""The picture over the lobby, the waiting page and a match's result."""

from sshgame.text import sanitize
from sshgame.tui.drawing import Canvas
from sshgame.tui.widgets.banner.scenery import draw_banner
from sshgame.tui.widgets.drawn import DrawnWidget

__all__ = ["Banner", "draw_banner"]


class Banner(DrawnWidget):
    """Shows the largest picture that fits."""

    def __init__(self, server_name: str) -> None:
        super().__init__()
        self._server_name = sanitize(server_name)

    def draw(self, canvas: Canvas) -> None:
        draw_banner(canvas, canvas.region, self._server_name)
