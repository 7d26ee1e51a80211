"""Setting up and playing Flagship."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from sshgame.games import RulesError, Square
from sshgame.games.flagship.board import (
    HOME_SQUARES,
    RANKS,
    SIDE_NAMES,
    SIZE,
    Move,
    Piece,
    beats,
    moves_from,
)
from sshgame.games.flagship.rules import Deploy, Flagship, FlagshipView, MoveEvent
from sshgame.tui.boards import (
    FLAGSHIP_SCALES,
    Grid,
    Tile,
    Tiles,
    draw_forces,
    flagship_tiles,
    grid_size,
    largest_scale,
)
from sshgame.tui.boards.flagship import piece_tile
from sshgame.tui.boards.sprites import AIM, MISS
from sshgame.tui.kit import (
    BAD,
    DIM,
    GOOD,
    STRONG,
    TEXT,
    Canvas,
    Hints,
    Item,
    Line,
    Menu,
    Region,
    Span,
    centred,
)
from sshgame.tui.match.cursor import Cursor
from sshgame.tui.match.station import TWO_COLUMNS, BattleStation, columns_of

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

_PANEL = 33
_GAME = Flagship()
_REMINDER = (
    "Higher beats lower. A Submarine beats all but a Subchaser. "
    "Take their Flagship with one. A value with ! is known to both."
)


def _rank(value: int) -> str:
    return f"{RANKS[value].name} {value}"


class FlagshipStation(BattleStation[FlagshipView]):
    """The board with the player's side at the bottom, and a ship that may be picked up."""

    def __init__(self, page: "MatchPage") -> None:
        super().__init__(page)
        front = Square(3, 5 if self.near else 2)
        self.cursor = Cursor(SIZE, front, flipped=self.near == 0)
        self.picked: Square | None = None
        self.tiles: Tiles = {}
        self.update()

    def tile_at(self, square: Square) -> Tile:
        return self.tiles.get(square, Tile())

    def pick(self, square: Square | None) -> None:
        self.picked = square
        self.update()

    def clicked(self, square: Square) -> None:
        self.cursor.square = square
        self.choose(square)

    def press(self, key: str) -> bool:
        if key == "escape" and self.picked:
            self.pick(None)
        elif key in ("space", "enter") and self.page.playing:
            self.choose(self.cursor.square)
        else:
            return self.page.playing and self.cursor.press(key)
        return True

    def draw(self, canvas: Canvas, area: Region) -> None:
        wide = area.width >= TWO_COLUMNS
        # This board has no title, so that row may lie outside the area.
        area = area.grow((1, 0, 0, 0))
        room = (area.width - _PANEL - 2, area.height) if wide else (area.width, area.height - 2)
        scale = largest_scale(SIZE, *room, FLAGSHIP_SCALES)
        width, height = grid_size(SIZE, scale)
        if wide:
            board, panel = columns_of(area, width, _PANEL, height)
            inside = canvas.box(Region(panel.x, panel.y + 2, _PANEL, len(RANKS) + 3), "", "panel")
            draw_forces(canvas, inside, self.view, self.near, "panel")
            below = Region(
                inside.x, inside.bottom + 1, inside.width, panel.bottom - inside.bottom - 1
            )
            canvas.paragraph(below, 0, _REMINDER, DIM)
        else:
            board = centred(area, width, height + 3)
            draw_forces(
                canvas, Region(1, board.bottom - 2, area.width - 2, 2), self.view, self.near
            )
        self.draw_aimed(canvas, Grid(board.x, board.y, SIZE, scale, self.near == 0), self.tiles)


