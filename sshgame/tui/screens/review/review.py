"""How well a match was played, and how lucky it was."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from sshgame.ai import Review
from sshgame.backend.history.practice import Practice
from sshgame.durations import short_duration
from sshgame.tui.drawing import ACCENT, BAD, DIM, GOOD, STRONG, TEXT, Canvas, Ink, Line, fit
from sshgame.tui.games.base import GameReplay
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.screens.base import BACK, SessionApp
from sshgame.tui.screens.help import HELP
from sshgame.tui.screens.review.page import OTHER_SIDE, AnyStudy, StudyPage
from sshgame.tui.screens.review.replay import ReplayScreen
from sshgame.tui.widgets import DrawnWidget, KeyBar, StatusLine, TitleBar, to_content
from sshgame.tui.widgets.charts import MARK, draw_gauge
from sshgame.tui.widgets.table import Cell, Column, Table

_FIGURE_COLUMNS = (Column("", stretches=True), Column("", "right"), Column("", "right"))


class Gauge(DrawnWidget):
    """A figure with a bar. It has a frame if it has the rows for one."""

    def __init__(self, label: str, *, id: str) -> None:
        super().__init__(id=id)
        self._label = label
        self._figure = "–"
        self._bar = (0.0, 0.0, TEXT)

    def show(self, figure: str, start: float = 0, end: float = 0, colour: Ink = TEXT) -> None:
        """The bar runs between two shares of its width."""
        self._figure, self._bar = figure, (start, end, colour)
        self.refresh()

    def draw(self, canvas: Canvas) -> None:
        if canvas.height > 2:
            row = canvas.box(canvas.region, "", "panel")
        else:
            canvas.fill(canvas.region, "panel")
            row = canvas.region.shrink((0, 2, 0, 2))
        words = [(f"{self._label:5}", TEXT), (f"{self._figure:>6} ", STRONG)]
        end = canvas.line(row, 0, words, on="panel")
        draw_gauge(canvas, row.shrink((0, 0, 0, end - row.x)), *self._bar)


class ReviewChart(DrawnWidget):
    def __init__(self, game_replay: GameReplay[Any, Any]) -> None:
        super().__init__()
        self._game_replay = game_replay

    def draw(self, canvas: Canvas) -> None:
        study = self._game_replay.study
        if study.review and study.review.has_findings:
            self._game_replay.draw_chart(canvas, study.review)
            return
        inside = canvas.box(canvas.region, "", "panel")
        words = study.review.summary()[0] if study.review else study.why_no_review
        canvas.paragraph(inside, inside.height // 2 - 1, words, DIM.on("panel"), align="center")


def _figure_rows(study: AnyStudy, name_width: int) -> list[list[Cell]]:
    """A column for each side, such as of shots and accuracy."""
    game, seats = study.replay.config.game, (study.seat, 1 - study.seat)
    inks = [SCREENS[game.name].side_ink(seat, study.seat) for seat in seats]
    names: list[Cell] = [
        [(fit(study.name_of(seat), name_width), ink)] for seat, ink in zip(seats, inks, strict=True)
    ]
    rows: list[list[Cell]] = [["", *names]]
    for ours, theirs in zip(
        *(game.figures(study.positions[-1], seat) for seat in seats), strict=True
    ):
        rows.append([[(ours.label, DIM)], [(ours.text, STRONG)], [(theirs.text, STRONG)]])
    return rows


def _details(review: Review) -> list[Line]:
    """Nothing, if the key moments have said it all."""
    details = review.details()
    if not details or (not review.decisions and len(details) <= len(review.key_moments())):
        return []
    return [[("Turn by turn", ACCENT)], *([(sentence, DIM)] for sentence in details)]


class ReviewScreen(StudyPage):
    TITLE = "Review"
    BINDINGS = [
        Binding("enter", "replay", "step through", tooltip="Step through the match"),
        Binding(
            "1",
            "try(0)",
            "try it yourself",
            key_display="1-3",
            tooltip="Play that decision again, with the secrets hidden",
        ),
        Binding("2", "try(1)", show=False),
        Binding("3", "try(2)", show=False),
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

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with VerticalScroll():
            with HorizontalGroup(id="overview"):
                with Vertical(id="numbers"):
                    yield Gauge("Skill", id="skill")
                    yield Gauge("Luck", id="luck")
                    figures = Table()
                    figures.border_title = "Figures"
                    figures.can_focus = False
                    yield figures
                yield ReviewChart(self.game_replay)
            yield Static(id="findings")
            yield Static(id="details")
        seconds = self.study.replay.seconds_played
        took = "" if seconds is None else f" It took {short_duration(seconds)}."
        yield StatusLine([(self.study.result, STRONG), (took, DIM)])
        yield KeyBar()

    def show_study(self) -> None:
        review: Review | None = self.study.review
        skill, luck = self.query_one("#skill", Gauge), self.query_one("#luck", Gauge)
        findings: list[Line] = []
        details: list[Line] = []
        if review and review.skill is not None:
            skill.show(str(review.skill), 0, review.skill / 100, ACCENT)
        else:
            skill.show("–")
        if review and review.has_findings:
            end = 0.5 + review.luck / review.luck_scale / 2
            luck.show(f"{review.luck:+.1f}", 0.5, end, GOOD if review.luck >= 0 else BAD)
            findings, details = self._findings(review), _details(review)
        else:
            luck.show("–")
        self._write("#findings", findings)
        self._write("#details", details)
        self.query_one(ReviewChart).refresh()
        self.on_resize()
        self.refresh_bindings()

    def on_resize(self) -> None:
        name_width = 24 if self.client.size.width >= 120 else 7
        self.query_one(Table).show(_FIGURE_COLUMNS, _figure_rows(self.study, name_width))

    def _write(self, selector: str, lines: list[Line]) -> None:
        text, static = Content("\n").join(map(to_content, lines)), self.query_one(selector, Static)
        # Updated both just before and just after the first layout, it would keep its first height.
        if text != static.content:
            static.update(text)

    def _findings(self, review: Review) -> list[Line]:
        study = self.study
        lines: list[Line] = []
        if study.seat != study.own_seat:
            lines.append([(f'Here "you" are {study.name_of(study.seat)}.', GOOD)])
        for number, decision in enumerate(review.decisions, 1):
            lines.append(
                [(f"{number} ", ACCENT), (decision.choice, STRONG), (f" {decision.why}", TEXT)]
            )
        lines += review.summary()
        if not review.decisions:
            for moment in review.key_moments():
                lines.append([(f"{MARK} ", ACCENT), (moment.sentence, DIM)])
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "try":
            return True
        # The boards of a match need a session, which the replay of a file has not.
        review, (index,) = self.study.review, parameters
        decisions = range(len(review.decisions)) if review else ()
        return isinstance(self.client, SessionApp) and index in decisions

    def action_try(self, index: int) -> None:
        review = self.study.review
        if review and isinstance(self.client, SessionApp):
            self.client.open_practice(Practice(self.study.replay, review, review.decisions[index]))

    def action_replay(self) -> None:
        self.client.push_screen(ReplayScreen(self.study))
