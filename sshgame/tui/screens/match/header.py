"""A match's top line: who plays, whose move it is, and the clocks. At the end, a banner."""

from sshgame.games import Phase
from sshgame.tui.drawing import CURSOR, DIM, TEXT, Canvas, Region, Span, fit, ink, line_width
from sshgame.tui.games.base import MatchSource
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.screens.match.alerts import countdown
from sshgame.tui.screens.match.status import headline
from sshgame.tui.widgets import DrawnWidget
from sshgame.tui.widgets.banner import draw_banner

_HURRY_SECONDS = 20


def clock_readings(handle: MatchSource) -> dict[int, float]:
    """The seconds to show beside each seat. Setting up has a limit of its own."""
    game = handle.view.game
    if game.phase is not Phase.SETUP:
        return dict(enumerate(handle.time_left() or ()))
    left = handle.opening_left()
    return {} if left is None else dict.fromkeys(game.to_move, left)


class MatchHeader(DrawnWidget):
    def __init__(self, handle: MatchSource) -> None:
        super().__init__()
        self._handle = handle

    def _clock(self, seat: int, seconds: float | None) -> Span:
        view = self._handle.view
        moving = seat in view.game.to_move
        mark = "▸" if moving else ""
        text = f" {mark:1} " if seconds is None else f" {mark + countdown(seconds):>5} "
        if not moving:
            return text, DIM.on("bar")
        if seconds is not None and seconds <= _HURRY_SECONDS:
            return text, ink("dark", "fire", bold=True)
        return text, CURSOR if seat == view.seat else ink("inverse", "hull", bold=True)

    def _player(self, seat: int, width: int) -> list[Span]:
        view = self._handle.view
        player, side = view.players[seat], SCREENS[view.game.game].side_ink(seat, view.seat or 0)
        # A computer or a bot is always labelled, whatever else must go.
        kind = player.label.removeprefix(player.name)
        if len(player.label) > width:
            kind = kind.replace("computer", "cpu").strip()
        name = fit(player.name, width - len(kind))
        rating = f" {player.rating_text}" if player.rating_text else ""
        if line_width(name + kind + rating) > width:
            rating = ""
        return [(f" {name}", side.on("panel")), (f"{kind}{rating} ", DIM.on("panel"))]

    def _titles(self) -> list[str]:
        """The fullest first."""
        view = self._handle.view
        title = view.config.game.title.upper()
        clock = f"{view.config.clock.label}, rated" if view.rated else view.config.clock.label
        titles = [f"{title}  {clock}", title]
        if view.series:
            near, wins = view.seat or 0, view.series.wins
            score = f"{wins[near]}-{wins[1 - near]}"
            # The players know by now which game it is, so its name gives way first.
            title = f"series {score}"
            titles = [f"{titles[0]}, {title}", f"{titles[1]}  {title}", title, score]
        if view.spectators:
            watching = f"{view.spectators} watching"
            titles = [f"{titles[0]}, {watching}", f"{title}  {watching}", *titles]
        return titles

    def draw(self, canvas: Canvas) -> None:
        bar, below = canvas.region.split_horizontal(1)
        canvas.fill(bar, "panel")
        if self._handle.view.game.outcome:
            self._draw_result(canvas, bar.shrink((0, 1, 0, 1)), below)
        else:
            self._draw_players(canvas, bar)

    def _draw_result(self, canvas: Canvas, bar: Region, below: Region) -> None:
        view, near = self._handle.view, self._handle.view.seat or 0
        word = headline(view)
        draw_banner(canvas, below, word, sinking=word == "DEFEAT")
        match = [("match ", DIM), (view.id, TEXT)] if view.was_played else []
        canvas.line(bar, 0, match, align="right", on="panel")
        room = bar.width - line_width(match) - 2
        own, other = (self._player(seat, room // 2 - 3) for seat in (near, 1 - near))
        line = [*own, ("v", DIM), *other]
        title = next((each for each in self._titles() if len(each) + line_width(line) < room), "")
        if title:
            line.append((f"  {title}", DIM))
        canvas.line(bar.translate((-1, 0)), 0, line, on="panel")

    def _draw_players(self, canvas: Canvas, bar: Region) -> None:
        near = self._handle.view.seat or 0
        clocks = clock_readings(self._handle)
        sides = []
        for seat in (near, 1 - near):
            clock = self._clock(seat, clocks.get(seat))
            sides.append([clock, *self._player(seat, bar.width // 2 - len(clock[0]) - 2)])
        own, other = sides
        canvas.line(bar, 0, own)
        canvas.line(bar, 0, [*other[1:], other[0]], align="right")
        room = bar.width - 2 * max(line_width(own), line_width(other)) - 2
        title = next((title for title in self._titles() if len(title) <= room), "")
        canvas.line(bar, 0, title, DIM.on("panel"), align="center")