class FlagshipSetup(FlagshipStation):
    def __init__(self, page: "MatchPage") -> None:
        self.values: dict[Square, int] = {}
        with suppress(RulesError):
            if isinstance(draft := _GAME.parse(page.handle.notes.get("draft", "")), Deploy):
                self.values = dict(draft.ships)
        super().__init__(page)
        if self.my_turn and not self.values:
            self._shuffle()

    def _shuffle(self) -> None:
        self.values = dict(_GAME.random_setup(self.view.options, self.near, self.page.random).ships)
        self._edited()

    def _edited(self) -> None:
        self.page.handle.save_notes(draft=str(Deploy(tuple(self.values.items()))))
        self.pick(None)

    def update(self) -> None:
        self.tiles = flagship_tiles(self.view, self.near)
        if self.my_turn:
            self.tiles = dict.fromkeys(HOME_SQUARES[self.near], Tile(MISS, "spent"))
            for square, value in self.values.items():
                tile = piece_tile(Piece(self.near, value, square), self.near)
                self.tiles[square] = tile._replace(frame="picked" * (square == self.picked))

    def choose(self, square: Square) -> None:
        if not self.my_turn:
            self.page.refuse("Your fleet is already placed.")
        elif square not in HOME_SQUARES[self.near]:
            self.page.refuse("Your ships start on the three rows nearest to you.")
        elif self.picked is None:
            self.pick(square if square in self.values else None)
        else:
            carried, displaced = self.values.pop(self.picked), self.values.get(square)
            self.values |= {square: carried} | ({self.picked: displaced} if displaced else {})
            self._edited()

    def press(self, key: str) -> bool:
        if self.my_turn and key in ("s", "S"):
            self._shuffle()
        elif self.my_turn and key == "enter" and not self.picked:
            self.page.send(Deploy(tuple(self.values.items())))
        else:
            return super().press(key)
        return True

    def instruction(self) -> Line:
        if self.picked:
            return [(f"{_rank(self.values[self.picked])}. ", STRONG), ("Where to?", TEXT)]
        return [(f"Set up {SIDE_NAMES[self.near]}. ", STRONG), ("Enter when ready.", TEXT)]

    def hints(self) -> Hints:
        if not self.my_turn:
            return []
        if self.picked:
            return [("space", "put down or swap"), ("arrows or B7", "move")]
        return [("space", "pick up"), ("s", "shuffle"), ("enter", "ready"), ("arrows", "move")]


class FlagshipBattle(FlagshipStation):
    def _moves(self, start: Square | None) -> list[Move]:
        return list(moves_from(self.view.board, start, self.view.options["moves"])) if start else []

    def update(self) -> None:
        if not self.my_turn:
            self.picked = None
        self.tiles = flagship_tiles(self.view, self.near)
        for move in self._moves(self.picked):
            self.tiles[move.start] = self.tiles[move.start]._replace(frame="picked")
            self.tiles[move.end] = Tile(AIM, "blaze") if move.attacks else Tile(MISS, "lit")

    def choose(self, square: Square) -> None:
        piece = self.view.board.get(square)
        moves = [move for move in self._moves(self.picked) if move.end == square]
        if not self.my_turn:
            self.page.refuse("It is not your turn.")
        elif len(moves) > 1:
            attacks = [self._attack_item(move) for move in moves[1:]]
            block = Item("Only block, and stay unknown", partial(self.page.send, moves[0]), "b")
            self.page.ask(Menu(f"Move to {square}", [*attacks, block], aside=True))
        elif moves:
            self.page.send(moves[0])
        elif square == self.picked:
            self.pick(None)
        elif piece and piece.seat == self.near and self._moves(square):
            self.pick(square)
        elif piece and piece.seat == self.near:
            self.page.refuse(f"The ship on {square} has no room to move.")
        elif self.picked:
            self.page.refuse("A ship moves one square, to a marked one.")
        else:
            self.page.refuse(f"You have no ship on {square}.")

    def _attack_item(self, move: Move) -> Item:
        assert move.target
        own, other = (self.view.board[at].value for at in (move.start, move.target))
        odds = ""
        if own and other:
            odds = "wins" if beats(own, other) else "loses" if beats(other, own) else "both sink"
        key = "a" if move.target.column == move.end.column else ""
        return Item(f"Attack {move.target}", partial(self.page.send, move), key, odds)

    def splash(self, canvas: Canvas, tile: Tile | None) -> None:
        if attack := self.view.events[-1].attack:
            self.splash_aimed(canvas, attack.removed, tile)

    def _describe(self, event: MoveEvent) -> list[Span]:
        who, attack = self.page.name_of(event.seat), event.attack
        if attack is None:
            return [(f"{who} moved {event.start} to {event.end}.", TEXT)]
        own, other = _rank(attack.attacker), _rank(attack.defender)
        won = event.end not in attack.removed
        if len(attack.removed) > 1:
            result = (f"{own} met its equal. Both sank.", STRONG)
        else:
            told = f"{own} sank {other}." if won else f"{own} lost to {other}."
            result = (told, GOOD if won == (event.seat == self.near) else BAD)
        return [(f"{who} attacked {attack.target}: ", TEXT), result]

    def news(self) -> list[Line]:
        # An attack stays in sight through the reply, which a computer makes at once.
        last, recent = self.view.events[-1:], self.view.events[-2:]
        return [self._describe(event) for event in recent if event.attack or event in last]

    def instruction(self) -> Line:
        if self.picked:
            value = self.view.board[self.picked].value or 0
            return [(f"{_rank(value)}. ", STRONG), (f"{MISS} move  {AIM} attack", TEXT)]
        return [("Your move. ", STRONG), ("Pick a ship.", TEXT)]

    def hints(self) -> Hints:
        if not self.page.playing:
            return []
        return [("enter", "move here" if self.picked else "pick up"), ("arrows, hjkl or B7", "aim")]
