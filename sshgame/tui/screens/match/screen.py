"""The screen of one match, from setting up to the result, for a player or a spectator."""

import re
import time
from functools import partial

from textual import work
from textual.binding import Binding
from textual.widgets import Input

from sshgame.ai import MEMORY_NOTICE
from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.core.errors import Refusal
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.moderation.reports import Reports
from sshgame.backend.session.events import Displaced
from sshgame.backend.talk.feed import TalkLine
from sshgame.backend.talk.talk import Talk
from sshgame.games import Phase
from sshgame.tui.drawing import ACCENT, DIM, GOOD, TEXT, Line, spans_of
from sshgame.tui.games.base.panel import Row
from sshgame.tui.screens.base import CautiousMenu, Menu, SessionChanged, confirm
from sshgame.tui.screens.base.sharing import SHARE, share
from sshgame.tui.screens.help import HELP
from sshgame.tui.screens.match.setups import SetupsScreen
from sshgame.tui.screens.match.side_column import (
    ChatPanel,
    SideColumn,
    chat_line,
    talk_line,
)
from sshgame.tui.screens.play import ask_for_report
from sshgame.tui.screens.review import ReplayScreen, ReviewScreen, open_study
from sshgame.tui.widgets import Item

_MENU = {
    SeatAction.CLAIM: ("Claim the win", "w"),
    SeatAction.ACCEPT_DRAW: ("Accept the draw", "d"),
    SeatAction.DECLINE_DRAW: ("Decline the draw", "n"),
    SeatAction.OFFER_DRAW: ("Offer a draw", "d"),
    SeatAction.RETRACT: ("Take back your offer", "x"),
    SeatAction.ABORT: ("Abort", "a"),
    SeatAction.RESIGN: ("Resign", "r"),
    SeatAction.CHAT: ("Chat", "t"),
    SeatAction.MUTE: ("Mute", "m"),
    SeatAction.UNMUTE: ("Unmute", "m"),
    SeatAction.BLOCK: ("Block", "b"),
    SeatAction.REPORT: ("Report", "p"),
    SeatAction.LEAVE: ("Leave", "q"),
}
"""The backend says which may be offered. Leaving comes last."""
WIDE = 120
"""From this many columns, the moves and the chat are always in sight."""
_CHAT_MOVES = 6
"""On a narrower screen, the last line of chat stays under the boards for this many moves."""
NEXT_LINE_SECONDS = 2.5
"""Text that begins this soon after a line of chat is the next line."""
_SQUARE_NAME = re.compile("[a-j][0-9]", re.IGNORECASE)


def _action_label(action: SeatAction, view: MatchView) -> str:
    if action is SeatAction.CLAIM and not view.claim_wins:
        return "End the match"
    if action is SeatAction.LEAVE and view.playing:
        return "Leave for now"
    return _MENU[action][0]


