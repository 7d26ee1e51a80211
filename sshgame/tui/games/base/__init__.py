"""What each game's screens are built on."""

from sshgame.tui.games.base.cursor_board import cursor_bindings
from sshgame.tui.games.base.cursor_panel import CursorPanel
from sshgame.tui.games.base.game_screens import GameReplay, GameScreens, Study
from sshgame.tui.games.base.panel import (
    TWO_COLUMNS,
    GamePanel,
    MatchSource,
    PanelOwner,
    SetupEditor,
    columns_of,
    name_of,
)

__all__ = [
    "TWO_COLUMNS",
    "CursorPanel",
    "GamePanel",
    "GameReplay",
    "GameScreens",
    "MatchSource",
    "PanelOwner",
    "SetupEditor",
    "Study",
    "columns_of",
    "cursor_bindings",
    "name_of",
]
