"""How well a match was played, and how lucky it was."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from sshgame.ai import Review
from sshgame.backend.history.practice import Practice
from sshgame.durations import short_duration
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Canvas, Line
from sshgame.tui.games.base import TWO_COLUMNS
from sshgame.tui.screens.base import BACK, SessionApp
from sshgame.tui.screens.help import HELP
from sshgame.tui.screens.review.page import OTHER_SIDE, AnyStudy, StudyPage
from sshgame.tui.screens.review.replay import ReplayScreen
from sshgame.tui.widgets import Drawing, KeyBar, StatusLine, TitleBar, to_content
from sshgame.tui.widgets.charts import MARK
from sshgame.tui.widgets.table import Cell, Column, Table

_FIGURE_COLUMNS = (Column("", stretches=True), Column("", "right"), Column("", "right"))
_METER_WIDTH = 10
_ASK: Line = [("What was better? Press ", TEXT), ("a", ACCENT), (" to be told.", TEXT)]


def _skill_meter(skill: int) -> Line:
    full = round(skill * _METER_WIDTH / 100)
    meter = [("▰" * full, ACCENT), ("▫" * (_METER_WIDTH - full), DIM)]
    return [(f"Skill {skill} of 100 ", STRONG), *meter]


def _findings(study: AnyStudy, review: Review, narrow: bool) -> Line:
    """Key moments are listed only if there is no decision to try, and only if not told already."""
    # The title gives the skill.
    sentences = review.summary() if review.skill is None else review.findings()
    summary = ("\n" if narrow else " ").join(sentences)
    line = [(summary, TEXT)]
    if study.seat != study.own_seat:
        line.insert(0, (f'Here "you" are {study.name_of(study.seat)}. ', GOOD))
    for _, sentence in () if review.decisions else review.key_moments():
        if sentence.lower() not in summary.lower():
            line += [(f"\n{MARK} ", ACCENT), (sentence, DIM)]
    return line


class ReviewScreen(StudyPage):
    TITLE = "Review"
    BINDINGS = [
        Binding("right,l", "step(1)", "choose", key_display="←→", priority=True),
        Binding("left,h", "step(-1)", show=False, priority=True),
        Binding("t", "try", "try", tooltip="Play this decision again. 1 to 3 pick another"),
        Binding("1", "try(0)", show=False),
        Binding("2", "try(1)", show=False),
        Binding("3", "try(2)", show=False),
        Binding("a", "answer", "answer", tooltip="Show the better move, and why"),
        Binding("enter", "replay", "replay", tooltip="Step through the match, with the best moves"),
        OTHER_SIDE,
        Binding(
            "up", "focused.scroll_up", show=False, key_display="↑↓", tooltip="Scroll", priority=True
        ),
        Binding("k", "focused.scroll_up", show=False),
        Binding("j", "focused.scroll_down", show=False),
        Binding("space", "focused.page_down", show=False),
        HELP,
        BACK,
    ]

    def __init__(self, study: AnyStudy) -> None:
        super().__init__(study)
        self._by_seat: dict[int, list[Practice]] = {}
        """They are kept, since each knows whether it has been answered."""
        self._chosen = 0

    @property
    def _practices(self) -> list[Practice]:
        return self._by_seat.get(self.study.seat, [])

    def compose(self) -> ComposeResult:
        figures = Table()
        figures.border_title, figures.can_focus = "Figures", False
        if (seconds := self.study.replay.seconds_played) is not None:
            figures.border_title = f"It took {short_duration(seconds)}"
        yield TitleBar()
        with VerticalScroll():
            yield Static(id="findings", classes="panel")
            yield Drawing(self._draw_decision, id="board")
            yield Static(id="decisions", classes="panel")
            yield figures
            yield Drawing(self._draw_chart, id="chart")
        yield StatusLine([(self.study.result, STRONG)])
        yield KeyBar()

    def _draw_decision(self, canvas: Canvas) -> None:
        if self._practices:
            each = self._practices[self._chosen]
            self.game_replay.draw_decision(canvas, each.view, each.decision, answered=each.answered)

    def _draw_chart(self, canvas: Canvas) -> None:
        if self.study.review and self.study.review.has_findings:
            self.game_replay.draw_chart(canvas, canvas.region, self.study.review)

    def show_study(self) -> None:
        study, review = self.study, self.study.review
        if review and study.seat not in self._by_seat:
            made = [Practice(study.replay, review, decision) for decision in review.decisions]
            self._by_seat[study.seat] = made
        title = _skill_meter(review.skill) if review and review.skill is not None else "Findings"
        narrow = self.client.size.width < TWO_COLUMNS
        findings = _findings(study, review, narrow) if review else study.why_no_review
        self._write("#findings", title, findings)
        self.query("#board, #decisions").set(display=bool(self._practices))
        self.query_one("#chart").refresh()
        self.on_resize()
        self.refresh_bindings()

    def _write(self, selector: str, title: Line, *lines: Line) -> None:
        panel, text = self.query_one(selector, Static), to_content(*lines)
        panel.border_title = to_content(title)
        panel.update(text)
        # Updated both just before and just after a layout, it would keep its cached height.
        panel.styles.reset()

    def on_resize(self) -> None:
        study, room = self.study, 22 if self.client.size.width >= 120 else 10
        seats = (study.seat, 1 - study.seat)
        rows: list[list[Cell]] = [["", *([self.name_of(seat, room)] for seat in seats)]]
        figures = (study.replay.config.game.figures(study.positions[-1], seat) for seat in seats)
        for ours, theirs in zip(*figures, strict=True):
            rows.append([[(ours.label, DIM)], [(ours.text, STRONG)], [(theirs.text, STRONG)]])
        self.query_one(Table).show(_FIGURE_COLUMNS, rows)
        self._choose(self._chosen)
        width, height = self.client.size
        narrow = width < TWO_COLUMNS
        beside = bool(self._practices) and not narrow
        large = width >= 80 and height - 3 >= self.game_replay.DECISION_ROWS
        self.set_class(beside and large, "-large-board")
        self.set_class(beside and not large, "-small-board")
        # One under another, the short parts come first.
        order = "#chart Table #board #decisions" if narrow else "#board #decisions Table #chart"
        for part in reversed(order.split()):
            self.query_one(VerticalScroll).move_child(self.query_one(part), after=0)

    def _choose(self, index: int) -> None:
        """A tall screen lists the other decisions too."""
        if not (practices := self._practices):
            return
        self._chosen = index % len(practices)
        lines: list[Line] = []
        for at, each in enumerate(practices):
            if at == self._chosen:
                lines.append([(f"▸{at + 1} ", ACCENT), (each.question, STRONG)])
                lines.append(each.answer if each.answered else _ASK)
            elif self.client.size.height >= 30:
                lines.append([(f" {at + 1} {each.question}", DIM)])
        title = f"Decision {self._chosen + 1} of {len(practices)}"
        self._write("#decisions", [(title, STRONG)], *lines)
        self.query_one("#board").refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        decisions = len(self._practices)
        if action == "try":
            (index,) = parameters or (self._chosen,)
            # The boards of a match need a session, which the replay of a file has not.
            return isinstance(self.client, SessionApp) and index in range(decisions)
        return {"step": decisions > 1, "answer": decisions > 0}.get(action, True)

    def action_step(self, step: int) -> None:
        self._choose(self._chosen + step)
        # On a narrow screen, the words are under the board.
        self.call_after_refresh(self.query_one("#decisions").scroll_visible, animate=False)

    def action_answer(self) -> None:
        self._practices[self._chosen].answered = True
        self.action_step(0)

    def action_try(self, index: int | None = None) -> None:
        assert isinstance(self.client, SessionApp)
        self._choose(self._chosen if index is None else index)
        self.client.open_practice(self._practices[self._chosen])

    def action_replay(self) -> None:
        # A game puts its analysis in the last pane.
        self.client.push_screen(ReplayScreen(self.study, pane=-1))
