"""How well a match was played, and how lucky it was."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Static

from sshgame.ai import Review
from sshgame.durations import short_duration
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Canvas, Line, fit
from sshgame.tui.games.base import GameReplay
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.screens.base import BACK, SessionApp
from sshgame.tui.screens.help import HELP
from sshgame.tui.screens.review.decisions import Decisions
from sshgame.tui.screens.review.page import OTHER_SIDE, AnyStudy, StudyPage
from sshgame.tui.screens.review.replay import ReplayScreen
from sshgame.tui.widgets import DrawnWidget, KeyBar, StatusLine, TitleBar, to_content
from sshgame.tui.widgets.charts import MARK
from sshgame.tui.widgets.table import Cell, Column, Table

_FIGURE_COLUMNS = (Column("", stretches=True), Column("", "right"), Column("", "right"))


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


def _findings(study: AnyStudy, review: Review) -> Line:
    """Key moments are listed only if there is no decision to try, and only if not told already."""
    summary = " ".join(review.summary())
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
        Binding(
            "1",
            "try(0)",
            "try",
            key_display="1-3",
            tooltip="Play that decision again, with the secrets hidden",
        ),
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

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with VerticalScroll():
            yield Static(id="findings")
            yield Decisions(self.game_replay)
            with HorizontalGroup(id="overview"):
                figures = Table()
                figures.border_title = "Figures"
                figures.can_focus = False
                yield figures
                yield ReviewChart(self.game_replay)
        seconds = self.study.replay.seconds_played
        took = "" if seconds is None else f" It took {short_duration(seconds)}."
        yield StatusLine([(self.study.result, STRONG), (took, DIM)])
        yield KeyBar()

    def show_study(self) -> None:
        review: Review | None = self.study.review
        line = _findings(self.study, review) if review and review.has_findings else ""
        text, findings = to_content(line), self.query_one("#findings", Static)
        # Updated both just before and just after the first layout, it would keep its first height.
        if text != findings.content:
            findings.update(text)
        self._decisions.step(0)
        self.set_class(bool(self._decisions.practices), "-decisions")
        self.query_one(ReviewChart).refresh()
        self.on_resize()
        self.refresh_bindings()

    def on_resize(self) -> None:
        name_width = 24 if self.client.size.width >= 120 else 7
        self.query_one(Table).show(_FIGURE_COLUMNS, _figure_rows(self.study, name_width))

    @property
    def _decisions(self) -> Decisions:
        return self.query_one(Decisions)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        decisions = len(self.study.review.decisions) if self.study.review else 0
        if action == "try":
            # The boards of a match need a session, which the replay of a file has not.
            return isinstance(self.client, SessionApp) and parameters[0] in range(decisions)
        return {"step": decisions > 1, "answer": decisions > 0}.get(action, True)

    def action_step(self, step: int) -> None:
        self._decisions.step(step)
        # On a narrow screen, the words are under the board.
        self.call_after_refresh(self._decisions.query_one(Static).scroll_visible, animate=False)

    def action_answer(self) -> None:
        if practice := self._decisions.chosen:
            practice.answered = True
            self.action_step(0)

    def action_try(self, index: int) -> None:
        self._decisions.choose(index)
        if (practice := self._decisions.chosen) and isinstance(self.client, SessionApp):
            self.client.open_practice(practice)

    def action_replay(self) -> None:
        self.client.push_screen(ReplayScreen(self.study))
