"""The lines between the boards and the status line."""

from typing import TYPE_CHECKING

from sshgame.games import SEATS, Phase
from sshgame.tui.engine.canvas import spans_of, wrap_line
from sshgame.tui.kit import ACCENT, DIM, TEXT, Canvas, Line, Region, Span, ink, line_width
from sshgame.tui.match.clocks import countdown

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

ROWS = 2
"""Kept free for them. More lines than this cover the bottom of the station."""
_FIRST_MOVE_WARNING = 30
Row = tuple[Line, str]
"""A line and its background."""


def first_move_left(page: "MatchPage") -> float | None:
    return page.handle.opening_left() if page.game_view.phase is Phase.PLAY else None


def _alerts(page: "MatchPage") -> list[str]:
    handle, view = page.handle, page.handle.view
    alerts = []
    for seat in (seat for seat in SEATS if seat != handle.seat):
        grace, name = handle.grace_left(seat), view.players[seat].name
        if grace is not None and (grace or not page.playing):
            alerts.append(f"{name} is disconnected ({countdown(grace)} left).")
        elif grace is not None:
            way_out = "end the match" if view.can_abort else "claim the win"
            alerts.append(f"{name} is disconnected. Wait, or press w to {way_out}.")
    if page.playing and view.draw_offer == handle.seat:
        alerts.append("You have offered a draw.")
    elif page.playing and view.draw_offer is not None:
        alerts.append(f"{page.name_of(view.draw_offer)} offers a draw. Esc to answer.")
    left = first_move_left(page)
    if left is not None and left <= _FIRST_MOVE_WARNING and handle.seat in view.game.to_move:
        alerts.append(f"Move within {countdown(left)}, or the match is aborted.")
    if page.ending and (rematch := page.ending.rematch_news()):
        alerts.append(rematch)
    return alerts


def _news(page: "MatchPage", width: int) -> list[Line]:
    news = page.station.news()
    joined: list[Span] = [span for line in news for span in (*spans_of(line), ("  ", TEXT))]
    return [joined] if news and line_width(joined) <= width else news


def draw_messages(canvas: Canvas, area: Region, page: "MatchPage") -> None:
    width = area.width - 2
    lines: list[Row] = [([(alert, ACCENT)], "page") for alert in _alerts(page)]
    if said := page.recent_chat():
        lines.append((said, "page"))
    if page.ending:
        word, ground = page.ending.banner()
        lettering = ink("bright" if ground == "fire" else "dark", bold=True)
        lines.append(([(word, lettering)], ground))
        lines.append((page.ending.result(), "page"))
    else:
        lines += [(line, "page") for line in _news(page, width)]
    if page.coach and (advice := page.coach(page)):
        lines.append(([(f"▸ {advice}", ink("dark"))], "chosen"))
    rows = [(row, ground) for line, ground in lines for row in wrap_line(line, width)[:4]]
    if page.playing and page.session.resume_code and len(rows) < ROWS:
        rows.insert(0, ([(f"Resume code {page.session.resume_code}", DIM)], "page"))
    for y, (row, ground) in enumerate(rows, area.bottom - len(rows)):
        canvas.fill(Region(0, y, area.width, 1), ground)
        canvas.line(Region(1, y, width, 1), 0, row, align="center", on=ground)
