"""What stands beside the board: how to play, the hints, or the result."""

from collections.abc import Sequence

from sshgame.backend.puzzle.views import PuzzleTime, PuzzleView
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Span

_HOW_TO_PLAY: list[Span] = [
    ("Only one fleet fits the reports. ", STRONG),
    ("A number is the round that fired there. The ledger has the rounds that hit each ship. ", TEXT),
    ("Ships may touch.\n", TEXT),
    ("Tab", ACCENT),
    (" lights where a ship can lie.\n", TEXT),
    ("Space", ACCENT),
    (" tries each place in turn.\n", TEXT),
    ("Backspace", ACCENT),
    (" lifts a ship.\n", TEXT),
    ("Enter", ACCENT),
    (" hands in all four.\n", TEXT),
    ("A hint or a wrong answer adds a minute.", DIM),
]


def side_text(view: PuzzleView, times: Sequence[PuzzleTime]) -> tuple[str, list[Span]]:
    """Return a title, and the text under it."""
    if view.score.solved:
        return "Solved", _result(view, times)
    if not view.hints:
        return "How to play", _HOW_TO_PLAY
    spans: list[Span] = []
    for number, hint in reversed(list(enumerate(view.hints, 1))):
        spans += [(f"{number} ", ACCENT), (f"{hint.text}\n\n", DIM if spans else TEXT)]
    return "Hints", spans


def _result(view: PuzzleView, times: Sequence[PuzzleTime]) -> list[Span]:
    score = view.score
    spans = [(f"Solved in {score.time}", GOOD), (f", {score.penalties or 'no hints'}.\n", TEXT)]
    if view.is_today:
        spans.append((f"Streak {view.streak.days}, longest {view.streak.longest}.\n", TEXT))
    if not score.on_its_day:
        spans.append(("Only today's puzzle counts for the times and the streak.\n", DIM))
    if times:
        spans.append(("\nThe day's times\n", STRONG))
    for row in times:
        ink = GOOD if row.own else TEXT
        spans += [(f"{row.rank:2} ", DIM), (f"{row.score.time:>5} {row.label}\n", ink)]
    spans.append(("\nOne way to reason\n", STRONG))
    for number, hint in enumerate(view.hints, 1):
        spans += [(f"{number} ", ACCENT), (f"{hint.text}\n", DIM)]
    return spans
