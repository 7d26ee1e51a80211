"""All that a game gives the full screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sshgame.tui.drawing import Line
from sshgame.tui.games.base.panel import GamePanel, PanelOwner
from sshgame.tui.games.base.replay import GameReplay
from sshgame.tui.games.base.study import Study


@dataclass(frozen=True, kw_only=True)
class GameScreens:
    setup_panel: Callable[[PanelOwner], GamePanel[Any]]
    play_panel: Callable[[PanelOwner], GamePanel[Any]]
    log_line: Callable[[Any, int], Line]
    """From one of the game's events, and the viewer's side, a few words for the list of moves."""
    replay: Callable[[Study[Any, Any]], GameReplay[Any, Any]]
