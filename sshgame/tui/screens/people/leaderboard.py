"""The highest ratings in each game: of people, or of bots."""

from functools import partial
from math import ceil

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from sshgame.ai import LEVEL_NOTES
from sshgame.backend.history.leaderboard import LeaderboardRow
from sshgame.tui.drawing import ACCENT, DIM, GOOD, LINE, STRONG, TEXT
from sshgame.tui.screens.play import NamePrompt, chosen_config
from sshgame.tui.screens.tabs import TablePane, choices_title, lobby_tab
from sshgame.tui.screens.you.profile import UNSETTLED, PlayerPage, open_profile
from sshgame.tui.widgets import Cell, Column
from sshgame.tui.widgets.players import who

PLACES = 50
_MEDALS = 3
_BAR_WIDTH = 20
_UNRANKED = "Nobody is ranked yet.\nOne rated match puts you here."
_COLUMNS = (
    Column("#", "right"),
    Column("Player", stretches=True),
    Column("", drop_order=2),
    Column("Matches", "right", drop_order=1),
    Column("Rating", "right"),
)


@lobby_tab
class LeaderboardPane(TablePane):
    PAGE, TITLE, ORDER, KEY = "People", "Leaderboard", 4, "b"
    SUMMARY = "The highest ratings"
    BINDINGS = [
        Binding("enter", "choose", "profile", tooltip="The player's profile", priority=True),
        Binding("g", "next_game", "game", tooltip="The next game's leaderboard"),
        Binding("b", "show_bots(True)", "bots", tooltip="The bots' leaderboard"),
        Binding("b", "show_bots(False)", "people", tooltip="The people's leaderboard"),
        Binding("f", "find", "find", tooltip="Find a player by name"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._leaders: list[LeaderboardRow] = []
        self._bots = False

    def compose(self) -> ComposeResult:
        games, chosen = self.session.backend.games, chosen_config(self.page).game
        self._game_index = games.index(chosen) if chosen in games else 0
        yield self.table

    @work(exclusive=True)
    async def catch_up(self) -> None:
        games = self.session.backend.games
        game = games[self._game_index].name
        self._leaders = await self.session.history.leaderboard(game, PLACES, bots=self._bots)
        self.table.border_title = choices_title([each.title for each in games], self._game_index)
        self.table.border_subtitle = "Bots" if self._bots else None
        self.table.show(
            _COLUMNS,
            [self._cells(leader) for leader in self._leaders],
            keys=[
                (game, leader.player.player_id, leader.player.computer) for leader in self._leaders
            ],
            empty=_UNRANKED,
        )
        if any(leader.player.provisional for leader in self._leaders):
            self.show_hint(UNSETTLED)
        else:
            self.show_hint("The computer's levels are fixed marks." if self._bots else "")
        self.refresh_bindings()

    def _bar(self, rating: int) -> str:
        """From the lowest rating on the list to the highest."""
        ratings = [each.player.rating or 0 for each in self._leaders]
        share = (rating - min(ratings) + 1) / (max(ratings) - min(ratings) + 1)
        return "━" * ceil(share * _BAR_WIDTH)

    def _cells(self, leader: LeaderboardRow) -> list[Cell]:
        player, place = leader.player, leader.place
        # A settled rating's digits stay in line with those that a question mark follows.
        rating = player.rating_text if player.provisional else f"{player.rating} "
        bar = [(self._bar(player.rating or 0), LINE if place is None else GOOD)]
        if place is None:
            return ["", [(player.label, DIM)], bar, "", [(rating, DIM)]]
        name: Cell = partial(who, player, rating=False)
        if player.player_id == self.session.player.id:
            name = [(player.label, GOOD), (" (you)", DIM)]
        return [
            [(f"★ {place}", ACCENT) if place <= _MEDALS else (str(place), DIM)],
            name,
            bar,
            [(str(leader.matches), DIM)],
            [(rating, TEXT if player.provisional else STRONG)],
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "show_bots":
            return parameters != (self._bots,)
        return super().check_action(action, parameters)

    def choose_row(self, index: int) -> None:
        player = self._leaders[index].player
        if player.computer:
            self.notify(LEVEL_NOTES[player.computer])
        else:
            open_profile(self.page, player.name)

    def action_next_game(self) -> None:
        self.action_pick((self._game_index + 1) % len(self.session.backend.games))

    def action_pick(self, index: int) -> None:
        self._game_index = index
        self.table.move_cursor(row=0)
        self.catch_up()

    def action_show_bots(self, bots: bool) -> None:
        self._bots = bots
        self.action_pick(self._game_index)

    def action_find(self) -> None:
        app, read = self.app, self.session.history.profile
        prompt = NamePrompt(
            "Find a player", "Their name:", read, lambda found: app.push_screen(PlayerPage(found))
        )
        app.push_screen(prompt)
