"""The base of pages that list seeks and matches."""

from sshgame.tui.drawing import Line
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.widgets import TitleBar
from sshgame.tui.widgets.fitted_list import FittedList


class FeedPage(SessionPage):
    """Follows the session and the lobby's feed, but only while it is the page on top."""

    def __init__(self) -> None:
        super().__init__()
        self._feed = self.session.backend.lobby_feed
        self._following = False
        self.sub_title = self.heading()

    def update_rows(self) -> None:
        """Show the session and the feed as they are now."""
        raise NotImplementedError

    def heading(self) -> str:
        """Return what the title bar shows at its right."""
        return self.session.player.name

    def out_of_date(self) -> bool:
        """Whether a change in the feed shows on this page. It must touch no widget."""
        return True

    def on_screen_resume(self) -> None:
        if not self._following:
            self._following = True
            self._feed.listen(self._feed_changed)
        self._catch_up()

    def on_screen_suspend(self) -> None:
        self._stop_following()

    def on_unmount(self) -> None:
        self._stop_following()

    def on_session_changed(self) -> None:
        self.follow_change()

    def _stop_following(self) -> None:
        if self._following:
            self._following = False
            self._feed.unlisten(self._feed_changed)

    def _feed_changed(self) -> None:
        if self.out_of_date():
            self.client.call(self.follow_change)

    def _marked_label(self) -> Line | None:
        return self.focused.marked_label if isinstance(self.focused, FittedList) else None

    def follow_change(self) -> None:
        marked = self._marked_label()
        self._catch_up()
        # An Enter that is on its way was meant for the row that has gone.
        if marked and marked != self._marked_label() and not self.awaits_result:
            self.client.guard_input()

    def _catch_up(self) -> None:
        if self.client.screen_stack[-1:] == [self]:
            self._update_heading()
            self.update_rows()
            self.client.hold_input()

    def _update_heading(self) -> None:
        if (heading := self.heading()) != self.sub_title:
            # An assignment would render the whole screen again.
            self.set_reactive(FeedPage.sub_title, heading)
            self.query_one(TitleBar).redraw()
