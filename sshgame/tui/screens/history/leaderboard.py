"""The highest ratings in each game."""

from functools import partial

from textual.binding import Binding

from sshgame.backend import LeaderboardRow
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT
from sshgame.tui.screens.base import BACK, Prompt
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.history.profile import ProfileScreen, open_profile
from sshgame.tui.screens.history.table import NEXT_TAB, PREVIOUS_TAB, Cell, Column, TablePage

PLACES = 50
_MEDALS = 3
_UNRANKED = "Nobody is ranked yet. Play quick matches until your rating settles."
_COLUMNS = (
    Column("#", "right"),
    Column("Player", stretches=True),
    Column("Matches", "right", drop_order=1),
    Column("Rating", "right"),
)


class LeaderboardScreen(TablePage):
    TITLE = "Best players"
    BINDINGS = [
        Binding("enter", "select", "profile", tooltip="The player's profile"),
        Binding("f", "find", "find", tooltip="Find a player by name"),
        NEXT_TAB,
        PREVIOUS_TAB,
        HELP,
        BACK,
    ]

    def __init__(self, game_name: str | None = None) -> None:
        """It opens on this game, or else on the first."""
        super().__init__()
        games = self.session.backend.games
        self._game_names = [game.name for game in games]
        self.tabs = [game.title for game in games]
        if game_name in self._game_names:
            self.tab = self._game_names.index(game_name)
        self._leaders: list[LeaderboardRow] = []

    def load_tab(self) -> None:
        reading = self.session.history.leaderboard(self._game_names[self.tab], PLACES)
        self.act(reading, partial(self._show, self.tab))

    def _show(self, tab: int, leaders: list[LeaderboardRow]) -> None:
        if tab == self.tab:
            self._leaders = leaders
            rows = [self._cells(place, leader) for place, leader in enumerate(leaders, 1)]
            self.show_rows(_COLUMNS, rows, _UNRANKED)

    def _cells(self, place: int, leader: LeaderboardRow) -> list[Cell]:
        name = [(leader.name, TEXT)]
        if leader.name == self.session.player.name:
            name = [(leader.name, GOOD), (" (you)", DIM)]
        return [
            [(str(place), ACCENT if place <= _MEDALS else DIM)],
            name,
            [(str(leader.matches), DIM)],
            [(str(leader.rating), STRONG)],
        ]

    def on_data_table_row_selected(self) -> None:
        if self._leaders:
            open_profile(self, self._leaders[self.table.cursor_row].name)

    def action_find(self) -> None:
        client = self.client
        prompt = Prompt(
            "Find a player",
            "Their name:",
            self.session.history.profile,
            lambda profile: client.push_screen(ProfileScreen(profile)),
        )
        client.push_screen(prompt)

    def action_help(self) -> None:
        open_help(self, self._game_names[self.tab])