class MatchScreen(SetupsScreen):
    handle: MatchHandle

    BINDINGS = [
        Binding("r", "press_button('r')", show=False, tooltip="Offer or accept a rematch"),
        Binding("v", "press_button('v')", show=False, tooltip="Review the match"),
        Binding("u", "last_setup", show=False, tooltip="Set up as last time"),
        Binding("v", "setups", show=False, tooltip="Use a saved set-up, or save this one"),
        Binding("n", "next_level", "next level", tooltip="Play the level that is suggested"),
        Binding("p", "press_button('p')", show=False, tooltip="Pause in an arena, or replay"),
        Binding("q", "press_button('q')", show=False),
        Binding("t", "chat", "chat", tooltip="Talk to your opponent, or to other watchers"),
        SHARE,
        Binding("y", "invite", show=False, tooltip="Copy what lets a friend watch"),
        Binding("o", "moves", "moves", tooltip="Scroll through the moves so far"),
        Binding("w", "claim", show=False, tooltip="Claim the win, if your opponent has gone"),
        Binding("m", "menu(True)", show=False),
        Binding("m", "menu_out_of_play", "menu", tooltip="Share, mute or block"),
        HELP,
        Binding("escape", "menu", "menu", tooltip="Draw, abort, resign, mute, block or leave"),
        Binding("escape", "close", "leave", tooltip="Back to the lobby"),
    ]

    def __init__(self, handle: MatchHandle, chat_draft: str | None = None) -> None:
        """With a `chat_draft`, the player goes on typing it."""
        super().__init__(handle)
        self.side: SideColumn | None = None
        self._talks: list[Talk] = []
        """The watchers' talk, and for a watcher that of the match's competition too."""
        self._on_talk = partial(self.client.call, self._talk_changed)
        self._draft, self._opens_in_chat = chat_draft or "", chat_draft is not None
        self._chat_seq = self.view.seq
        self._chat_read = self.view.chat[-1].number if self.view.chat else -1
        self._next_line_until = 0.0
        self._reopened_with: str | None = None
        """What the field held when the chat opened again by itself: a refused line, if any."""

    @property
    def _has_chat(self) -> bool:
        """Whether there is anyone to hear. The backend may still refuse a line, and says why."""
        anyone = self.view.seat is None or self._faces_someone or bool(self.overheard)
        return anyone and self.session.settings.chat

    @property
    def _faces_someone(self) -> bool:
        return self.view.seat is not None and not self.view.against_computer

    def _watchers_talk(self) -> Talk:
        return self.session.use(Talk).of_watchers(self.handle)

    def overhear(self, talk: Talk) -> None:
        self._talks.append(talk)
        talk.feed.listen(self._on_talk)
        self._on_talk()

    @property
    def overheard(self) -> list[TalkLine]:
        return sorted((line for talk in self._talks for line in talk.lines), key=lambda x: x.at)

    def _talk_changed(self) -> None:
        if self not in self.client.screen_stack:
            return
        if self.side is not None and self.side.chat is None and self._has_chat:
            # After a match against the computer, there turns out to be something to read.
            self.set_focus(self.panel, scroll_visible=False)
            self.side.remove()
            self.side = None
            self.call_next(self._fit_side_column)
        if self.side is not None:
            self.side.follow(self.view, self.overheard)
        self.show_status()
        self.refresh_bindings()

    @property
    def chat_being_typed(self) -> str | None:
        """None unless the chat has the focus."""
        chat = self.side.chat if self.side is not None else None
        return chat.field.value if chat is not None and self.focused is chat.field else None

    @property
    def _can_be_shared(self) -> bool:
        return self.view.game.outcome is None or self.view.was_played

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view = self.view
        if self.focused is not self.panel:
            return action in ("help", "back_to_board", "keep_focus")
        match action:
            case "chat":
                return self._has_chat
            case "share":
                # In play, the key bar has no room for it.
                return self._can_be_shared and not view.playing
            case "moves":
                return bool(view.game.turn)
            case "last_setup" | "setups":
                return self.editor is not None
            case "claim":
                return view.playing and not view.against_computer
            case "next_level":
                return view.suggestion is not None
            case "menu" | "invite":
                return view.playing
            case "menu_out_of_play":
                return not view.playing
        return super().check_action(action, parameters)

    def on_session_changed(self, message: SessionChanged) -> None:
        if isinstance(message.event, Displaced) and message.event.handle is self.handle:
            self.client.guard_input()
            self.leave("You have opened that match somewhere else.")
        elif self.view.against_computer:
            self.show_status()

    # The menu

    def action_menu(self, by_letter: bool = False) -> None:
        back = Item("Back to the match")
        allowed = self.handle.allowed_actions()
        items = [
            Item(_action_label(action, self.view), partial(self._choose, action), key)
            for action, (_, key) in _MENU.items()
            if action in allowed
        ]
        extras = [Item("Rules and keys", self.action_help, "?")]
        if self.session.resume_code and self.view.playing:
            extras.append(Item("Resume code", self._show_resume_code, "c"))
        if self._can_be_shared:
            label = "Share the replay" if self.view.game.outcome else "Let a friend watch"
            extras.append(Item(label, self.action_share, "y"))
        items = [back, *items[:-1], *extras, *items[-1:]]
        self.app.push_screen(CautiousMenu("Menu", items, after_letter=by_letter))

    def action_menu_out_of_play(self) -> None:
        self.action_menu(by_letter=True)

    @work
    async def action_share(self) -> None:
        if self.view.game.outcome:
            share(self, (await self.session.history.replay(self.view.id)).command())
        else:
            self.action_invite()

    def action_invite(self) -> None:
        share(self, self.handle.watch_command)

    def action_claim(self) -> None:
        self._choose(SeatAction.CLAIM)

    def _choose(self, action: SeatAction) -> None:
        if warning := self.handle.allowed_actions().get(action):
            label, perform = _action_label(action, self.view), partial(self._perform, action)
            self.app.push_screen(confirm(label, warning, f"Yes, {label.lower()}", perform))
        else:
            self._perform(action)

    def _perform(self, action: SeatAction) -> None:
        if action is SeatAction.CHAT:
            self.call_later(self.action_chat)
        elif action is SeatAction.REPORT and (opponent := self.view.opponent):
            send = partial(self.session.use(Reports).report_opponent, self.view.id)
            ask_for_report(self, opponent.name, send)
        elif action is SeatAction.LEAVE:
            self.leave()
        else:
            self.run_worker(self.handle.perform(action))

    def _show_resume_code(self) -> None:
        line = self.session.own_way(f"resume {self.session.resume_code}")
        text = f"If you are cut off, come back with:\n\n{line}\n\n{KEY_BENEFITS}"
        self.app.push_screen(Menu("Guest", [Item("Back to the match")], text))

    def spare_row(self) -> Line:
        # A narrow header has no room for it.
        before_rematch = self.view.series and self.view.game.phase is Phase.SETUP
        return [(self.view.series_text, DIM)] if before_rematch else ""

    def rows_below_events(self) -> list[Row]:
        view = self.view
        if view.game.phase is Phase.SETUP:
            memory = [Row([(MEMORY_NOTICE, DIM)])] if view.setups_remembered else []
            return [*memory, *super().rows_below_events()]
        if suggestion := view.suggestion:
            offer = f" to try the {suggestion.level}."
            return [Row([(f"{suggestion.reason} Press ", TEXT), ("n", ACCENT), (offer, TEXT)])]
        return []

    def action_next_level(self) -> None:
        if suggestion := self.view.suggestion:
            self.run_worker(self.session.lobby.play_computer(self.view.config, suggestion.level))

    def end_buttons(self) -> list[Item]:
        view, leave = self.view, Item("Leave", self.leave, "q")
        review = Item("Review", partial(open_study, self, ReviewScreen, view.id), "v")
        buttons = [review] if view.was_played else []
        if view.was_played and view.seat is None:
            buttons.insert(0, Item("Replay", partial(open_study, self, ReplayScreen, view.id), "p"))
        if view.in_competition:
            return [leave, *buttons]
        if view.seat is not None:
            buttons.insert(0, Item("Rematch", partial(self._perform, SeatAction.REMATCH), "r"))
        elif view.rematch_id:
            buttons.append(Item("Next game", self._watch_rematch, "r"))
        return [*buttons, leave]

    @work
    async def _watch_rematch(self) -> None:
        self.session_app.show_match(await self.session.lobby.watch_rematch(self.handle))

    def match_ended(self) -> None:
        super().match_ended()
        if self.view.seat is not None:
            self.overhear(self._watchers_talk())

    # The moves and the chat

    def on_unmount(self) -> None:
        for talk in self._talks:
            talk.feed.unlisten(self._on_talk)

    def on_mount(self) -> None:
        self._call_browser()
        if not self.view.playing:
            self.overhear(self._watchers_talk())
        self.call_next(self.action_chat if self._opens_in_chat else self._fit_side_column)

    def on_resize(self) -> None:
        self.call_next(self._fit_side_column)

    async def _side_column(self) -> SideColumn:
        """It is mounted only while it is in sight."""
        if self.side is None:
            limit = self.session.settings.limits.chat_length
            self.side = SideColumn(ChatPanel(self._draft, limit) if self._has_chat else None)
            self.side.follow(self.view, self.overheard)
            self._fit_side_height()
            await self.mount(self.side, after=self.panel)
        return self.side

    def show_status(self) -> None:
        super().show_status()
        self._fit_side_height()

    def _fit_side_height(self) -> None:
        if self.side is not None:
            self.side.styles.height = self.free_rows

    async def _fit_side_column(self) -> None:
        side = self.side
        if self.client.size.width >= WIDE:
            await self._side_column()
        elif side is not None and self.focused in (self.panel, None):
            self._draft = side.chat.field.value if side.chat is not None else ""
            self.side = None
            side.remove()

    async def action_chat(self) -> None:
        if (chat := (await self._side_column()).remove_class("-moves").chat) is not None:
            self.set_focus(chat.field, scroll_visible=False)

    async def action_moves(self) -> None:
        side = (await self._side_column()).add_class("-moves")
        self.set_focus(side.moves, scroll_visible=False)

    def action_back_to_board(self) -> None:
        self._reopened_with = None
        self.set_focus(self.panel, scroll_visible=False)

    async def on_descendant_focus(self) -> None:
        await self._fit_side_column()
        self.show_status()

    def on_chat_panel_sent(self, message: ChatPanel.Sent) -> None:
        if message.text:
            self._next_line_until = time.monotonic() + NEXT_LINE_SECONDS
            self.panel.pause_enter()
            self._send_chat(message.text)
        self.action_back_to_board()

    def take_key_directly(self, key: str) -> bool:
        """Sending a line closes the chat, so open it again for a player who goes on typing."""
        if not self._next_line_until:
            return False
        in_time, self._next_line_until = time.monotonic() < self._next_line_until, 0.0
        if not (in_time and len(key) == 1 and self.focused is self.panel):
            return False
        buttons = self.end_buttons() if self.view.game.outcome else []
        if key in ("t", "?", *(button.key for button in buttons)):
            return False
        self.call_next(self._reopen_chat, key)
        return True

    async def _reopen_chat(self, text: str) -> None:
        await self.action_chat()
        if self.side is not None and self.side.chat is not None:
            field = self.side.chat.field
            self._reopened_with = field.value
            field.insert_text_at_cursor(f" {text}" if field.value else text)

    def on_input_changed(self, event: Input.Changed) -> None:
        """A square's name shows that the player was aiming after all."""
        if self._reopened_with is None or not self.view.playing:
            return
        typed = event.value.removeprefix(self._reopened_with).lstrip()
        if _SQUARE_NAME.fullmatch(typed):
            event.input.value = self._reopened_with
            self.action_back_to_board()
            for key in typed:
                self.panel.take_key_directly(key)

    @work
    async def _send_chat(self, text: str) -> None:
        try:
            await (self.handle if self._faces_someone else self._watchers_talk()).say(text)
        except Refusal:
            if self.side is None or self.side.chat is None:
                self._draft = self._with_refused(text, self._draft)
            else:
                field = self.side.chat.field
                field.value = self._with_refused(text, field.value)
                field.action_end()
            raise

    def _with_refused(self, refused: str, typed_since: str) -> str:
        both = f"{refused} {typed_since}" if typed_since else refused
        return both if len(both) <= self.session.settings.limits.chat_length else typed_since

    def _call_browser(self) -> None:
        """A tab that is out of sight has only its title, so that says so after any wait."""
        if self.session.visitor.in_browser and self.view.your_move:
            self.session_app.call_player("Your move.")

    def followed(self, old: MatchView) -> None:
        if not old.your_move:
            self._call_browser()
        # A spectator who is reading the review finds a button afterwards.
        begun = self.view.rematch_id and not old.rematch_id
        if begun and self.view.seat is None and self.client.screen is self:
            self._watch_rematch()
        if self.view.chat[-1:] != old.chat[-1:]:
            self._chat_seq = self.view.seq
        if self.side is not None:
            self.side.follow(self.view, self.overheard)

    def rows_above_events(self) -> list[Row]:
        return [*self._waiting_rows(), *self._chat_rows(), *self._talk_rows()]

    def _talk_rows(self) -> list[Row]:
        """A narrow screen has room for the last line."""
        lines = self.overheard
        if not lines or self.client.size.width >= WIDE or self.chat_being_typed is not None:
            return []
        more = [(f"  {len(lines) - 1} more: t", ACCENT)] if lines[1:] else []
        return [Row([*spans_of(talk_line(lines[-1])), *more])]

    def _waiting_rows(self) -> list[Row]:
        """A match against the computer leaves a seek open, and gives way when it is taken."""
        seeks = [seek for seek in self.session.seeks if not seek.lasting]
        if not (seeks and self.view.against_computer):
            return []
        return [Row([(f"Still waiting for {seeks[0].challenged or 'an opponent'}.", GOOD)])]

    def _chat_rows(self) -> list[Row]:
        view = self.view
        if not view.chat:
            return []
        if self.client.size.width >= WIDE or self.chat_being_typed is not None:
            self._chat_read = view.chat[-1].number
            return []
        unread = sum(line.number > self._chat_read and line.seat != view.seat for line in view.chat)
        count = (f"  {unread} unread: t", ACCENT)
        if view.seq - self._chat_seq >= _CHAT_MOVES:
            return [Row([count])] if unread > 1 else []
        last = spans_of(chat_line(view, view.chat[-1]))
        return [Row([*last, count] if unread > 1 else last)]
