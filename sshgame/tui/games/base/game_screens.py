"""All that a game gives the full screen."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sshgame.tui.drawing import BAD, GOOD, Ink, Line
from sshgame.tui.games.base.panel import GamePanel, PanelOwner
from sshgame.tui.games.base.replay import GameReplay
from sshgame.tui.games.base.study import Study


@dataclass(frozen=True, kw_only=True)
class GameScreens:
    """Raises TypeError if a panel or the replay leaves an abstract method unwritten."""

    setup_panel: Callable[[PanelOwner], GamePanel[Any]]
    play_panel: Callable[[PanelOwner], GamePanel[Any]]
    log_line: Callable[[Any, int], Line]
    """From one of the game's events, and the viewer's side, a few words for the list of moves."""
    replay: Callable[[Study[Any, Any]], GameReplay[Any, Any]]
    side_inks: tuple[Ink, Ink] | None = None
    """By seat, for a game whose sides have colours. Otherwise the viewer's side is GOOD."""

    def side_ink(self, seat: int, near: int) -> Ink:
        return self.side_inks[seat] if self.side_inks else GOOD if seat == near else BAD

    def __post_init__(self) -> None:
        # A widget has a metaclass of its own and cannot be an ABC, so Python does not check this.
        for part in (self.setup_panel, self.play_panel, self.replay):
            if inspect.isclass(part):
                members = inspect.getmembers_static(part, _is_abstract)
                if missing := [name for name, _ in members]:
                    raise TypeError(f"{part.__name__} lacks {', '.join(missing)}.")


def _is_abstract(member: object) -> bool:
    return getattr(member, "__isabstractmethod__", False)
