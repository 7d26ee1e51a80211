"""Stepping through a finished match."""

import sys

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding

from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT, Canvas, Span
from sshgame.tui.screens.base import BACK, SessionApp
from sshgame.tui.screens.base.sharing import SHARE, share
from sshgame.tui.screens.help import HELP
from sshgame.tui.screens.review.page import OTHER_SIDE, AnyStudy, StudyPage
from sshgame.tui.widgets import Drawing, KeyBar, StatusLine, TitleBar

STEP_SECONDS = 1.0


class ReplayScreen(StudyPage):
    TITLE = "Replay"
    BINDINGS = [
        Binding("right", "move(1)", "step", key_display="←→", tooltip="One move back or on"),
        Binding("l,space,enter", "move(1)", show=False),
        Binding("left,h,backspace", "move(-1)", show=False),
        Binding("p", "play", "play", tooltip="Let it play itself"),
        Binding("p", "pause", "pause"),
        Binding("tab", "next_pane", "board", tooltip="The next board"),
        Binding("n", "next_moment", "key moment", tooltip="The next key moment, marked ▴"),
        SHARE,
        OTHER_SIDE,
        Binding("down", "move(10)", "ten", key_display="↑↓", tooltip="Ten moves back or on"),
        Binding("j,pagedown", "move(10)", show=False),
        Binding("up,k,pageup", "move(-10)", show=False),
        Binding("home", f"move({-sys.maxsize})", show=False, tooltip="The start"),
        Binding("end", f"move({sys.maxsize})", show=False, tooltip="The end"),
        HELP,
        BACK,
    ]

    def __init__(self, study: AnyStudy, step: int = 0, pane: int = 0) -> None:
        super().__init__(study)
        self.step = step
        self._playing = False
        self._last_step = len(study.positions) - 1
        self._pane = pane
        self._moments: list[int] = []

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Drawing(self._draw_boards, id="boards")
        yield Drawing(self._draw_timeline, id="timeline")
        yield StatusLine()
        yield KeyBar()

    def _draw_boards(self, canvas: Canvas) -> None:
        pane = self._pane % self.game_replay.pane_count(canvas.width)
        self.game_replay.draw_position(canvas, self.step, pane)

    def _draw_timeline(self, canvas: Canvas) -> None:
        """Whose move it is, where the step lies in the match, and where the key moments are."""
        row, last, room = canvas.region.shrink((0, 1, 0, 1)), self._last_step, canvas.width // 7
        to_move = self.study.positions[self.step].to_move
        name = self.name_of(to_move[0], room) if len(to_move) == 1 else ("Both", STRONG)
        turn = [name, (" to move", TEXT)] if self.step < last else [("The end", STRONG)]
        canvas.fill(canvas.region, "bar")
        canvas.line(row, 0, turn, on="bar")
        canvas.line(row, 0, [(str(self.step), STRONG), (f"/{last}", DIM)], align="right", on="bar")
        track = row.shrink((0, len(f" {last}/{last}"), 0, room + len(" to move ")))
        per_step = (track.width - 1) / max(last, 1)
        passed = round(self.step * per_step)
        line = [("━" * passed, ACCENT), ("─" * (track.width - passed), DIM)]
        canvas.line(track, 0, line, on="bar")
        for step in self._moments:
            canvas.put(track.x + round(step * per_step), 0, "▴", STRONG.on("bar"))
        canvas.put(track.x + passed, 0, "◉", ACCENT.on("bar"))
        canvas.hotspot(track, lambda x, _: self._go_to(round(x / per_step)))

    def show_study(self) -> None:
        moments = self.study.review.key_moments() if self.study.review else []
        self._moments = [self.game_replay.step_of(moment.turn) for moment in moments]
        self.refresh_bindings()
        self._go_to(self.step)

    def _go_to(self, step: int) -> None:
        self.step = max(min(step, self._last_step), 0)
        for drawing in self.query(Drawing):
            drawing.redraw()
        words: list[Span] = [(self.game_replay.commentary(self.step), TEXT)]
        if self.step == self._last_step:
            words.insert(0, (f"{self.study.result} ", STRONG))
        self.query_one(StatusLine).show(words)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_pane":
            return self.game_replay.pane_count(self.client.size.width) > 1
        if action == "next_moment":
            return bool(self._moments)
        if action == "share":
            return isinstance(self.client, SessionApp)
        return {"play": not self._playing, "pause": self._playing}.get(action, True)

    def action_play(self) -> None:
        self._playing = True
        self.refresh_bindings()
        self._play_from(0 if self.step == self._last_step else self.step + 1)

    def _play_from(self, step: int) -> None:
        self._go_to(step)
        if self.step == self._last_step:
            self.action_pause()
        else:
            self.timers.set("step", STEP_SECONDS, lambda: self._play_from(self.step + 1))

    @on(events.ScreenSuspend)
    def action_pause(self) -> None:
        if self._playing:
            self._playing = False
            self.timers.cancel_all()
            self.refresh_bindings()

    def action_share(self) -> None:
        self.action_pause()
        share(self, self.study.replay.command(self.step))

    def action_move(self, steps: int) -> None:
        self.action_pause()
        self._go_to(self.step + steps)

    def action_next_moment(self) -> None:
        self._go_to(next((step for step in self._moments if step > self.step), self._moments[0]))

    def action_next_pane(self) -> None:
        self._pane += 1
        self._go_to(self.step)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_resize(self) -> None:
        self.refresh_bindings()
