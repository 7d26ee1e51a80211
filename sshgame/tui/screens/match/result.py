"""How a finished match is summed up: a banner, the result in words, and the figures."""

from sshgame.backend.match.model.view import MatchView
from sshgame.durations import short_duration
from sshgame.tui.drawing import DIM, STRONG, TEXT, Line, Span, ink, line_width
from sshgame.tui.screens.match.status import Row


def result_rows(view: MatchView, width: int, *, crowded: bool) -> list[Row]:
    """`crowded`: rows are scarce, so the banner takes in the sentence if that fits."""
    assert view.game.outcome
    names = [player.name for player in view.players]
    sentence = view.config.game.describe_outcome(view.game.outcome, names, view.seat)
    sentence = f"{sentence} {view.series_text}".rstrip()
    figures = _figures(view, width) if view.game.events else []
    joined = _banner(view, f"    {sentence}")
    if crowded and line_width(joined.line) <= width:
        return [joined, *map(Row, figures)]
    return [_banner(view), Row(sentence), *map(Row, figures)]


def _banner(view: MatchView, after: str = "") -> Row:
    assert view.game.outcome
    winner, own = view.game.outcome.winner, view.players[view.seat or 0]
    if winner is None or view.seat is None:
        word, ground, lettering = "MATCH OVER", "chosen", "dark"
    elif winner == view.seat:
        word, ground, lettering = "VICTORY", "cursor", "dark"
    else:
        word, ground, lettering = "DEFEAT", "fire", "bright"
    text = " ".join(word)
    if view.seat is not None and own.rating is not None and own.rating_change is not None:
        text += f"    {own.rating + own.rating_change} ({own.rating_change:+})"
    return Row([(text + after, ink(lettering, bold=True))], ground)


def _figures(view: MatchView, width: int) -> list[Line]:
    """The viewer's side first. No figure is broken between two rows."""
    near = view.seat or 0
    own, other = (view.config.game.figures(view.game, seat) for seat in (near, 1 - near))
    figures: list[list[Span]] = [
        [(f"{ours.label} ", DIM), (ours.text, STRONG), (" v ", DIM), (theirs.text, TEXT)]
        for ours, theirs in zip(own, other, strict=True)
    ]
    if view.seconds_played is not None:
        figures.append([("Time ", DIM), (short_duration(view.seconds_played), STRONG)])
    rows: list[list[Span]] = []
    for figure in figures:
        if rows and line_width(rows[-1]) + 3 + line_width(figure) <= width:
            rows[-1] += [("   ", TEXT), *figure]
        else:
            rows.append(figure)
    return list(rows)
