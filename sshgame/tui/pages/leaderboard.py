"""The highest ratings in each game."""

from functools import partial

from sshgame.backend import LeaderboardRow
from sshgame.tui.kit import ACCENT, DIM, GOOD, STRONG, TEXT, Hints, Item
from sshgame.tui.pages.base import ListPage
from sshgame.tui.pages.meeting import ask_until_accepted
from sshgame.tui.pages.profile import open_profile, show_profile

PLACES = 50


class LeaderboardPage(ListPage):
    heading = "Best players"
    verb = "profile"
    widest = 60

    def __init__(self, tab: int = 0) -> None:
        super().__init__()
        self._games = self.session.backend.games
        self.tabs, self.tab = [game.title for game in self._games], tab
        self._leaders: dict[int, list[LeaderboardRow]] = {}

    def entered(self) -> None:
        reading = self.session.history.leaderboard(self._games[self.tab].name, PLACES)
        self.act(reading, partial(self._leaders.__setitem__, self.tab))

    def items(self, width: int) -> list[Item]:
        unranked = "Nobody is ranked yet. Play quick matches until your rating settles."
        self.empty = unranked if self.tab in self._leaders else ""
        items = []
        for place, (name, rating, matches) in enumerate(self._leaders.get(self.tab, ()), 1):
            own = name == self.session.player.name
            label = [(f"{place:2}  ", ACCENT if place <= 3 else DIM), (name, GOOD if own else TEXT)]
            played = f"{matches:5} matches   " if width > 44 else ""
            detail = [("you  " * own, GOOD), (played, DIM), (str(rating), STRONG)]
            items.append(Item(label, partial(open_profile, self, name), detail=detail))
        return items

    def press(self, key: str) -> None:
        if key in ("f", "F"):
            ask_until_accepted(self, "Find a player", "Their name:", partial(show_profile, self))
        else:
            super().press(key)

    def more_hints(self) -> Hints:
        return [("f", "find")]
