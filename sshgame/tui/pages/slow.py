"""A player's unfinished matches, and the seeks for slow ones."""

from functools import partial

from sshgame.backend import MatchConfig, Seek
from sshgame.tui.kit import DIM, TEXT, Item, Menu
from sshgame.tui.pages.base import BoardPage, ListPage
from sshgame.tui.pages.forms import TermsForm
from sshgame.tui.pages.meeting import friend_items, wait_for
from sshgame.tui.pages.notices import challenge_item, own_match_item, seek_item, short_terms
from sshgame.tui.pages.waiting import WaitingPage


class SlowPage(BoardPage, ListPage):
    heading = "Slow games"
    empty = "This server offers no slow games."
    verb = "open"

    def __init__(self, config: MatchConfig) -> None:
        super().__init__()
        self._config = config

    def _own_seek_item(self, seek: Seek, width: int) -> Item:
        whom = f"room {seek.code}" if seek.code else f"for {seek.challenged or 'anyone'}"
        label = [("Open ", DIM), (whom, TEXT)]
        detail = short_terms(seek.config, width - len(whom) - 6)
        return Item(label, lambda: self.open(WaitingPage(seek)), detail=detail)

    def _begin(self, config: MatchConfig) -> None:
        anyone = Item("Anyone", lambda: wait_for(self, self.session.lobby.seek(config)), "a")
        self.ask(Menu("Against whom?", [anyone, *friend_items(self, config)], f"{config}."))

    def items(self, width: int) -> list[Item]:
        session, width = self.session, width - 3
        items = [
            *(own_match_item(self, match, width) for match in session.matches),
            *(challenge_item(self, challenge, width) for challenge in session.challenges),
            *(self._own_seek_item(seek, width) for seek in session.seeks),
            *(seek_item(self, s, width) for s in session.lobby.open_seeks if s.config.clock.slow),
        ]
        if clocks := [clock for clock in session.backend.time_controls if clock.slow]:
            form = partial(TermsForm, self, "New slow game", self._config, self._begin, clocks)
            items.append(Item("New slow game", lambda: self.ask(form()), "n"))
        return items

    def status(self) -> str:
        if self.session.resume_code:
            return f"As a guest, you need this code to come back: {self.session.resume_code}"
        return "Days for each move, and several matches at once."
