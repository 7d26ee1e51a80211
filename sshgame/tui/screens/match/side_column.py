"""The moves and the chat: beside the boards on a wide screen, and over them on a narrow one."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message

from sshgame.backend.match.chat import CHAT_PHRASES
from sshgame.backend.match.model.view import ChatLine, MatchView
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.places import kind_of
from sshgame.tui.drawing import DIM, GOOD, TEXT, Ink, Line, fit
from sshgame.tui.games.base import name_of
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.widgets import TextField
from sshgame.tui.widgets.transcript import ChatBox, Entry, Transcript


def _side_ink(view: MatchView, seat: int) -> Ink:
    return SCREENS[view.game.game].side_ink(seat, view.seat or 0)


def chat_line(view: MatchView, line: ChatLine) -> Line:
    speaker = (f"{name_of(view, line.seat)}: ", _side_ink(view, line.seat))
    return [speaker, (f"“{line.text}”", TEXT)]


def _move_entry(view: MatchView, number: int) -> Entry:
    event, near = view.game.events[number], view.seat or 0
    # The marks point as the players face each other, and differ where colours do not.
    who = "▴ " if event.seat == near else "▾ "
    label = [
        (f"{view.config.game.turn_of_event(number):3} ", DIM),
        (who, _side_ink(view, event.seat)),
    ]
    return Entry(label, SCREENS[view.game.game].log_line(event, near))


class MoveLog(Transcript):
    """Made from the view's events alone, which both sides know."""

    BORDER_TITLE = "Moves"
    BINDINGS = [
        Binding("up,k", "scroll_up", "scroll", key_display="↑↓"),
        Binding("j", "scroll_down", show=False),
        Binding("escape,o", "screen.back_to_board", "close"),
    ]

    def __init__(self) -> None:
        super().__init__("No move yet.")

    def follow(self, view: MatchView) -> None:
        near = view.seat or 0
        self.grow_to(len(view.game.events), partial(_move_entry, view))
        sides = (f"▴ {fit(name_of(view, near), 10)}", f"▾ {fit(name_of(view, 1 - near), 10)}")
        if not self.border_subtitle:
            self.border_subtitle = Content(" ".join(sides))


class ChatPanel(ChatBox):
    BINDINGS = [
        Binding("enter", "send", "send", priority=True),
        Binding("up", "phrase(-1)", "phrase", key_display="↑↓", priority=True),
        Binding("down", "phrase(1)", show=False),
        Binding("pageup", "scroll_pages(-1)", "scroll", key_display="pgup", priority=True),
        Binding("pagedown", "scroll_pages(1)", show=False),
        Binding("escape", "screen.back_to_board", "close"),
    ]

    class Sent(Message):
        """Enter was pressed, perhaps on no text."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self, draft: str, limit: int) -> None:
        field = TextField(draft, limit=limit, placeholder="t to talk, ↑↓ phrases")
        super().__init__(field, "Nothing said yet.", " Type, or ↑↓ for phrases")
        self._entries: list[Entry] = []
        self._before_watchers: int | None = None

    def follow(self, view: MatchView, overheard: Sequence[TalkLine]) -> None:
        shown = self._entries
        said = [chat_line(view, line) for line in view.chat]
        # The players' words after the end come below what the watchers said before it.
        if not overheard or self._before_watchers is None:
            self._before_watchers = len(said)
        said[self._before_watchers : self._before_watchers] = map(talk_line, overheard)
        self._entries = [Entry("", line) for line in said]
        # Muting, or a new name, changes lines that are shown already.
        if self._entries[: len(shown)] == shown:
            self.transcript.grow_to(len(self._entries), self._entries.__getitem__)
        else:
            self.transcript.replace(len(self._entries), self._entries.__getitem__)
        title = "Chat (opponent muted)" if view.muted else "Chat"
        if view.seat is None:
            title = "Watchers' talk"
        if self.border_title != title:
            self.border_title = title

    def on_click(self) -> None:
        self.screen.set_focus(self.field, scroll_visible=False)

    def action_send(self) -> None:
        text, self.field.value = self.field.value.strip(), ""
        self.post_message(self.Sent(text))

    def action_phrase(self, step: int) -> None:
        """What the player has typed is never replaced."""
        ring = ("", *CHAT_PHRASES)
        if self.field.value in ring:
            self.field.value = ring[(ring.index(self.field.value) + step) % len(ring)]
            self.field.action_end()


class SideColumn(Vertical):
    def __init__(self, chat: ChatPanel | None) -> None:
        super().__init__()
        self.moves, self.chat = MoveLog(), chat

    def compose(self) -> ComposeResult:
        yield self.moves
        if self.chat is not None:
            yield self.chat

    def follow(self, view: MatchView, overheard: Sequence[TalkLine]) -> None:
        self.moves.follow(view)
        if self.chat is not None:
            self.chat.follow(view, overheard)


def talk_line(line: TalkLine) -> Line:
    """The mark comes first, so that nobody's words can pass for a result or for a player's."""
    if not line.is_chat:
        return [(f"∙ {line.text}", DIM)]
    where = "watching" if kind_of(line.place) == "match" else "to all"
    return [(f"{line.speaker} ", GOOD), (f"({where}): ", DIM), (f"“{line.text}”", TEXT)]
