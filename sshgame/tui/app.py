"""The app of a client with a session. It routes the session's news to its pages."""

from collections.abc import Callable
from functools import partial

from sshgame.backend import (
    Announcement,
    MatchBegan,
    MatchHandle,
    ServiceChanged,
    Session,
    SessionEnded,
    SessionEvent,
)
from sshgame.channel import Channel
from sshgame.games import Phase
from sshgame.tui.engine.look import Look, detect_look
from sshgame.tui.kit import ACCENT, Page
from sshgame.tui.match.page import MatchPage
from sshgame.tui.session_page import SessionPage, SessionShell

GOODBYE = "Thanks for playing."


class GameApp(SessionShell):
    def __init__(
        self, channel: Channel, session: Session, home: Callable[[], Page], refusal: str = ""
    ) -> None:
        super().__init__(channel, session.settings.limits, home)
        self.session = session
        self._refusal = refusal
        self._challenges = {challenge.id for challenge in session.challenges}
        self.look = self._preferred_look()
        # Someone who already has a seat should not see the lobby flash by.
        self.curtain = bool(session.handles or session.watching)

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def opened(self) -> None:
        if self._refusal:
            self.pages[-1].refuse(self._refusal)
        if self.session.end_reason is not None:
            self.stop()
        self.session.listen(partial(self.call, self._route))
        for handle in self.session.watching.values():
            self.push_screen(MatchPage(handle))
        self.curtain = False
        self.paint_soon()
        super().opened()

    def leave(self) -> None:
        self.session.end(GOODBYE)

    def _preferred_look(self) -> Look:
        found, wanted = detect_look(self.terminal), self.session.player.preferences
        return Look(
            found.depth if wanted.colours == "auto" else wanted.colours,
            found.ascii if wanted.glyphs == "auto" else wanted.glyphs == "ascii",
        )

    def bell(self) -> None:
        if self.session.player.preferences.bell:
            super().bell()

    def _route(self, news: SessionEvent) -> None:
        if isinstance(news, SessionEnded):
            self.stop()
            return
        self.set_look(self._preferred_look())
        if isinstance(news, MatchBegan):
            self._begin(news.handle)
        elif isinstance(news, Announcement | ServiceChanged):
            self.pages[-1].say(news.text, ACCENT)
        self._announce_challenges()
        for page in self.pages:
            if isinstance(page, SessionPage):
                page.news(news)
        self.top.redraw()

    def _announce_challenges(self) -> None:
        challenges = self.session.challenges
        for challenge in (each for each in challenges if each.id not in self._challenges):
            self.pages[-1].say(f"{challenge.seeker.label} challenges you: see the lobby.", ACCENT)
            self.bell()
        self._challenges = {challenge.id for challenge in challenges}

    def _begin(self, handle: MatchHandle) -> None:
        view = handle.view
        matches = [page for page in self.pages if isinstance(page, MatchPage)]
        if handle.closed or any(page.handle is handle for page in matches):
            return
        if any(page.playing and (view.config.clock.slow or page.pressing) for page in matches):
            handle.leave()
            self.pages[-1].say(f"A match has begun, and waits for you: {view.config}.", ACCENT)
            return
        if matches:
            matches[0].close()
        self.push_screen(MatchPage(handle))
        if view.game.phase is Phase.SETUP and not any(each.computer for each in view.players):
            self.bell()
