"""The lobby's chat and news, with a line to type in."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.suggester import Suggester

from sshgame.backend.core.errors import Refusal
from sshgame.backend.notices.notice import Notice
from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import TalkLine
from sshgame.durations import MINUTE, tight_duration
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Span
from sshgame.tui.screens.base import Page, SessionPage
from sshgame.tui.widgets import KeyBar, StatusLine, TextField, TitleBar
from sshgame.tui.widgets.transcript import Entry, Transcript


def _age(seconds: float) -> str:
    return tight_duration(seconds, units=1) if seconds >= MINUTE else ""


def talk_entry(session: Session, line: TalkLine) -> Entry:
    """The mark after the age tells news from chat, in a column that nobody's words can reach."""
    talk = session.talk
    age = (f"{_age(talk.feed.now - line.at):>3} ", DIM)
    if not line.is_chat:
        return Entry([age, ("∙ ", DIM)], [(line.text, DIM)])
    own, mentioned = line.player_ids == (session.player.id,), talk.mentions_player(line)
    mark: Span = ("@ ", ACCENT) if mentioned else ("› ", DIM)
    speaker = (f"{line.speaker}: ", STRONG if own else GOOD)
    return Entry([age, mark], [speaker, (line.text, ACCENT if mentioned else TEXT)])


def _completed(session: Session, text: str) -> str:
    _, mark, typed = text.rpartition("@")
    return text + session.people.complete(typed) if mark else text


class _MentionSuggester(Suggester):
    def __init__(self, session: Session) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._session = session

    async def get_suggestion(self, value: str) -> str | None:
        completed = _completed(self._session, value)
        return None if completed == value else completed


class TalkScreen(SessionPage):
    """The field always has the keys, so no letter is a command."""

    TITLE = "Talk"
    AUTO_FOCUS = "TextField"
    BINDINGS = [
        Binding("enter", "send", "send", priority=True),
        Binding("tab", "complete", "finish @name", priority=True),
        Binding("up", "scroll_lines(-1)", "scroll", key_display="↑↓", priority=True),
        Binding("down", "scroll_lines(1)", show=False, priority=True),
        Binding("pageup", "scroll_pages(-1)", show=False, priority=True),
        Binding("pagedown", "scroll_pages(1)", show=False, priority=True),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, draft: str = "") -> None:
        super().__init__()
        self.sub_title = self.session.player.name
        self._feed = self.session.talk.feed
        self._lines: list[TalkLine] = []
        self._transcript = Transcript("Nothing has been said lately.").add_class("panel")
        self._transcript.can_focus = False
        limit = self.session.settings.limits.chat_length
        self._field = TextField(draft, limit=limit, placeholder=" Say something to the lobby")
        self._status = StatusLine()
        self._mentions_seen: tuple[Notice, ...] = ()

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield self._transcript
        yield self._field
        yield self._status
        yield KeyBar()

    def on_mount(self) -> None:
        self._feed.listen(self._feed_changed)
        # Names complete from those who are here.
        self.session.backend.roster.listen(self._ignore)
        self._catch_up()

    def on_unmount(self) -> None:
        self._feed.unlisten(self._feed_changed)
        self.session.backend.roster.unlisten(self._ignore)

    def _ignore(self) -> None:
        pass

    @property
    def awaits_result(self) -> bool:
        """No match is the answer to typing, so one that arrives must be guarded from the keys."""
        return False

    def reopener(self) -> Callable[[], Page]:
        return partial(TalkScreen, self._field.value)

    def on_session_changed(self) -> None:
        self._catch_up()

    def _feed_changed(self) -> None:
        self.client.call(self._catch_up)

    def _catch_up(self) -> None:
        session, talk = self.session, self.session.talk
        if (lines := talk.lines) != self._lines:
            self._lines = lines
            self._transcript.replace(len(lines), lambda at: talk_entry(session, lines[at]))
        self._status.show([(talk.objection or "", DIM)])
        if (mentions := session.notices.mentions) != self._mentions_seen:
            self._mentions_seen = mentions
            self.act(session.notices.mark_seen(mentions))

    def on_input_changed(self) -> None:
        # Each suggestion is a task, so none is sought in a line that names nobody.
        wanted = "@" in self._field.value
        if wanted != (self._field.suggester is not None):
            self._field.suggester = _MentionSuggester(self.session) if wanted else None

    def action_send(self) -> None:
        if text := self._field.value.strip():
            self._field.value = ""
            self.act(self._say(text), partial(self._said, text))

    async def _say(self, text: str) -> str | None:
        """Return why it was refused, if it was."""
        try:
            await self.session.talk.say(text)
        except Refusal as refusal:
            return str(refusal)
        return None

    def _said(self, text: str, refusal: str | None) -> None:
        if refusal:
            self.refuse(refusal)
            self._field.value = f"{text} {self._field.value}".strip()
            self._field.action_end()
        else:
            self._catch_up()
            self._transcript.scroll_end(animate=False)

    def action_complete(self) -> None:
        if self._field.cursor_at_end:
            self._field.value = _completed(self.session, self._field.value)
            self._field.action_end()

    def action_scroll_lines(self, rows: int) -> None:
        self._transcript.scroll_relative(y=rows, animate=False)

    def action_scroll_pages(self, pages: int) -> None:
        self.action_scroll_lines(pages * self._transcript.size.height)
