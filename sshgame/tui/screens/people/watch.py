"""The public matches being played now."""

from functools import partial

from textual.binding import Binding

from sshgame.backend.match.model.summary import MatchSummary
from sshgame.tui.drawing import DIM
from sshgame.tui.screens.base import Prompt
from sshgame.tui.screens.play.rows import watch_match
from sshgame.tui.screens.tabs import TablePane, lobby_tab
from sshgame.tui.widgets import Cell, Column
from sshgame.tui.widgets.players import versus

_NONE = "No public match is on.\nPress c to watch one by its code."
_COLUMNS = (
    Column("Players", stretches=True),
    Column("Game", drop_order=1),
    Column("Rules", drop_order=3),
    Column("Clock", drop_order=2),
)


def _cells(match: MatchSummary) -> list[Cell]:
    config = match.config
    rules = config.variant.removeprefix(config.game.title).strip(" ()")
    players = partial(versus, match.players)
    return [players, config.game.title, [(rules, DIM)], [(config.clock.label, DIM)]]


@lobby_tab
class WatchPane(TablePane):
    PAGE, TITLE, ORDER, KEY = "People", "Watch", 3, "w"
    SUMMARY = "Matches to watch"
    BINDINGS = [
        Binding("enter", "choose", "watch", tooltip="Watch this match", priority=True),
        Binding("c", "by_code", "by code", tooltip="Watch a private match, by its room's code"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._matches: list[MatchSummary] = []

    def out_of_date(self) -> bool:
        return self.session.lobby.live_matches != self._matches

    def catch_up(self) -> None:
        self._matches = matches = self.session.lobby.live_matches
        ids = [match.id for match in matches]
        self.table.show(_COLUMNS, [_cells(match) for match in matches], keys=ids, empty=_NONE)
        self.show_hint("You see only what both players know.")
        self.refresh_bindings()

    def choose_row(self, index: int) -> None:
        watch_match(self.page, self._matches[index].id)

    def action_by_code(self) -> None:
        lobby, show = self.session.lobby, self.page.session_app.show_match
        self.app.push_screen(
            Prompt(
                "Watch a room",
                "The room's code:",
                lambda code: lobby.watch(code=code),
                show,
                limit=40,
            )
        )
