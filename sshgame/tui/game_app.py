"""The app of a client with a session: which screen is up, and where the session's events go."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.screen import Screen

from sshgame.backend.core.errors import Refusal
from sshgame.backend.history.practice import Practice
from sshgame.backend.lobby.rooms import RatedRoom
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.backend.session.events import (
    Announcement,
    MatchBegan,
    NoticesArrived,
    ServiceChanged,
    SessionEnded,
    SessionEvent,
)
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.games import Phase
from sshgame.tui.drawing import ACCENT, BAD, Ink
from sshgame.tui.host import ClientScreen, ScreenFactory, TerminalCapabilities
from sshgame.tui.notice_display import show_arrivals, top_page, window_title
from sshgame.tui.screens.base import Page, SessionApp, SessionChanged, SessionPage
from sshgame.tui.screens.competitions import CompetitionScreen, CompetitionsScreen, open_competition
from sshgame.tui.screens.lobby import LobbyScreen
from sshgame.tui.screens.match import BoardsScreen, MatchScreen, PracticeScreen
from sshgame.tui.screens.meeting import ask_to_join
from sshgame.tui.themes import DEFAULT_PALETTE, PALETTES

GOODBYE = "Thanks for playing."


class GameApp(SessionApp):
    """At the bottom of its stack of screens is the lobby, a match, or the standings after one."""

    def __init__(
        self,
        channel: Channel,
        session: Session,
        refusal: Refusal | None = None,
        competition: str | None = None,
    ) -> None:
        """`refusal` says why the match that the player asked for is not shown. `competition` is
        the code of one whose page to open."""
        self._first_competition = competition
        self.session = session
        palette = PALETTES.get(session.player.preferences.theme, DEFAULT_PALETTE)
        super().__init__(
            channel, session.settings.limits, self._first_screen, palette, session.work
        )
        self._refusal = refusal
        self._saved_theme = session.player.preferences.theme
        self._call = ""
        self._way_back: list[Callable[[], Screen[Any] | None]] = []
        self._standings_after_match: str | None = None
        self.update_capabilities()

    def _first_screen(self) -> Page:
        """Someone who already has a seat never mounts the lobby."""
        handles = [*self.session.handles.values(), *self.session.watching.values()]
        return MatchScreen(handles[-1]) if handles else LobbyScreen()

    def on_mount(self) -> None:
        if isinstance(self._refusal, RatedRoom) and isinstance(self.screen, SessionPage):
            self.screen.call_later(ask_to_join, self.screen, self._refusal.room)
        elif self._refusal:
            self._say(str(self._refusal), BAD)
        if self._first_competition and not self._match:
            self.screen.call_later(self.open_competition, self._first_competition)
        if self.session.end_reason is not None:
            self.stop()
        self.session.notices.mark_delivered_later(self.session.notices.all)
        self._update_title()
        self.session.listen(partial(self.call, self._route))

    def leave(self) -> None:
        self.session.end(GOODBYE)

    def choose_capabilities(self) -> TerminalCapabilities:
        chosen, wanted = self.detected, self.session.player.preferences
        if wanted.colours != "auto":
            chosen = chosen._replace(depth=wanted.colours)
        if wanted.glyphs != "auto":
            chosen = chosen._replace(unicode=wanted.glyphs == "unicode", wide_symbols=False)
        return chosen

    def bell(self) -> None:
        if self.session.player.preferences.bell:
            super().bell()

    def notify_desktop(self, text: str) -> None:
        if self.session.player.preferences.notifications:
            self.send_notification(self.session.settings.name, text)

    def call_player(self, text: str) -> None:
        self._call = text
        self._update_title()
        self.notify_desktop(text)
        self.bell()

    def before_input(self) -> None:
        if self._call:
            self._call = ""
            self._update_title()

    def _update_title(self) -> None:
        self.set_window_title(window_title(self, self._call))

    def open_notice(self, notice: Notice) -> None:
        self.session.notices.mark_seen_later([notice])
        if notice.match_id:
            top_page(self).act(self.session.lobby.resume(notice.match_id))
        elif notice.kind is NoticeKind.COMPETITION:
            self.open_competition(notice.subject)

    @property
    def _match(self) -> MatchScreen | None:
        bottom = self.screen_stack[0]
        return bottom if isinstance(bottom, MatchScreen) else None

    def takes_alt_as_escape(self) -> bool:
        playing = self._match is not None and self._match.view.playing
        return super().takes_alt_as_escape() and not playing

    def show_match(self, handle: MatchHandle) -> None:
        self.show_alone(partial(MatchScreen, handle))

    def open_practice(self, practice: Practice) -> None:
        self.push_screen(PracticeScreen(practice))

    def open_competitions(self) -> None:
        self.push_screen(CompetitionsScreen())

    def open_competition(self, code: str) -> None:
        pages = (each for each in reversed(self.screen_stack) if isinstance(each, SessionPage))
        open_competition(next(pages), code)

    def return_to_competition(self, code: str) -> None:
        self._standings_after_match = code

    def show_alone(self, screen: ScreenFactory) -> None:
        if not isinstance(self.screen_stack[0], BoardsScreen):
            pages = (each for each in self.screen_stack if isinstance(each, Page))
            self._way_back = [reopen for page in pages if (reopen := page.reopener())]
        self._standings_after_match = None
        self.replace_screens(screen)

    def return_to_lobby(self, notice: str = "") -> None:
        way_back, self._way_back = self._way_back, []
        code, self._standings_after_match = self._standings_after_match, None
        if code:
            # The next match is seconds away, so a lobby under this page would be built for nothing.
            self.replace_screens(partial(CompetitionScreen, code))
        else:
            self.replace_screens(LobbyScreen)
            for reopen in way_back:
                if page := reopen():
                    self.push_screen(page)
        if notice:
            self._say(notice, ACCENT)

    def _say(self, text: str, ink: Ink) -> None:
        page = top_page(self)
        # The page may not be mounted yet.
        page.call_later(page.say, text, ink)
        self.hold_input()

    def _route(self, event: SessionEvent) -> None:
        if isinstance(event, SessionEnded):
            self.stop()
            return
        self.update_capabilities()
        self._follow_saved_theme()
        if isinstance(event, MatchBegan):
            self._begin(event.handle)
        elif isinstance(event, Announcement | ServiceChanged):
            self._say(event.text, ACCENT)
        elif isinstance(event, NoticesArrived):
            show_arrivals(self, event.notices)
        if self.session.live_match is None:
            self._call = ""
        self._update_title()
        for screen in self.screen_stack:
            screen.post_message(SessionChanged(event))
        self.hold_input()

    def _follow_saved_theme(self) -> None:
        """Only a change counts, so that a preview is left alone."""
        if (saved := self.session.player.preferences.theme) != self._saved_theme:
            self._saved_theme = saved
            self.theme = PALETTES.get(saved, DEFAULT_PALETTE).name

    def _begin(self, handle: MatchHandle) -> None:
        view, current = handle.view, self._match
        if handle.closed or (current and current.handle is handle):
            return
        if not view.takes_over_from(current.view if current else None):
            handle.leave()
            against = f" against {view.opponent.label}" if view.opponent else ""
            self._say(f"Another match{against} waits in the lobby.", ACCENT)
            return
        # In a rematch the conversation goes on where it was.
        rematch = current is not None and current.view.rematch_id == handle.id
        draft = current.chat_being_typed if current and rematch else None
        asked_for = self._was_asked_for()
        if draft is None and not asked_for:
            self.guard_input()
        self.show_alone(partial(MatchScreen, handle, chat_draft=draft))
        if view.game.phase is Phase.SETUP and view.opponent and not view.against_computer:
            if asked_for or view.config.clock.slow:
                self.bell()
            else:
                self.call_player(f"Your match against {view.opponent.label} has begun.")

    def _was_asked_for(self) -> bool:
        """Whether a match that begins now is the answer to the player's last key."""
        if self._match and self._match.view.playing:
            return False
        return isinstance(self.screen, ClientScreen) and self.screen.awaits_result
