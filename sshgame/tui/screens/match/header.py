"""What a player must not miss in a match: whose move it is, the clocks, absences and offers."""

from collections.abc import Iterator
from math import ceil

from sshgame.durations import HOUR, MINUTE, tight_duration
from sshgame.games import SEATS, Phase
from sshgame.tui.drawing import CURSOR, DIM, TEXT, Canvas, Region, Span, ink, line_width
from sshgame.tui.games.base import MatchSource, name_of
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.widgets import DrawnWidget
from sshgame.tui.widgets.banner import draw_banner
from sshgame.tui.widgets.players import who

_FIRST_MOVE_WARNING_SECONDS = 30
_HURRY_SECONDS = 20


def _step(seconds: float) -> int:
    """A countdown changes seldom, since every change is a packet to send."""
    return 1 if seconds <= MINUTE else 10 if seconds <= 3 * HOUR else HOUR


def countdown(seconds: float) -> str:
    step = _step(seconds)
    shown = max(ceil(seconds / step), 0) * step
    if step < HOUR:
        return f"{shown // MINUTE}:{shown % MINUTE:02}"
    return tight_duration(shown)


def until_change(seconds: float) -> float:
    return seconds % _step(seconds) or _step(seconds)


def _first_move_left(handle: MatchSource) -> float | None:
    return handle.opening_left() if handle.view.game.phase is Phase.PLAY else None


def alert_countdowns(handle: MatchSource) -> list[float]:
    """The seconds left of each countdown that may change an alert."""
    countdowns = [*map(handle.grace_left, SEATS), _first_move_left(handle)]
    return [left for left in countdowns if left]


def alerts(handle: MatchSource) -> Iterator[str]:
    view = handle.view
    if view.why_unrated and (view.game.phase is Phase.SETUP or view.game.outcome):
        yield view.why_unrated
    for seat, player in enumerate(view.players):
        grace = None if seat == view.seat else handle.grace_left(seat)
        if grace is not None and (grace or not view.playing):
            yield f"{player.name} is disconnected ({countdown(grace)} left)."
        elif grace is not None:
            way_out = "claim the win" if view.claim_wins else "end the match"
            yield f"{player.name} is disconnected. Wait, or press w to {way_out}."
    if view.playing and view.draw_offer == view.seat:
        yield "Draw offered. Esc to take it back."
    elif view.playing and view.draw_offer is not None:
        yield f"{name_of(view, view.draw_offer)} offers a draw. Esc to answer."
    left = _first_move_left(handle) if view.your_move else None
    if left is not None and left <= _FIRST_MOVE_WARNING_SECONDS:
        otherwise = "you lose" if view.in_competition else "the match is aborted"
        yield f"Move within {countdown(left)}, or {otherwise}."
    if view.game.outcome and view.seat is not None and not view.rematch_id:
        other = view.players[1 - view.seat]
        if not (other.present or view.config.clock.slow):
            yield f"{other.name} has left."
        elif view.wants_rematch[1 - view.seat]:
            yield f"{other.name} wants a rematch."
        elif view.wants_rematch[view.seat]:
            yield "Rematch offered. m to take it back."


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
        side = SCREENS[view.game.game].side_ink(seat, view.seat or 0)
        (name, _), (kind, _) = who(view.players[seat], width)
        return [(f" {name}", side.on("panel")), (f"{kind} ", DIM.on("panel"))]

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
        winner = view.game.outcome and view.game.outcome.winner
        word = "VICTORY" if winner == view.seat else "DEFEAT"
        if winner is None or view.seat is None:
            word = "MATCH OVER"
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
