"""A match's title bar: who plays, whose move it is, and the clocks."""

from sshgame.backend import MatchHandle
from sshgame.games import Phase
from sshgame.tui.kit import CHOSEN, CURSOR, DIM, STRONG, Canvas, Region, Span, fit, ink, line_width
from sshgame.tui.match.clocks import countdown

_HURRY_SECONDS = 20


def clock_readings(handle: MatchHandle) -> dict[int, float]:
    """The seconds to show beside each seat. Setting up has a limit of its own."""
    game = handle.view.game
    if game.phase is not Phase.SETUP:
        return dict(enumerate(handle.time_left() or ()))
    left = handle.opening_left()
    return {} if left is None else dict.fromkeys(game.to_move, left)


def _side(handle: MatchHandle, seat: int, seconds: float | None, width: int) -> list[Span]:
    player, moving = handle.view.players[seat], seat in handle.view.game.to_move
    clock = ("▸" * moving) + (countdown(seconds) if seconds is not None else "")
    lit = CURSOR if seat == handle.seat else CHOSEN
    if seconds is not None and seconds <= _HURRY_SECONDS:
        lit = ink("bright", "fire", bold=True)
    spans = [
        (
            f" {clock:>5} " if seconds is not None else f" {clock:1} ",
            lit if moving else DIM.on("panel"),
        )
    ]
    width -= line_width(spans) + 2
    # A computer or a bot is always labelled, whatever else must go.
    kind = player.label.removeprefix(player.name)
    if len(player.label) > width:
        kind = kind.replace("computer", "cpu").strip()
    name = fit(player.name, width - len(kind))
    rating = f" {player.rating_text}" if player.rating_text else ""
    rating = rating if line_width(name + kind + rating) <= width else ""
    return [*spans, (f" {name}", STRONG.on("bar")), (f"{kind}{rating} ", DIM.on("bar"))]


def draw_match_bar(canvas: Canvas, handle: MatchHandle) -> None:
    bar, near = Region(0, 0, canvas.width, 1), handle.seat or 0
    clocks = clock_readings(handle)
    own, other = (_side(handle, s, clocks.get(s), bar.width // 2) for s in (near, 1 - near))
    canvas.fill(bar, "bar")
    canvas.line(bar, 0, own)
    canvas.line(bar, 0, [*other[1:], other[0]], align="right")
    room = bar.width - 2 * max(line_width(own), line_width(other)) - 2
    config = handle.view.config
    title = config.game.title.upper()
    for middle in (f"{title}  {config.clock.label}{', rated' * handle.view.rated}", title):
        if len(middle) <= room:
            canvas.line(bar, 0, middle, ink("sky", "bar"), align="center")
            break
