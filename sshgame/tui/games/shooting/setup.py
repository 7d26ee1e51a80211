"""Placing a fleet for Battleship or Salvo."""

from contextlib import suppress
from functools import partial

from textual.binding import Binding

from sshgame.backend.match.notes import DRAFT_NOTE
from sshgame.games import RulesError, Salvo, Square
from sshgame.games.shooting.fleets import (
    KEEP_APART,
    SIZE,
    PlaceFleet,
    Placement,
    lay_out,
    placement_between,
    random_layout,
    surroundings,
)
from sshgame.games.shooting.rules import ShootingView
from sshgame.tui.board import Grid, Tiles, grid_size, largest_scale
from sshgame.tui.board.cursor import STEPS, Cursor
from sshgame.tui.board.tile import AFLOAT
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Line, Region, centred
from sshgame.tui.games.base import TWO_COLUMNS, CursorPanel, PanelOwner, columns_of, cursor_bindings
from sshgame.tui.games.shooting.play import COLUMN_WIDTH, status_beside_board
from sshgame.tui.games.shooting.tiles import hull_tiles, ship_letter, ship_title, waters_tiles
from sshgame.words import count


class FleetSetup(CursorPanel[ShootingView]):
    """One ship at a time is held, and the cursor is at its bow."""

    BINDINGS = [
        Binding("enter", "ready", "ready", tooltip="Play with this fleet"),
        Binding("tab", "hold_next(1)", "next ship", tooltip="Take the next ship. So does Space"),
        Binding("space", "hold_next(1)", show=False),
        Binding("shift+tab", "hold_next(-1)", show=False),
        Binding("r", "rotate", "rotate", tooltip="Turn the ship"),
        Binding("s", "shuffle", "shuffle", tooltip="Deal a new fleet"),
        *cursor_bindings("move", "arrows"),
    ]

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner, Cursor(SIZE, Square(0, 0)))
        self.placements = self._random_placements()
        with suppress(RulesError):
            draft = owner.handle.view.config.game.parse(owner.handle.notes.get(DRAFT_NOTE, ""))
            if isinstance(draft, PlaceFleet):
                self.placements = list(
                    lay_out(self.view.fleet, draft, may_touch=self.view.may_touch)
                )
        self.held = 0
        self._save_draft()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.my_turn

    @property
    def cursor_frame(self) -> str:
        return "cursor" if self.my_turn else ""

    def _random_placements(self) -> list[Placement]:
        view = self.view
        return list(random_layout(view.fleet, self.owner.random, may_touch=view.may_touch))

    def _fault(self) -> str:
        try:
            lay_out(self.view.fleet, PlaceFleet.of(self.placements), may_touch=self.view.may_touch)
        except RulesError as fault:
            return str(fault)
        return ""

    def _save_draft(self) -> None:
        if self.my_turn and not self._fault():
            self.owner.handle.save_notes(draft=self.current_setup())

    def _edited(self) -> None:
        self._save_draft()
        self.changed()

    def current_setup(self) -> str:
        return str(PlaceFleet.of(self.placements))

    def show_setup(self, setup: str) -> None:
        move = self.owner.handle.view.config.game.parse(setup)
        assert isinstance(move, PlaceFleet)
        self.placements = [placement_between(*ends) for ends in move.ends]
        self._edited()

    def _held_ship_at(self, bow: Square, *, turned: bool = False) -> Placement:
        placement = self.placements[self.held]
        lying = (placement[0].row == placement[-1].row) != turned
        across, down = (1, 0) if lying else (0, 1)
        return tuple(bow.shifted(n * across, n * down) for n in range(len(placement)))

    def _hold(self, index: int, *_: int) -> None:
        self.held = index % len(self.placements)
        self.changed()

    def steer(self, key: str) -> bool:
        placement = self.placements[self.held]
        self.cursor.square = placement[0]
        if not super().steer(key):
            return False
        moved = self._held_ship_at(self.cursor.square)
        # A step stops at the edge. A named square is taken at its word, and the fault is shown.
        if key not in STEPS or moved[-1].within(SIZE) or not placement[-1].within(SIZE):
            self.placements[self.held] = moved
        self._edited()
        return True

    def action_hold_next(self, step: int) -> None:
        self._hold(self.held + step)

    def action_rotate(self) -> None:
        self.placements[self.held] = self._held_ship_at(self.placements[self.held][0], turned=True)
        self._edited()

    def action_shuffle(self) -> None:
        self.placements = self._random_placements()
        self._edited()

    def action_ready(self) -> None:
        if fault := self._fault():
            self.owner.refuse(f"Not yet. {fault}")
        else:
            self.owner.send_move(PlaceFleet.of(self.placements))

    def _ship_on(self, square: Square) -> int | None:
        """The held one, where it overlaps another."""
        under = [index for index, placement in enumerate(self.placements) if square in placement]
        return self.held if self.held in under else next(iter(under), None)

    def choose(self, square: Square) -> None:
        ship = self._ship_on(square)
        if ship == self.held:
            self.action_rotate()
        elif ship is not None:
            self._hold(ship)
        else:
            self.placements[self.held] = self._held_ship_at(square)
            self._edited()

    def clicked(self, square: Square) -> None:
        self.choose(square)

    def dragged(self, start: Square, end: Square) -> None:
        """The ship stops at the edge of the board."""
        if (ship := self._ship_on(start)) is None:
            return
        self.held = ship
        bow, stern = self.placements[ship][0], self.placements[ship][-1]
        across = max(min(end.column - start.column, SIZE - 1 - stern.column), -bow.column)
        down = max(min(end.row - start.row, SIZE - 1 - stern.row), -bow.row)
        self.placements[ship] = self._held_ship_at(bow.shifted(across, down))
        self._edited()

    def _tiles(self) -> Tiles:
        if not self.my_turn:
            return waters_tiles(self.view, self.near)
        tiles: Tiles = {}
        # The held ship is drawn last, over any that it overlaps.
        for index in sorted(range(len(self.placements)), key=lambda index: index == self.held):
            placement, letter = self.placements[index], ship_letter(self.view.fleet[index].name)
            others = {at for other in self.placements if other is not placement for at in other}
            needed = placement if self.view.may_touch else (*placement, *surroundings(placement))
            if not placement[-1].within(SIZE) or others.intersection(needed):
                tiles |= hull_tiles(placement, "!", "blaze")
            else:
                tiles |= hull_tiles(placement, letter, "chosen" if index == self.held else "hull")
        return tiles

    def status_columns(self) -> range | None:
        return status_beside_board(*self.room)

    def draw_game(self, canvas: Canvas) -> None:
        # This board has no title, so that row may lie above the canvas.
        area = canvas.region.grow((1, 0, 0, 0))
        wide = area.width >= TWO_COLUMNS
        scale = largest_scale(SIZE, area.width - (COLUMN_WIDTH + 2) * wide, area.height)
        width, height = grid_size(SIZE, scale)
        board = centred(area, width, height)
        if wide:
            board, beside = columns_of(area, width, COLUMN_WIDTH, height)
            self._draw_ship_list(canvas, beside)
        self.tiles, self.cursor.square = self._tiles(), self.placements[self.held][0]
        self.draw_board(canvas, Grid(board.x, board.y, SIZE, scale))

    def _draw_ship_list(self, canvas: Canvas, area: Region) -> None:
        fleet = self.view.fleet
        title = "Your fleet" if self.playing else "The fleets are hidden"
        inside = canvas.box(
            Region(area.x, area.y + 2, COLUMN_WIDTH - 1, len(fleet) + 2), [(title, GOOD)]
        )
        for index, ship in enumerate(fleet):
            held = self.my_turn and index == self.held
            name = f"{'▸' if held else ' '} {ship_letter(ship.name)} {ship_title(ship.name):12}"
            line = [(name, GOOD if held else TEXT), (AFLOAT * ship.length, GOOD if held else DIM)]
            canvas.line(inside, index, line)
            if self.view.game == Salvo.name:
                canvas.line(inside, index, count(ship.shots, "shot").ljust(7), DIM, align="right")
            row = Region(inside.x, inside.y + index, inside.width, 1)
            canvas.hotspot(row, partial(self._hold, index))
        below = Region(inside.x, inside.bottom + 1, inside.width, area.bottom - inside.bottom - 5)
        summary = self.owner.handle.view.config.game.summary
        end = canvas.paragraph(below, 0, summary if self.view.may_touch else KEEP_APART, TEXT)
        if self.my_turn:
            canvas.paragraph(below, end + 1, "The mouse can drag a ship.", DIM)

    def latest_events(self) -> list[Line]:
        fault = self._fault() if self.my_turn else ""
        return [[(fault, BAD)]] if fault else []

    def instruction(self) -> Line:
        return [("Place your fleet. ", STRONG), ("Enter when ready", TEXT)]
