"""A player's unfinished matches, and the seeks for slow ones."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding

from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.tui.drawing import DIM, TEXT
from sshgame.tui.screens.play import Against, WaitingScreen, chosen_config, open_match_form, rows
from sshgame.tui.screens.tabs import Pane, lobby_tab
from sshgame.tui.widgets import Item


@lobby_tab
class MatchesPane(Pane):
    PAGE, TITLE, ORDER, KEY = "You", "Matches", 2, "s"
    SUMMARY = "Slow and unfinished games"
    BINDINGS = [
        Binding("n", "new", "new slow game", tooltip="Start a slow game"),
    ]

    def __init__(self) -> None:
        super().__init__()
        empty = "You have no unfinished match.\nThis server offers no slow games."
        self._list = rows.LiveList(self._rows, empty)
        self._seeks_shown: list[Seek] = []

    def compose(self) -> ComposeResult:
        yield self._list

    def _slow_clocks(self) -> list[TimeControl]:
        return [clock for clock in self.session.backend.time_controls if clock.slow]

    def _slow_seeks(self) -> list[Seek]:
        return [seek for seek in self.session.lobby.open_seeks if seek.config.clock.slow]

    def _own_seek_item(self, seek: Seek, width: int) -> Item:
        whom = f"room {seek.code}" if seek.code else f"for {seek.challenged or 'anyone'}"
        label = [("Open ", DIM), (whom, TEXT)]
        detail = rows.short_terms(seek.config, width - len(whom) - 6)
        return Item(label, lambda: self.app.push_screen(WaitingScreen(seek)), detail=detail)

    def _rows(self, width: int) -> rows.Rows:
        session, page = self.session, self.page
        self._seeks_shown = self._slow_seeks()
        found: rows.Rows = {
            **{each.id: rows.own_match_item(page, each, width) for each in session.matches},
            **{each.id: rows.challenge_item(page, each, width) for each in session.challenges},
            **{each.id: self._own_seek_item(each, width) for each in session.seeks},
            **{each.id: rows.seek_item(page, each, width) for each in self._seeks_shown},
        }
        if self._slow_clocks():
            found["new"] = Item("New slow game", self.action_new, "n")
        return found

    def out_of_date(self) -> bool:
        return self._slow_seeks() != self._seeks_shown

    def catch_up(self) -> None:
        self._list.refill()
        if code := self.session.resume_code:
            self.show_hint(f"As a guest, you need this code to come back: {code}")
        elif self._slow_clocks():
            self.show_hint("A slow game has days for each move.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "new" or bool(self._slow_clocks())

    def action_new(self) -> None:
        config = replace(chosen_config(self.page), clock=self._slow_clocks()[0])
        open_match_form(self.page, Against.ANYONE, config)
