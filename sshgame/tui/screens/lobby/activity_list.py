"""The lobby's list of challenges, matches that need the player, seeks and matches to watch."""

from collections.abc import Iterator
from itertools import islice

from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.meeting import rows
from sshgame.tui.widgets import Item
from sshgame.tui.widgets.fitted_list import FittedList

_NOBODY = "Nobody is waiting yet.\nPress Enter to be first, and play\nthe computer until they come."
_NOBODY_ROWS = 3


class ActivityList(FittedList):
    """Holds only the rows that fit, the most pressing first."""

    BORDER_TITLE = "In harbour"

    def __init__(self, page: SessionPage) -> None:
        super().__init__(self._fitting_items, _NOBODY)
        self._page = page
        self._room = 0
        self._shown_from_feed: object = None

    def allow_focus(self) -> bool:
        return bool(self.items)

    def _all_items(self, width: int) -> Iterator[Item]:
        page, session = self._page, self._page.session
        for challenge in session.challenges:
            yield rows.challenge_item(page, challenge, width)
        for match in session.matches:
            if match.your_move or not match.config.clock.slow:
                yield rows.own_match_item(page, match, width)
        for seek in session.lobby.open_seeks:
            yield rows.seek_item(page, seek, width)
        for match in session.lobby.live_matches:
            if all(player.player_id != session.player.id for player in match.players):
                yield rows.live_match_item(page, match, width, "Watch ")

    def _fitting_items(self, width: int) -> list[Item]:
        self._room = self.size.height
        self._shown_from_feed = self._from_feed()
        self.empty = f"\n{_NOBODY}" if self._room > _NOBODY_ROWS else _NOBODY
        return rows.numbered(islice(self._all_items(width - rows.KEY_COLUMN), self._room))

    def _from_feed(self) -> object:
        """On a busy server matches begin all the time, and that repaints no lobby."""
        lobby = self._page.session.lobby
        seeks, matches = lobby.open_seeks[: self._room], lobby.live_matches
        if len(seeks) == self._room or len(matches) > self._room:
            return [seek.id for seek in seeks], None
        return [seek.id for seek in seeks], [match.id for match in matches]

    def out_of_date(self) -> bool:
        """Whether the feed has changed in a way that is worth showing."""
        return self._from_feed() != self._shown_from_feed
