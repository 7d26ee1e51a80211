"""Telling a player of their notices: on the page, in the window's title, and on the desktop."""

from collections.abc import Sequence

from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.tui.drawing import ACCENT, fit
from sshgame.tui.screens.base import Page, SessionApp
from sshgame.tui.screens.match import MatchScreen
from sshgame.tui.screens.meeting.waiting import WaitingScreen


def top_page(app: SessionApp) -> Page:
    return next(each for each in reversed(app.screen_stack) if isinstance(each, Page))


def show_arrivals(app: SessionApp, arrived: Sequence[Notice]) -> None:
    """It takes the page's line for messages until the next key, and that key does its own job."""
    app.session.notices.mark_delivered_later(arrived)
    page = top_page(app)
    if isinstance(page, WaitingScreen):
        # That page is about to close, and says why.
        answers = [each for each in arrived if _answers(each, page)]
        app.session.notices.mark_seen_later(answers)
    app.notify_desktop(_summary(arrived))
    match_id = page.view.id if isinstance(page, MatchScreen) else None
    elsewhere = [notice for notice in arrived if not notice.is_shown_by(match_id)]
    if not elsewhere:
        return
    text = _summary(elsewhere)
    if isinstance(page, MatchScreen):
        # A second row could cover the boards.
        text = fit(text, app.size.width - 2)
    page.call_later(page.say, text, ACCENT)
    app.bell()


def window_title(app: SessionApp, call: str) -> str:
    """Return "" if nothing waits. `call` is what a live match wants, which comes first."""
    session = app.session
    waiting = session.notices.all
    if not (session.player.preferences.title and (call or waiting)):
        return ""
    count = len(waiting) + bool(call)
    return f"({count}) {(call or waiting[-1].text).removesuffix('.')} - {session.settings.name}"


def _answers(notice: Notice, page: WaitingScreen) -> bool:
    return notice.kind is NoticeKind.DECLINED and notice.subject == str(page.seek.id)


def _summary(notices: Sequence[Notice]) -> str:
    more = f" And {len(notices) - 1} more." if len(notices) > 1 else ""
    return notices[-1].text + more
