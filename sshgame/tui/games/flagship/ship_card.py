"""What is known of one ship: the values that it can have, and what it has done."""

from sshgame.games import Square
from sshgame.games.flagship.board import SIDE_NAMES, rank_name
from sshgame.games.flagship.deduction import possible_values
from sshgame.games.flagship.past import Act, Encounter, ShipRecord
from sshgame.games.flagship.view import FlagshipView
from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT, Canvas, Line, Region, Span

_VERBS = {
    Act.SANK: "sank",
    Act.BLOCKED: "only blocked",
    Act.APPROACHED: "closed on",
    Act.LEFT: "drew back from",
}


def _heading(view: FlagshipView, square: Square, record: ShipRecord) -> Line:
    moves = "1 move" if record.moves == 1 else f"{record.moves} moves"
    story = f"{moves} from {view.board[square].origin}" if record.moves else "has not moved"
    return [(f"{square} ", ACCENT), (story, TEXT)]


def _values(view: FlagshipView, square: Square, guess: int | None) -> Line:
    values = possible_values(view, view.board[square])
    if len(values) == 1:
        return [("Is a ", DIM), (rank_name(values[0]), STRONG)]
    spans: list[Span] = [("Can be", DIM)]
    spans += [
        (f" {value}?", ACCENT) if value == guess else (f" {value}", STRONG) for value in values
    ]
    return spans


def _encounter(view: FlagshipView, encounter: Encounter) -> Line:
    other = encounter.other
    whose = "your" if other.seat == view.seat else SIDE_NAMES[other.seat]
    known = "!" if other.announced and encounter.act is not Act.SANK else ""
    what = f"{other.value}{known}" if other.value else str(encounter.square)
    return [(f"{_VERBS[encounter.act]} {whose} {what}", TEXT), (f" #{encounter.turn}", DIM)]


def draw_ship_card(
    canvas: Canvas,
    area: Region,
    view: FlagshipView,
    square: Square,
    record: ShipRecord,
    guess: int | None,
) -> int:
    """Return how many rows it takes. The latest encounters come first, as many as fit."""
    lines = [_heading(view, square, record), _values(view, square, guess)]
    lines += [_encounter(view, encounter) for encounter in reversed(record.encounters)]
    if record.moves > 1:
        lines.append([("Came by ", DIM), (" ".join(map(str, record.route)), TEXT)])
    for row, line in enumerate(lines[: area.height]):
        canvas.line(area, row, line)
    return len(lines)
