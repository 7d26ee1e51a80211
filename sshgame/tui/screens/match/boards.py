"""The part of a match screen that follows the match: its boards, clocks and status lines."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Button
from textual.worker import Worker

from sshgame.backend.match.model.view import MatchView
from sshgame.games import Phase
from sshgame.tui.drawing import (
    ACCENT,
    BAD,
    DIM,
    STRONG,
    TEXT,
    Canvas,
    Ink,
    Line,
    Span,
    line_width,
    spans_of,
)
from sshgame.tui.games.base import GamePanel, MatchSource, name_of
from sshgame.tui.games.base.panel import STATUS_ROWS, Row, Splash, draw_rows, wrap_rows
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.screens.base import Menu, SessionPage
from sshgame.tui.screens.help import open_help
from sshgame.tui.screens.match.header import (
    MatchHeader,
    alert_countdowns,
    alerts,
    clock_readings,
    until_change,
)
from sshgame.tui.screens.match.result import EndButtons, figure_lines, result_lines
from sshgame.tui.widgets import Drawing, Item, KeyBar

LONG_WAIT_SECONDS = 15
"""The bell rings when the player's turn comes after this long."""
END_PAUSE_SECONDS = 1.0
"""An Enter this soon after the end was meant for the match."""
SPLASH_SECONDS = 0.16
_LEAST_BOARD_ROWS = 12
_ROWS_WITHOUT_STORY = 19
"""What the banner, the boards, the buttons and the footer take at the end."""


