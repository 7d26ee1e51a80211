"""What each game's screens are built on."""

from sshgame.tui.games.base.cursor_panel import CursorPanel, cursor_bindings
from sshgame.tui.games.base.game_screens import GameScreens
from sshgame.tui.games.base.match_source import MatchSource, name_of
from sshgame.tui.games.base.panel import TWO_COLUMNS, GamePanel, PanelOwner, columns_of

__all__ = [
    "TWO_COLUMNS",
    "CursorPanel",
    "GamePanel",
    "GameScreens",
    "MatchSource",
    "PanelOwner",
    "columns_of",
    "cursor_bindings",
    "name_of",
]
