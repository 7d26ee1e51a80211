"""Sonar on the full screen: one grid, with the player's own submarine and their pings."""

from textual.binding import Binding

from sonar.rules import SIZE, Move, Ping, SonarView
from sshgame.ai import Review
from sshgame.games import Phase, Square
from sshgame.tui.board import Grid, Tile, Tiles, grid_size, largest_scale
from sshgame.tui.board.cursor import Cursor
from sshgame.tui.drawing import STRONG, Canvas, Line, centred
from sshgame.tui.games.base import (
    CursorPanel,
    GameReplay,
    GameScreens,
    PanelOwner,
    cursor_bindings,
)

_ECHOES = {"quiet": Tile("◦", "spent"), "near": Tile("~", "lit"), "found": Tile("✕", "fire")}


def _tiles(view: SonarView, seat: int) -> Tiles:
    tiles = {ping.square: _ECHOES[ping.echo] for ping in view.pings_by(seat)}
    if own := view.submarines[seat]:
        tiles.setdefault(own, Tile("S", "hull"))
    return tiles


def _grid(canvas: Canvas) -> Grid:
    scale = largest_scale(SIZE, canvas.width, canvas.height)
    area = centred(canvas.region, *grid_size(SIZE, scale))
    return Grid(area.x, area.y, SIZE, scale)


class SonarPanel(CursorPanel[SonarView]):
    BINDINGS = [
        Binding("enter", "choose", "choose", tooltip="Hide here, or ping here"),
        *cursor_bindings("aim"),
    ]

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner, Cursor(SIZE, Square(2, 2)))
        self.follow_view()

    def follow_view(self) -> None:
        self.tiles = _tiles(self.view, self.near)

    def draw_game(self, canvas: Canvas) -> None:
        self.draw_board(canvas, _grid(canvas))

    def choose(self, square: Square) -> None:
        self.owner.send_move(Move("place" if self.view.phase is Phase.SETUP else "ping", square))

    def instruction(self) -> Line:
        setting_up = self.view.phase is Phase.SETUP
        return [("Hide your submarine." if setting_up else "Your ping.", STRONG)]


class SonarReplay(GameReplay[SonarView, Review]):
    def draw_position(self, canvas: Canvas, step: int, pane: int) -> None:
        _grid(canvas).draw(canvas, _tiles(self.study.positions[step], self.study.seat))

    def commentary(self, step: int) -> str:
        pings = self.study.positions[step].events
        if not pings:
            return "Both submarines are hidden."
        return f"{self.study.name_of(pings[-1].seat)} pinged {pings[-1].square}: {pings[-1].echo}."


def _log_line(ping: Ping, near: int) -> Line:
    return f"{ping.square} {ping.echo}"


SCREENS = GameScreens(
    setup_panel=SonarPanel, play_panel=SonarPanel, log_line=_log_line, replay=SonarReplay
)
