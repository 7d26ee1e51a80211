"""How well a match was played, and how lucky it was."""

import asyncio
from functools import partial

from sshgame.ai import FlagshipReview, Review, ShootingReview
from sshgame.tui.kit import (
    ACCENT,
    BAD,
    DIM,
    GOOD,
    STRONG,
    TEXT,
    Canvas,
    Hints,
    Line,
    Page,
    Region,
    Scroller,
    centred,
    wrap,
)
from sshgame.tui.pages.charts import draw_balance, draw_gauge, draw_race
from sshgame.tui.pages.parts import WIDE, column, rows_of
from sshgame.tui.pages.replay import ReplayPage
from sshgame.tui.pages.study import Study
from sshgame.tui.session_page import SessionPage

_GREAT_LUCK = {"flagship": 20.0}
"""The luck that fills half of its gauge, where that is not five hits."""


def _open(
    kind: type["ReviewPage | ReplayPage"], page: SessionPage, match_id: str, seat: int | None
) -> None:
    session = page.session

    async def prepare() -> Study:
        replay = await session.history.replay(match_id)
        ids = [player.player_id for player in replay.players]
        own = ids.index(session.player.id) if session.player.id in ids else None
        reviewer, side = partial(session.history.review, replay), own if seat is None else seat
        # Playing a long match through takes longer than other players should wait.
        return await asyncio.to_thread(Study, replay, reviewer, side or 0, own)

    def show(study: Study) -> None:
        if page.shell.top is page:
            page.open(kind(study))

    page.act(prepare(), show)


def open_review(page: SessionPage, match_id: str, seat: int | None = None) -> None:
    """Without a seat, from the player's own side."""
    _open(ReviewPage, page, match_id, seat)


def open_replay(page: SessionPage, match_id: str, seat: int | None = None) -> None:
    _open(ReplayPage, page, match_id, seat)


class ReviewPage(Page):
    heading = "Review"

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study, self._scroller = study, Scroller()

    def entered(self) -> None:
        self._study.ask_for_review(self)

    def corner(self) -> Line:
        return self._study.title

    def draw(self, canvas: Canvas, area: Region) -> None:
        study, review = self._study, self._study.review
        if review is None or review.skill is None:
            waiting = study.failure or "Studying the match…"
            text = review.summary()[0] if review else waiting
            canvas.paragraph(centred(column(area), 60, 3), 0, text, DIM, align="center")
            return
        area = centred(column(area, 110), 110, 30)
        wide = area.width >= WIDE
        self._draw_gauges(canvas, rows_of(area, 0, 3 if wide else 2), review)
        lines = self._findings(review, area.width - 2)
        top = 3 if wide else 2
        chart = rows_of(area, top, min(max(area.height - top - len(lines), 7), 20))
        self._draw_chart(canvas, chart, review)
        words = rows_of(area, chart.bottom - area.y).shrink((0, 0, 0, 1))
        self._scroller.draw(canvas, words, lines)

    def _findings(self, review: Review, width: int) -> list[Line]:
        study = self._study
        sentences = [(sentence, TEXT) for sentence in review.summary()]
        if study.seat != study.own_seat:
            sentences.insert(0, (f'Here "you" are {study.name_of(study.seat)}.', GOOD))
        if isinstance(review, FlagshipReview):
            sentences += [(f"◉ {attack.describe()}", DIM) for attack in review.turning_attacks]
        return [[(line, ink)] for text, ink in sentences for line in wrap(text, width)]

    def _draw_gauges(self, canvas: Canvas, area: Region, review: Review) -> None:
        luck = 0.5 + review.luck / _GREAT_LUCK.get(review.game, 5.0) / 2
        gauges = (
            ("Skill", f"{review.skill}", 0.0, (review.skill or 0) / 100, ACCENT),
            ("Luck", f"{review.luck:+.1f}", 0.5, luck, GOOD if review.luck >= 0 else BAD),
        )
        for index, (label, figure, start, end, colour) in enumerate(gauges):
            if area.height > 2:
                frame = area.split_vertical(area.width // 2)[index]
                row = canvas.box(frame, "", "panel")
            else:
                canvas.fill(rows_of(area, index, 1), "panel")
                row = rows_of(area, index, 1).shrink((0, 2, 0, 2))
            canvas.line(row, 0, [(f"{label:5}", TEXT), (f"{figure:>6}", STRONG)], on="panel")
            draw_gauge(canvas, row.shrink((0, 0, 0, 12)), start, end, colour)

    def _draw_chart(self, canvas: Canvas, frame: Region, review: Review) -> None:
        ours, theirs = (self._study.name_of(seat) for seat in (review.seat, 1 - review.seat))
        if isinstance(review, ShootingReview):
            title = [("Hits  ", STRONG), (f"█ {ours}  ", GOOD), (f"─ {theirs}", BAD)]
            race = (review.race[review.seat], review.race[1 - review.seat])
            draw_race(canvas, canvas.box(frame, title, "panel"), *race, review.fleet_squares)
        elif isinstance(review, FlagshipReview):
            title = [("Forces  ", STRONG), (f"▴ {ours}  ", GOOD), (f"▾ {theirs}", BAD)]
            turns = [attack.turn for attack in review.turning_attacks]
            draw_balance(canvas, canvas.box(frame, title, "panel"), review.balance, turns)

    def status(self) -> Line:
        return [(self._study.result, STRONG)]

    def press(self, key: str) -> None:
        if key == "enter":
            self.open(ReplayPage(self._study))
        elif key in ("s", "S"):
            self._study.change_sides(self)
        elif key in ("escape", "q"):
            self.close()
        else:
            self._scroller.press(key)

    def hints(self) -> Hints:
        return [("enter", "step through"), ("s", "other side"), ("esc", "back")]