class BoardsScreen(SessionPage):
    """Shows any game in any phase. A subclass adds the keys, and what can be done at the end."""

    AUTO_FOCUS = "GamePanel"
    BINDINGS = [
        Binding("enter", "press_chosen_button", show=False),
        Binding("left,h", "step_button(-1)", show=False),
        Binding("right,l", "step_button(1)", show=False),
        Binding("tab,shift+tab", "keep_focus", show=False),
    ]

    def __init__(self, handle: MatchSource) -> None:
        super().__init__()
        # Each move is a worker, and its messages would have the screen settle a second time.
        self.disable_messages(Worker.StateChanged)
        self.handle = handle
        self.random = self.session.backend.random
        self.view = handle.view
        """As it was last shown."""
        self.header = MatchHeader(handle)
        # A `Static` would lay out the screen again at every shot.
        self.status = Drawing(self._draw_status, id="status")
        self._rows_below: Sequence[Row] = ()
        self.panel = self._new_panel()
        self._notice: Span | None = None
        self._turn_since_notice = False
        self._splash: list[Splash] = []
        self._sending = self._battle_opening = False
        self._waiting_since = time.monotonic()
        self._enter_paused_until = 0.0
        self._buttons: EndButtons | None = None
        self._layout: tuple[int, ...] = ()
        self.free_rows = 0
        """Between the header and the status lines."""

    def _new_panel(self) -> GamePanel[Any]:
        screens = SCREENS[self.view.game.game]
        setting_up = self.view.game.phase is Phase.SETUP
        return screens.setup_panel(self) if setting_up else screens.play_panel(self)

    def compose(self) -> ComposeResult:
        yield self.header
        yield self.panel
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self.handle.listen(self._handle_changed)
        self.follow_match()

    def on_unmount(self) -> None:
        self.handle.leave()

    def on_resize(self) -> None:
        self.show_status()
        self.refresh_bindings()

    def action_help(self) -> None:
        open_help(self, self.view.game.game)

    def action_keep_focus(self) -> None:
        """Tab belongs to the game, and must never take the keys from its board or the chat."""

    def on_input_resumed(self) -> None:
        self.show_status()

    def _handle_changed(self) -> None:
        self.client.call(self.follow_match)

    # What the panel may ask

    def send_move(self, move: object) -> None:
        async def send(turn: int) -> None:
            try:
                await self.handle.move(str(move), turn)
            finally:
                self._sending = False

        if not self._sending:
            self._sending = True
            self.run_worker(send(self.view.game.turn))

    def ask(self, title: str, choices: Sequence[Item], text: str = "") -> None:
        self.app.push_screen(Menu(title, choices, text, aside=True))

    def panel_changed(self) -> None:
        self.panel.redraw()
        self.show_status()
        self.refresh_bindings()

    # Following the match

    def follow_match(self) -> None:
        if self not in self.client.screen_stack:
            return
        old, new = self.view, self.handle.view
        self.view = new
        if (old.game.phase is Phase.SETUP) != (new.game.phase is Phase.SETUP):
            self._replace_panel()
            if not (self._sending or new.against_computer):
                self._begin_battle_after(self.panel.pause_enter())
        elif (new.seq, new.orders) != (old.seq, old.orders):
            self.panel.follow_view()
        if new.game.turn != old.game.turn or new.game.phase is not old.game.phase:
            self._turn_changed(old)
        if old.your_move:
            self._waiting_since = time.monotonic()
        if len(new.game.events) > len(old.game.events):
            self._start_splash()
        if new.game.outcome and not old.game.outcome:
            self.match_ended()
        self.followed(old)
        self._show_clocks()
        one_move = len(new.game.events) == len(old.game.events) + 1
        if one_move and new.orders == old.orders and not new.game.outcome:
            self.panel.show_move()
        else:
            self.panel.redraw()
        self.show_status()
        if self.panel.KEYS_CHANGE_EACH_TURN or new.game.phase is not old.game.phase:
            self.refresh_bindings()

    def followed(self, old: MatchView) -> None:
        """`view` has just taken the place of `old`."""

    def match_ended(self) -> None:
        self._enter_paused_until = time.monotonic() + END_PAUSE_SECONDS
        if isinstance(self.app.screen, Menu):
            # The key that was on its way to the menu would otherwise choose a button.
            self.client.guard_input()
            self.app.screen.close()

    def _replace_panel(self) -> None:
        old, self.panel, self._layout = self.panel, self._new_panel(), ()
        self.mount(self.panel, after=old)
        if self.focused in (old, None):
            self.set_focus(self.panel, scroll_visible=False)
        old.remove()

    def _begin_battle_after(self, seconds: float) -> None:
        """The status asks for no move while Enter would be ignored."""
        self._battle_opening = seconds > 0
        if seconds:
            self.timers.set("battle", seconds + 0.01, partial(self._begin_battle_after, 0))
        else:
            self.show_status()

    def _turn_changed(self, old: MatchView) -> None:
        if self._notice and self._notice[1] is BAD:
            self._notice = None
        self._turn_since_notice = True
        waited = time.monotonic() - self._waiting_since
        if self.view.your_move and not old.your_move and waited > LONG_WAIT_SECONDS:
            opponent = self.view.opponent
            if opponent and not self.view.config.clock.slow:
                self.session_app.call_player(f"Your move against {opponent.label}.")
            else:
                self.client.bell()

    def _start_splash(self) -> None:
        wanted = self.session.player.preferences.motion and self.view.seat is not None
        moving = wanted and not self.client.repaints.crowded
        self._splash = self.panel.splash_frames() if moving else []
        if self._splash or self.panel.splash:
            self._advance_splash()

    def _advance_splash(self) -> None:
        self.panel.show_splash(self._splash.pop(0) if self._splash else {})
        if self.panel.splash:
            self.timers.set("splash", SPLASH_SECONDS, self._advance_splash)

    def _show_clocks(self) -> None:
        """Show them now, and again when a digit changes."""
        self.header.redraw()
        view = self.view
        running = view.game.to_move if view.game.phase is Phase.SETUP else view.running
        clocks = [left for seat, left in clock_readings(self.handle).items() if seat in running]
        others = alert_countdowns(self.handle)
        if waits := [until_change(left) for left in clocks + others if left > 0]:
            tick = self._show_countdowns if others else self._show_clocks
            self.timers.set("clocks", min(waits) + 0.05, tick)

    def _show_countdowns(self) -> None:
        self._show_clocks()
        self.show_status()

    # The status lines

    def say(self, text: str, ink: Ink = TEXT) -> None:
        self._notice, self._turn_since_notice = (text, ink), False
        self.show_status()

    def clear_notice(self) -> None:
        if self._notice:
            self._notice = None
            self.show_status()

    def rows_above_events(self) -> list[Row]:
        return []

    def rows_below_events(self) -> list[Row]:
        return []

    def spare_row(self) -> Line:
        """Shown when the status lines have a row to spare."""
        return ""

    def show_status(self) -> None:
        beside, over = self.panel.status_columns(), bool(self.view.game.outcome)
        width = self.panel.status_width
        rows = [Row([(alert, ACCENT)]) for alert in alerts(self.handle)]
        notice = self._notice
        if notice and (self._turn_since_notice or over):
            # A player who is waiting presses no key, and must still see a new turn.
            rows.append(Row([notice]))
            notice = None
        rows += self.rows_above_events()
        taken = len(wrap_rows(rows, width)) if over else 0
        rows += self._summary_rows(width, taken) if over else self._event_rows(width)
        rows += self.rows_below_events()
        if not over:
            rows.append(Row([notice]) if notice else self.instruction_row())
        rows, spare = wrap_rows(rows, width), self.panel.hint() or self.spare_row()
        if spare and len(rows) < STATUS_ROWS + bool(beside):
            rows.insert(0, Row(spare))
        self.panel.show_status(rows if beside else ())
        if (below := () if beside else rows) != self._rows_below:
            self._rows_below = below
            self.status.redraw()
        kept = 0 if beside else len(rows) + (not taken) if over else STATUS_ROWS
        self._lay_out(kept, len(rows), beside=bool(beside))
        if over:
            self._show_buttons()

    def _draw_status(self, canvas: Canvas) -> None:
        draw_rows(canvas, canvas.region, self._rows_below, "center")

    def _lay_out(self, kept: int, used: int, *, beside: bool) -> None:
        """The boards leave `kept` rows free if they can, and the status lines take `used`."""
        rows, over = self.client.size.height, bool(self.view.game.outcome)
        top = 1 if not over else 4 if rows < 24 else 5 if rows < 44 else 9
        bottom = 1 + over
        if not beside and top + _LEAST_BOARD_ROWS + used + bottom > rows:
            top = 1
        kept = min(kept, rows - top - bottom - _LEAST_BOARD_ROWS)
        height = 0 if beside else max(kept, used)
        self.free_rows = rows - top - bottom - max(STATUS_ROWS + 2 if beside else kept, used)
        if (layout := (top, bottom, kept, height)) != self._layout:
            self._layout = layout
            self.header.styles.height = top
            self.panel.styles.margin = (0, 0, kept + bottom, 0)
            self.status.styles.height, self.status.styles.offset = height, (0, -bottom)

    def _summary_rows(self, width: int, taken: int) -> list[Row]:
        """The story gives way first to the rows that are `taken` by offers and chat."""
        view, lines = self.view, result_lines(self.view, width)
        spare = self.client.size.height - _ROWS_WITHOUT_STORY - taken
        if view.game.events and self.panel.status_columns():
            lines += ["", *self.panel.story(width), "", *figure_lines(view, width), ""]
        elif view.game.events and spare > len(lines):
            story, figures = self.panel.story(width), figure_lines(view, width)
            fits = len(lines) + len(story) + len(figures) <= spare
            lines += [*story, *figures] if fits else figures
        return list(map(Row, lines))

    def instruction_row(self) -> Row:
        """On the player's turn it stands out, so that a glance says whose move it is."""
        spans = spans_of(self.instruction())
        if not self.view.your_move:
            return Row(spans)
        spans = [(text, ACCENT if each is STRONG else each) for text, each in spans]
        return Row(spans, "bar")

    def _event_rows(self, width: int) -> list[Row]:
        lines = self.panel.latest_events()
        joined = [span for line in lines for span in (*spans_of(line), ("  ", TEXT))]
        return [Row(joined)] if lines and line_width(joined) <= width else list(map(Row, lines))

    def instruction(self) -> Line:
        view = self.view
        if self.client.guarding_input:
            return [("A match has begun. ", ACCENT), ("One moment…", TEXT)]
        if self._battle_opening:
            return [("The battle begins.", ACCENT)]
        if view.your_move:
            return self.panel.instruction()
        names = " and ".join(name_of(view, seat) for seat in view.game.to_move)
        doing = "set up" if view.game.phase is Phase.SETUP else "move"
        waiting = (f"Waiting for {names} to {doing}.", TEXT)
        return [("Watching. ", DIM), waiting] if view.seat is None else [waiting]

    # The buttons at the end

    def end_buttons(self) -> list[Item]:
        raise NotImplementedError

    def _show_buttons(self) -> None:
        items, old = self.end_buttons(), self._buttons
        if old is None or [item.label for item in old.items] != [item.label for item in items]:
            self._buttons = EndButtons(items)
            self.mount(self._buttons)
            if old is not None:
                old.remove()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_press_button(event.button.name or "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("step_button", "press_button", "press_chosen_button"):
            keys = [button.key for button in self.end_buttons()] if self.view.game.outcome else []
            return parameters[0] in keys if action == "press_button" else bool(keys)
        return True

    def action_step_button(self, step: int) -> None:
        if (buttons := self._buttons) is not None:
            buttons.choose(buttons.items.index(buttons.chosen) + step)
            self._enter_paused_until = 0.0

    def action_press_button(self, key: str) -> None:
        for button in self.end_buttons():
            if button.key == key and button.action:
                button.action()

    def action_press_chosen_button(self) -> None:
        if self._buttons is not None and time.monotonic() >= self._enter_paused_until:
            self.action_press_button(self._buttons.chosen.key)

    def close(self) -> None:
        self.leave()

    def leave(self, notice: str = "") -> None:
        if self.view.game.outcome:
            self.session.notices.mark_result_seen(self.view.id)
        self.handle.leave()
        if self in self.client.screen_stack:
            self.session_app.return_to_lobby(notice)
