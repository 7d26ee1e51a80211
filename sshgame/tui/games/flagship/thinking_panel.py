"""Flagship's tools for thinking: a chosen ship's record, the pencil, and earlier positions."""

from functools import partial

from sshgame.backend.match.notes import PENCIL_NOTE
from sshgame.games import RulesError, Square
from sshgame.games.flagship.arranging import VALUE_KEYS
from sshgame.games.flagship.board import HOME_ROW, SIDE_NAMES, rank_name
from sshgame.games.flagship.deduction import (
    check_unknown_ship,
    hidden_values,
    possible_values,
    read_guesses,
    write_guess,
)
from sshgame.games.flagship.past import Act, Encounter, ShipRecord, position_after, ship_records
from sshgame.games.flagship.view import FlagshipView
from sshgame.tui.board import Tiles
from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT, Canvas, Line, Region, Span
from sshgame.tui.games.base import PanelOwner
from sshgame.tui.games.flagship.board_panel import FlagshipBoardPanel
from sshgame.tui.games.flagship.tiles import as_picked, flagship_tiles, sunk_tiles
from sshgame.tui.widgets import Item
from sshgame.words import count

_VERBS = {
    Act.SANK: "sank",
    Act.BLOCKED: "only blocked",
    Act.APPROACHED: "closed on",
    Act.LEFT: "drew back from",
}
_RECORD_ROWS = 4
_KEYS = {value: key for key, value in VALUE_KEYS.items()}


def _heading(view: FlagshipView, square: Square, record: ShipRecord) -> Line:
    moves = count(record.moves, "move")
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


def ship_card(
    view: FlagshipView, square: Square, record: ShipRecord, guess: int | None
) -> list[Line]:
    """The latest encounters come first."""
    lines = [_heading(view, square, record), _values(view, square, guess)]
    lines += [_encounter(view, encounter) for encounter in reversed(record.encounters)]
    if record.moves > 1:
        lines.append([("Came by ", DIM), (" ".join(map(str, record.route)), TEXT)])
    return lines


class ThinkingPanel(FlagshipBoardPanel):
    """A subclass binds the keys, and makes the moves."""

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner, rows_forward=2)
        self.past: FlagshipView | None = None
        """The earlier position on screen, if it is not the present one."""
        self.chosen: Square | None = None
        """The origin of the ship whose record is shown."""
        self._note = owner.handle.notes.get(PENCIL_NOTE, "")
        self._record: tuple[tuple[Square, int], ShipRecord] | None = None
        """The last one worked out, with its ship's origin and the number of moves."""

    @property
    def shown(self) -> FlagshipView:
        return self.past or self.view

    @property
    def chosen_square(self) -> Square | None:
        """None while that ship is not on the board."""
        if self.chosen is None:
            return None
        return next((at for at, p in self.shown.board.items() if p.origin == self.chosen), None)

    @property
    def card_rows(self) -> int:
        return _RECORD_ROWS if self.chosen_square else 0

    def position_tiles(self) -> Tiles:
        view = self.shown
        tiles = flagship_tiles(view, self.near)
        if self.past is None and len(view.events) > 1 and (attack := view.events[-2].attack):
            # A computer replies before the player has seen what their own attack sank.
            tiles = sunk_tiles(attack) | tiles
        for square, value in read_guesses(view, self._note).items():
            tiles[square] = tiles[square]._replace(text=f"{value}?")
        if chosen := self.chosen_square:
            tiles[chosen] = as_picked(tiles[chosen])
        return tiles

    def show_again(self) -> None:
        self.follow_view()
        self.changed()

    # A ship's record

    def choose_ship(self, square: Square) -> None:
        """Choosing it again puts its record away."""
        origin = self.shown.board[square].origin
        self.chosen = None if origin == self.chosen else origin
        self.follow_view()

    def action_next_ship(self, step: int) -> None:
        """The enemy's nearest ship comes first."""
        view, home = self.shown, HOME_ROW[self.near]
        squares = [at for at, piece in view.board.items() if piece.seat != view.seat]
        squares.sort(key=lambda at: (abs(at.row - home), at.column))
        if squares:
            current = self.chosen_square
            index = squares.index(current) + step if current in squares else min(step, 0)
            square = squares[index % len(squares)]
            self.cursor.move_to(square)
            self.chosen = view.board[square].origin
            self.show_again()

    def draw_card(self, canvas: Canvas, area: Region, square: Square) -> None:
        view = self.shown
        origin = view.board[square].origin
        wanted = origin, len(view.events)
        if self._record is None or self._record[0] != wanted:
            self._record = wanted, ship_records(view)[origin]
        guess = read_guesses(view, self._note).get(square)
        lines = ship_card(view, square, self._record[1], guess)
        if self.playing and not (guess or view.board[square].value):
            lines.append([("p", ACCENT), (" pencils a guess", DIM)])
        for row, line in enumerate(lines):
            canvas.line(area, row, line)

    # The pencil

    def action_pencil(self) -> None:
        if not self.square_is_meant():
            return
        view, square = self.shown, self.cursor.square
        try:
            check_unknown_ship(view, square)
        except RulesError as fault:
            self.owner.refuse(str(fault))
            return
        piece, guesses = view.board[square], read_guesses(view, self._note)
        if self.chosen:
            self.chosen = piece.origin
            self.show_again()
        write = partial(self._write, piece.origin)
        items = []
        for value, hidden in hidden_values(view, piece.seat).items():
            guessed = sum(guess == value for guess in guesses.values())
            detail = f"{hidden} hidden" + (f", {guessed} guessed" if guessed else "")
            items.append(Item(rank_name(value), partial(write, str(value)), _KEYS[value], detail))
        self.owner.ask(f"Pencil {square}", [*items, Item("No guess", partial(write, ""), "x")])

    def _write(self, origin: Square, guess: str) -> None:
        """The ship may have moved or fought while the menu was open."""
        square = next((at for at, p in self.view.board.items() if p.origin == origin), None)
        if square is None:
            self.owner.refuse("That ship has just sunk.")
            return
        try:
            self._note = write_guess(self.view, self._note, square, guess)
        except RulesError as fault:
            self.owner.refuse(str(fault))
        self.owner.handle.save_notes(pencil=self._note)
        self.show_again()

    # Earlier positions

    def action_step(self, moves: int) -> None:
        wanted = max(len(self.shown.events) + moves, 0)
        self.past = position_after(self.view, wanted) if wanted < len(self.view.events) else None
        self.picked = None
        self.show_again()

    def action_return(self) -> None:
        self.past = None
        self.show_again()
