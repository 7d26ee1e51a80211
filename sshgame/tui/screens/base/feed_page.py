"""The base of pages that show what other players are doing."""

from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.tui.screens.base.page import SessionPage
from sshgame.tui.widgets import TitleBar


class FeedPage(SessionPage):
    """Follows the session and the lobby's feed, but only while it is the page on top."""

    def __init__(self) -> None:
        super().__init__()
        self.feed = self.session.backend.shared(LobbyFeed)
        self.follow(self.feed, self._feed_changed)
        self.sub_title = self.heading()

    def catch_up(self) -> None:
        """Show the session and the feed as they are now."""
        raise NotImplementedError

    def out_of_date(self) -> bool:
        """Whether a change in the feed shows on this page. It must touch no widget."""
        raise NotImplementedError

    def heading(self) -> str:
        """Return what the title bar shows at its right."""
        return self.session.player.name

    def on_screen_resume(self) -> None:
        self.follow_change()

    def on_session_changed(self) -> None:
        self.follow_change()

    def _feed_changed(self) -> None:
        if self.heading() != self.sub_title or self.out_of_date():
            self.client.call(self.follow_change)

    def follow_change(self) -> None:
        if self.client.screen_stack[-1:] != [self]:
            return
        if (heading := self.heading()) != self.sub_title:
            # An assignment would render the whole screen again.
            self.set_reactive(FeedPage.sub_title, heading)
            self.query_one(TitleBar).refresh()
        self.catch_up()
