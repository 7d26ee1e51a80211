"""The highest ratings in each game: of people, or of bots."""

from functools import partial

from textual.binding import Binding

from sshgame.ai import LEVEL_NOTES
from sshgame.backend.history.leaderboard import LeaderboardRow
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT
from sshgame.tui.screens.base import BACK
from sshgame.tui.screens.forms import NamePrompt
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.history.profile import UNSETTLED, ProfileScreen, open_profile
from sshgame.tui.screens.history.table import NEXT_TAB, PREVIOUS_TAB, Cell, Column, TablePage
from sshgame.tui.widgets import StatusLine
from sshgame.tui.widgets.players import who

PLACES = 50
_MEDALS = 3
_UNRANKED = "Nobody is ranked yet. One rated match puts you here."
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
        Binding("b", "show_bots", "bots", tooltip="The bots' leaderboard"),
        Binding("b", "show_people", "people", tooltip="The people's leaderboard"),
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
        self._bots = False

    def load_tab(self) -> None:
        game = self._game_names[self.tab]
        reading = self.session.history.leaderboard(game, PLACES, bots=self._bots)
        self.act(reading, partial(self._show, (self.tab, self._bots)))

    def _show(self, asked_for: tuple[int, bool], leaders: list[LeaderboardRow]) -> None:
        if asked_for != (self.tab, self._bots):
            return
        self._leaders = leaders
        self.title = "Best bots" if self._bots else self.TITLE
        self.show_rows(_COLUMNS, [self._cells(leader) for leader in leaders], _UNRANKED)
        note = ""
        if any(leader.player.provisional for leader in leaders):
            note = UNSETTLED
        elif self._bots:
            note = "The computer's levels are fixed marks."
        self.query_one(StatusLine).show([(note, DIM)])

    def _cells(self, leader: LeaderboardRow) -> list[Cell]:
        player, place = leader.player, leader.place
        # A settled rating's digits stay in line with those that a question mark follows.
        rating = player.rating_text if player.provisional else f"{player.rating} "
        if place is None:
            return ["", [(player.label, DIM)], "", [(rating, DIM)]]
        name: Cell = partial(who, player, rating=False)
        if player.player_id == self.session.player.id:
            name = [(player.label, GOOD), (" (you)", DIM)]
        return [
            [(str(place), ACCENT if place <= _MEDALS else DIM)],
            name,
            [(str(leader.matches), DIM)],
            [(rating, TEXT if player.provisional else STRONG)],
        ]

    def on_data_table_row_selected(self) -> None:
        if self._leaders:
            player = self._leaders[self.table.cursor_row].player
            if player.computer:
                self.say(LEVEL_NOTES[player.computer])
            else:
                open_profile(self, player.name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("show_bots", "show_people"):
            return self._bots == (action == "show_people")
        return super().check_action(action, parameters)

    def action_show_bots(self) -> None:
        self._bots = True
        self.load_tab()

    def action_show_people(self) -> None:
        self._bots = False
        self.load_tab()

    def action_find(self) -> None:
        client = self.client
        prompt = NamePrompt(
            "Find a player",
            "Their name:",
            self.session.history.profile,
            lambda profile: client.push_screen(ProfileScreen(profile)),
        )
        client.push_screen(prompt)

    def action_help(self) -> None:
        open_help(self, self._game_names[self.tab])
