"""The public matches being played now."""

from sshgame.tui.kit import Hints, Item, Prompt
from sshgame.tui.pages.base import BoardPage, ListPage
from sshgame.tui.pages.notices import live_match_item, watch


class WatchPage(BoardPage, ListPage):
    heading = "Watch a match"
    empty = "No public match is being played just now. Press c to watch a private one by its code."
    verb = "watch"

    def items(self, width: int) -> list[Item]:
        return [live_match_item(self, match, width) for match in self.session.lobby.live_matches]

    def status(self) -> str:
        return "You see only what both players know."

    def press(self, key: str) -> None:
        if key in ("c", "C"):
            self.ask(Prompt("Watch a room", self._watch_room, limit=40, text="The room's code:"))
        else:
            super().press(key)

    def _watch_room(self, code: str) -> None:
        if code:
            watch(self, code=code)

    def more_hints(self) -> Hints:
        return [("c", "by code")]
