"""Chat and news with a line to type in, and the lobby's tab of them."""

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.suggester import Suggester

from sshgame.backend.core.errors import Refusal
from sshgame.backend.notices.notice import Notice
from sshgame.backend.people.people import People
from sshgame.backend.session.session import Session
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.talk import Talk
from sshgame.durations import MINUTE, tight_duration
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Span
from sshgame.tui.screens.tabs import Pane, lobby_tab
from sshgame.tui.widgets import TextField
from sshgame.tui.widgets.transcript import ChatBox, Entry


def talk_entry(session: Session, talk: Talk, line: TalkLine) -> Entry:
    """The mark after the age tells news from chat, in a column that nobody's words can reach."""
    seconds = session.backend.wall() - line.at
    age = (f"{tight_duration(seconds, 1) if seconds >= MINUTE else '':>3} ", DIM)
    if not line.is_chat:
        return Entry([age, ("∙ ", DIM)], [(line.text, DIM)])
    own, mentioned = line.player_ids == (session.player.id,), talk.mentions_player(line)
    mark: Span = ("@ ", ACCENT) if mentioned else ("› ", DIM)
    speaker = (f"{line.speaker}: ", STRONG if own else GOOD)
    return Entry([age, mark], [speaker, (line.text, ACCENT if mentioned else TEXT)])


def _completed(session: Session, text: str) -> str:
    _, mark, typed = text.rpartition("@")
    return text + session.use(People).complete(typed) if mark else text


class _MentionSuggester(Suggester):
    def __init__(self, session: Session) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._session = session

    async def get_suggestion(self, value: str) -> str | None:
        completed = _completed(self._session, value)
        return None if completed == value else completed


class TalkBox(ChatBox):
    """Its owner calls `catch_up` when the talk may have changed."""

    BINDINGS = [
        Binding("enter", "send", "send", priority=True),
        Binding("tab", "complete", "finish @name", priority=True),
        Binding("up", "scroll_lines(-1)", "scroll", key_display="↑↓", priority=True),
        Binding("down", "scroll_lines(1)", show=False, priority=True),
        Binding("pageup", "scroll_pages(-1)", show=False, priority=True),
        Binding("pagedown", "scroll_pages(1)", show=False, priority=True),
    ]

    def __init__(self, session: Session, talk: Talk, prompt: str, when_blurred: str = "") -> None:
        limit = session.settings.limits.chat_length
        field = TextField(limit=limit, placeholder=when_blurred or prompt)
        super().__init__(field, " Nothing has been said lately.", prompt)
        self.session, self.talk = session, talk
        self._lines: list[TalkLine] = []

    def out_of_date(self) -> bool:
        return self.talk.lines != self._lines

    def catch_up(self) -> None:
        if (lines := self.talk.lines) != self._lines:
            self._lines = lines
            self.transcript.replace(
                len(lines), lambda at: talk_entry(self.session, self.talk, lines[at])
            )

    def on_input_changed(self) -> None:
        # Each suggestion is a task, so none is sought in a line that names nobody.
        wanted = "@" in self.field.value
        if wanted != (self.field.suggester is not None):
            self.field.suggester = _MentionSuggester(self.session) if wanted else None
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "complete" or "@" in self.field.value

    def action_send(self) -> None:
        if text := self.field.value.strip():
            self.field.value = ""
            self._say(text)

    @work
    async def _say(self, text: str) -> None:
        try:
            await self.talk.say(text)
        except Refusal:
            self.field.value = f"{text} {self.field.value}".strip()
            self.field.action_end()
            raise
        self.catch_up()
        self.transcript.scroll_end(animate=False)

    def action_complete(self) -> None:
        if self.field.cursor_at_end:
            self.field.value = _completed(self.session, self.field.value)
            self.field.action_end()

    def action_scroll_lines(self, rows: int) -> None:
        self.transcript.scroll_relative(y=rows, animate=False)


@lobby_tab
class TalkPane(Pane):
    """The field always has the keys, so no letter is a command."""

    PAGE, TITLE, ORDER, KEY = "People", "Talk", 2, "t"
    SUMMARY = "The lobby's chat"

    def compose(self) -> ComposeResult:
        self._mentions_seen: tuple[Notice, ...] = ()
        self._box = TalkBox(self.session, self.session.use(Talk), " Say something to the lobby")
        yield self._box.add_class("panel")

    def out_of_date(self) -> bool:
        return self._box.out_of_date()

    def catch_up(self) -> None:
        self._box.catch_up()
        self.show_hint(self._box.talk.objection or "")
        if (mentions := self.session.notices.mentions) != self._mentions_seen:
            self._mentions_seen = mentions
            self.run_worker(self.session.notices.mark_seen(mentions))
