"""Choosing a theme, with each shown as the cursor reaches it."""

from functools import partial

import msgspec
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widgets import OptionList

from sshgame.backend.session.session import Session
from sshgame.games import Square
from sshgame.tui.board import Tile, Tiles
from sshgame.tui.board.grid import fitted_grid
from sshgame.tui.board.tile import HIT, MISSED, STRUCK, SUNK, as_last_move
from sshgame.tui.drawing import DIM, Canvas
from sshgame.tui.games.shooting.tiles import hull_tiles
from sshgame.tui.screens.base import BACK, SessionPage
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.themes import DEFAULT_PALETTE, PALETTES, Palette
from sshgame.tui.widgets import ActionList, Drawing, Item, KeyBar, StatusLine, TitleBar

_SIZE = 7


def _tiles() -> Tiles:
    """A few squares of a battle, to judge a theme by."""
    burning = tuple(Square(column, 1) for column in range(1, 5))
    tiles = hull_tiles(burning, "B")
    tiles[burning[2]] = hull_tiles(burning, HIT, "fire")[burning[2]]
    tiles |= hull_tiles((Square(6, 2), Square(6, 3), Square(6, 4)), "C")
    tiles |= hull_tiles((Square(1, 5), Square(2, 5), Square(3, 5)), SUNK, "wreck")
    for square in (Square(0, 3), Square(3, 2), Square(5, 0), Square(5, 6)):
        tiles[square] = MISSED
    tiles[Square(2, 3)] = as_last_move(STRUCK)
    tiles[Square(4, 4)] = Tile(frame="cursor")
    return tiles


def _draw_sample(canvas: Canvas) -> None:
    fitted_grid(canvas.region, _SIZE).draw(canvas, _tiles())


def saved_palette(session: Session) -> Palette:
    """Return the player's theme, or the default if this version does not know it."""
    return PALETTES.get(session.player.preferences.theme, DEFAULT_PALETTE)


class ThemeScreen(SessionPage):
    TITLE = "Theme"
    BINDINGS = [
        Binding("up", "focused.cursor_up", "try", key_display="↑↓", priority=True),
        Binding("enter", "focused.select", "keep", tooltip="Keep this theme", priority=True),
        HELP,
        BACK,
    ]

    def compose(self) -> ComposeResult:
        saved = saved_palette(self.session)
        themes = ActionList(
            [
                Item(each.title, partial(self._keep, each), detail="saved" if each is saved else "")
                for each in PALETTES.values()
            ]
        )
        themes.highlighted = list(PALETTES).index(saved.name)
        yield TitleBar()
        yield Container(themes.add_class("panel"), Drawing(_draw_sample))
        yield StatusLine([("Enter keeps it. Esc puts yours back.", DIM)])
        yield KeyBar()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.app.theme = list(PALETTES)[event.option_list.highlighted or 0]

    @work
    async def _keep(self, palette: Palette) -> None:
        wanted = msgspec.structs.replace(self.session.player.preferences, theme=palette.name)
        await self.session.account.set_preferences(wanted)
        self.close()

    def outlasts_match(self) -> bool:
        """The match must not be played in a theme that was only being tried."""
        return False

    def on_unmount(self) -> None:
        self.client.call(setattr, self.client, "theme", saved_palette(self.session).name)

    def action_help(self) -> None:
        open_help(self)
