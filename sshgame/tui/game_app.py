"""The app of a client with a session: which screen is up, and where the session's events go."""

from collections.abc import Sequence
from functools import partial

from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.hooks import import_all
from sshgame.backend.history.practice import Practice
from sshgame.backend.lobby.rooms import RatedRoom
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.config import MatchConfig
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
from sshgame.tui.drawing import fit
from sshgame.tui.host import ClientApp, ClientScreen, ScreenFactory, TerminalCapabilities
from sshgame.tui.screens.base import Page, SessionChanged, SessionPage
from sshgame.tui.screens.competitions import CompetitionScreen, open_competition
from sshgame.tui.screens.lobby import LobbyScreen
from sshgame.tui.screens.match import BoardsScreen, MatchScreen, PracticeScreen, match_screen
from sshgame.tui.screens.play import MatchForm, WaitingScreen, ask_to_join
from sshgame.tui.screens.puzzle import DailyScreen, PuzzleScreen
from sshgame.tui.screens.review import ReplayScreen, load_study
from sshgame.tui.themes import DEFAULT_PALETTE, PALETTES

import_all("sshgame.tui.screens")

GOODBYE = "Thanks for playing."


class GameApp(ClientApp):
    """At the bottom of its stack of screens is the lobby, a match, or the standings after one."""

    def __init__(
        self,
        channel: Channel,
        session: Session,
        refusal: Refusal | None = None,
        competition: str | None = None,
        replay: tuple[str, int] | None = None,
        puzzle: bool = False,
    ) -> None:
        """`refusal` says why the match that the player asked for is not shown. The rest say
        what to open over the lobby."""
        self._first_replay, self._opens_puzzle = replay, puzzle
        self._first_competition = competition
        self.session = session
        palette = PALETTES.get(session.player.preferences.theme, DEFAULT_PALETTE)
        super().__init__(
            channel, session.settings.limits, self._first_screen, session.work, palette
        )
        self._refusal = refusal
        self.back_from_match = False
        self._saved_theme = session.player.preferences.theme
        self._call = ""
        self.picked_config: MatchConfig | None = None
        self.output.plain_command = session.own_way("plain")
        self._standings_after_match: str | None = None
        self.update_capabilities()

    def _first_screen(self) -> Page:
        """Someone who already has a seat never mounts the lobby."""
        handles = [*self.session.handles.values(), *self.session.watching.values()]
        return match_screen(handles[-1]) if handles else LobbyScreen()

    def on_mount(self) -> None:
        if isinstance(self._refusal, RatedRoom) and isinstance(self.screen, SessionPage):
            self.screen.call_later(ask_to_join, self.screen, self._refusal.room)
        elif self._refusal:
            self.notify(str(self._refusal), severity="error")
        rooms = [s for s in self.session.seeks if s.code and s.session_id == self.session.id]
        if rooms and not self._match:
            self.screen.call_later(self._wait_in, rooms[0])
        if self._first_competition and not self._match:
            self.screen.call_later(self.open_competition, self._first_competition)
        if self._first_replay:
            self.screen.call_later(
                self.screen.run_worker, partial(self.open_replay, *self._first_replay)
            )
        if self._opens_puzzle:
            self.screen.call_later(self._open_puzzle)
        if self.session.end_reason is not None:
            self.stop()
        self.session.notices.mark_delivered_later(self.session.notices.all)
        self._update_title()
        self.session.listen(partial(self.call, self._route))

    def _wait_in(self, room: Seek) -> None:
        # A friend may have come since.
        if any(seek.id == room.id for seek in self.session.seeks):
            self.push_screen(WaitingScreen(room))

    async def open_replay(self, match_id: str, turn: int = 0) -> None:
        self.push_screen(ReplayScreen(await load_study(self.session, match_id), turn))

    def _open_puzzle(self) -> None:
        self.push_screen(DailyScreen())
        self.push_screen(PuzzleScreen(None))

    def leave(self) -> None:
        self.session.end(GOODBYE)

    def choose_capabilities(self) -> TerminalCapabilities:
        chosen, wanted = self.output.detected, self.session.player.preferences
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
            self.output.window.notification = self.session.settings.name, text
            self.frames.paint_soon()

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
        """What a live match wants comes before the notices."""
        session, call, title = self.session, self._call, ""
        waiting = session.notices.all
        if session.player.preferences.title and (call or waiting):
            text = (call or waiting[-1].text).removesuffix(".")
            title = f"({len(waiting) + bool(call)}) {text} - {session.settings.name}"
        if title != self.output.window.title:
            self.output.window.title = title
            self.frames.paint_soon()

    def _show_arrivals(self, arrived: Sequence[Notice]) -> None:
        """They take the page's status line until the next key, and that key does its own job."""
        notices, page = self.session.notices, self._top_page
        notices.mark_delivered_later(arrived)
        if isinstance(page, WaitingScreen):
            # That page is about to close, and says why.
            declined = (each for each in arrived if each.kind is NoticeKind.DECLINED)
            notices.mark_seen_later([n for n in declined if n.subject == str(page.seek.id)])
        self.notify_desktop(_summary(arrived))
        match_id = page.view.id if isinstance(page, MatchScreen) else None
        if elsewhere := [notice for notice in arrived if not notice.is_shown_by(match_id)]:
            text = _summary(elsewhere)
            # In a match, a second row could cover the boards.
            self._announce(fit(text, self.size.width - 2) if match_id else text)
            self.bell()

    def _announce(self, text: str) -> None:
        # It goes after whatever the page has yet to hear, so that it has the last word.
        page = self.screen if isinstance(self.screen, MatchForm) else self._top_page
        page.call_later(page.notify, text, severity="warning")

    @property
    def _top_page(self) -> Page:
        return next(each for each in reversed(self.screen_stack) if isinstance(each, Page))

    @property
    def _match(self) -> MatchScreen | None:
        bottom = self.screen_stack[0]
        return bottom if isinstance(bottom, MatchScreen) else None

    def takes_alt_as_escape(self) -> bool:
        playing = self._match is not None and self._match.view.playing
        return super().takes_alt_as_escape() and not playing

    def show_match(self, handle: MatchHandle) -> None:
        self.show_alone(partial(match_screen, handle))

    def open_practice(self, practice: Practice) -> None:
        self.push_screen(PracticeScreen(practice))

    def open_competition(self, code: str) -> None:
        pages = (each for each in reversed(self.screen_stack) if isinstance(each, SessionPage))
        open_competition(next(pages), code)

    def return_to_competition(self, code: str) -> None:
        self._standings_after_match = code

    def show_alone(self, screen: ScreenFactory) -> None:
        self._standings_after_match = None
        self._top_page.call_later(self._top_page.clear_notice)
        # A theme that was only being tried stays behind.
        self.theme = PALETTES.get(self._saved_theme, DEFAULT_PALETTE).name
        self.stacks.replace(screen, keep=not isinstance(self.screen_stack[0], BoardsScreen))

    def return_to_lobby(self, notice: str = "") -> None:
        self.back_from_match = self._match is not None
        code, self._standings_after_match = self._standings_after_match, None
        if not self.stacks.restore():
            # The next match is seconds away, so a lobby under the standings would go unseen.
            self.stacks.replace(partial(CompetitionScreen, code) if code else LobbyScreen)
        elif code and not (isinstance(self.screen, CompetitionScreen) and self.screen.code == code):
            self.push_screen(CompetitionScreen(code))
        if notice:
            self._announce(notice)

    def _route(self, event: SessionEvent) -> None:
        if isinstance(event, SessionEnded):
            self.stop()
            return
        self.update_capabilities()
        self._follow_saved_theme()
        if isinstance(event, MatchBegan):
            self._begin(event.handle)
        elif isinstance(event, Announcement | ServiceChanged):
            self._announce(event.text)
        elif isinstance(event, NoticesArrived):
            self._show_arrivals(event.notices)
        if self.session.live_match is None:
            self._call = ""
        self._update_title()
        for screen in self.screen_stack:
            screen.post_message(SessionChanged(event))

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
            self._announce(f"Another match{against} waits in the lobby.")
            return
        # In a rematch the conversation goes on where it was.
        rematch = current is not None and current.view.rematch_id == handle.id
        draft = current.chat_being_typed if current and rematch else None
        asked_for = self._was_asked_for()
        if draft is None and not asked_for:
            self.guard_input()
        self.show_alone(partial(match_screen, handle, chat_draft=draft))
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


def _summary(notices: Sequence[Notice]) -> str:
    more = f" And {len(notices) - 1} more." if len(notices) > 1 else ""
    return notices[-1].text + more
