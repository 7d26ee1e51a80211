"""Stepping through a finished match. It needs no session, so it also shows exported files."""

from bisect import bisect_left
from functools import partial

from sshgame.ai import FlagshipReview, ShootingReview
from sshgame.games.battleship.rules import Shot
from sshgame.games.flagship.rules import FlagshipView
from sshgame.games.shooting.rules import ShootingView
from sshgame.tui.kit import ACCENT, DIM, LINE, STRONG, TEXT, Canvas, Hints, Line, Page, Region, wrap
from sshgame.tui.pages.parts import column, rows_of
from sshgame.tui.pages.replay_boards import PANES, draw_flagship, draw_gunnery, turn_shown
from sshgame.tui.pages.study import Study

_STEPS = {
    **dict.fromkeys(("right", "l", "space", "enter", "wheeldown"), 1),
    **dict.fromkeys(("left", "h", "backspace", "wheelup"), -1),
    **dict.fromkeys(("down", "j", "pagedown"), 10),
    **dict.fromkeys(("up", "k", "pageup"), -10),
}


class ReplayPage(Page):
    heading = "Replay"

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self._last = len(study.positions) - 1
        self.step = self._pane = 0

    def entered(self) -> None:
        self._study.ask_for_review(self)

    def corner(self) -> Line:
        return self._study.title

    def _go(self, step: int) -> None:
        self.step = max(min(step, self._last), 0)

    def _moments(self) -> list[int]:
        """The steps worth a look: attacks that turned the match, or the costliest shots."""
        review, positions = self._study.review, self._study.positions
        if isinstance(review, FlagshipReview):
            return [attack.turn for attack in review.turning_attacks]
        if not isinstance(review, ShootingReview):
            return []
        costly = [turn for turn in review.turns if turn.best_expected - turn.expected >= 0.05]
        costly.sort(key=lambda turn: turn.expected - turn.best_expected)
        shown = partial(turn_shown, seat=review.seat)
        return sorted(bisect_left(positions, turn.number, key=shown) for turn in costly[:5])

    def _commentary(self) -> str:
        study, review = self._study, self._study.review
        view = study.positions[self.step]
        if isinstance(review, FlagshipReview):
            turning = {attack.turn: attack for attack in review.turning_attacks}
            if self.step in turning and study.seat == study.own_seat:
                return turning[self.step].describe()
        if isinstance(view, FlagshipView) and view.events:
            move = view.events[-1]
            told = f"{study.name_of(move.seat)} moved {move.start} to {move.end}"
            if attack := move.attack:
                told += (
                    f" and attacked {attack.target}: {attack.attacker} against {attack.defender}"
                )
            return f"{told}."
        if not isinstance(view, ShootingView) or not view.events:
            return "Both fleets, as they were set up."
        volley = view.events[-1]
        if isinstance(volley, Shot) and volley.seat != study.seat:
            return f"{study.name_of(volley.seat)} fired at {volley.square}: {volley.result}."
        number = turn_shown(view, study.seat)
        return review.turns[number - 1].describe() if isinstance(review, ShootingReview) else ""

    def _draw_timeline(self, canvas: Canvas, row: Region) -> None:
        canvas.line(row, 0, [(str(self.step), STRONG), (f"/{self._last}", DIM)], align="right")
        track = row.shrink((0, 2 * len(str(self._last)) + 2, 0, 0))
        per_step = (track.width - 1) / max(self._last, 1)
        canvas.put(track.x, row.y, "─" * track.width, LINE)
        canvas.put(track.x, row.y, "─" * round(self.step * per_step), ACCENT)
        for step in self._moments():
            canvas.put(track.x + round(step * per_step), row.y, "▴", DIM)
        canvas.put(track.x + round(self.step * per_step), row.y, "◉", ACCENT)
        canvas.hotspot(track, lambda x, _: self._go(round(x / per_step)))

    def draw(self, canvas: Canvas, area: Region) -> None:
        study, view = self._study, self._study.positions[self.step]
        boards = rows_of(area, 0, area.height - 3)
        if isinstance(view, FlagshipView):
            draw_flagship(canvas, boards, study, self.step)
        else:
            draw_gunnery(canvas, boards, study, self.step, self._pane)
        below = column(rows_of(area, boards.height).grow((0, 0, 1, 0)), 130)
        self._draw_timeline(canvas, rows_of(below, 0, 1))
        lines = [(line, TEXT) for line in wrap(self._commentary(), below.width) if line]
        if self.step == self._last:
            ending = [(line, STRONG) for line in wrap(study.result, below.width)]
            lines = lines[: 3 - len(ending)] + ending
        for row, (line, ink) in enumerate(lines, 1):
            canvas.line(below, row, line, ink)

    def press(self, key: str) -> None:
        if key in _STEPS:
            self._go(self.step + _STEPS[key])
        elif key in ("home", "end"):
            self._go(0 if key == "home" else self._last)
        elif key in ("n", "N") and (moments := self._moments()):
            self._go(next((step for step in moments if step > self.step), moments[0]))
        elif key == "tab":
            self._pane = (self._pane + 1) % PANES
        elif key in ("s", "S"):
            self._study.change_sides(self)
        elif key in ("escape", "q"):
            self.close()

    def hints(self) -> Hints:
        paned = self.shell.size.width < 80 and isinstance(self._study.positions[0], ShootingView)
        moments = [("n", "key moment")] if self._moments() else []
        panes = [("tab", "board")] if paned else []
        return [
            ("←→", "step"),
            *panes,
            *moments,
            ("s", "other side"),
            ("↑↓", "ten"),
            ("esc", "back"),
        ]
