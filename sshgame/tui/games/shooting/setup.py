"""Placing a fleet for Battleship or Salvo."""

import unicodedata
from contextlib import suppress
from functools import partial

from textual import events
from textual.binding import Binding

from sshgame.backend.match.notes import DRAFT_NOTE
from sshgame.games import RulesError, Square
from sshgame.games.shooting.fleets import (
    KEEP_APART,
    SIZE,
    PlaceFleet,
    Placement,
    Ship,
    lay_out,
    placement_between,
    random_layout,
    surroundings,
)
from sshgame.games.shooting.rules import ShootingView
from sshgame.tui.board import STANDARD_SCALES, Grid, Tiles, grid_size, largest_scale
from sshgame.tui.board.cursor import STEPS, Cursor
from sshgame.tui.board.tile import AFLOAT
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Line, Region, centred
from sshgame.tui.games.base import TWO_COLUMNS, GamePanel, PanelOwner, columns_of, cursor_bindings
from sshgame.tui.games.shooting.tiles import hull_tiles, ship_letter, ship_title, waters_tiles

_LIST_WIDTH = 33


class FleetSetup(GamePanel[ShootingView]):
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
        super().__init__(owner)
        self.placements = self._random_placements()
        with suppress(RulesError):
            draft = owner.handle.view.config.game.parse(owner.handle.notes.get(DRAFT_NOTE, ""))
            if isinstance(draft, PlaceFleet):
                self.placements = list(
                    lay_out(self.view.fleet, draft, may_touch=self.view.may_touch)
                )
        self.held = 0
        self.cursor = Cursor(SIZE, self.placements[0][0])
        self._save_draft()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.my_turn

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
            self.owner.handle.save_notes(draft=str(PlaceFleet.of(self.placements)))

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

    def take_key_directly(self, key: str) -> bool:
        """The app offers each key here first. The cursor's keys skip Textual's queues."""
        return self._steer(key)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self._steer(event.character or ""):
            event.stop()

    def action_steer(self, key: str) -> None:
        self._steer(key)

    def _steer(self, key: str) -> bool:
        placement = self.placements[self.held]
        self.cursor.square = placement[0]
        if not (self.my_turn and self.cursor.press(unicodedata.normalize("NFKC", key))):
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

    def _clicked(self, square: Square) -> None:
        under = [index for index, placement in enumerate(self.placements) if square in placement]
        if self.held in under:
            self.action_rotate()
        elif under:
            self._hold(under[0])
        else:
            self.placements[self.held] = self._held_ship_at(square)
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
        bow = self.placements[self.held][0]
        return tiles | {bow: tiles[bow]._replace(frame="cursor")}

    def draw_game(self, canvas: Canvas) -> None:
        area = canvas.region
        wide = area.width >= TWO_COLUMNS
        room = area.width - _LIST_WIDTH - 4 if wide else area.width
        scale = largest_scale(SIZE, room, area.height, STANDARD_SCALES)
        width, height = grid_size(SIZE, scale)
        board = centred(area, width, height)
        if wide:
            board, beside = columns_of(area, width, _LIST_WIDTH, height)
            self._draw_ship_list(canvas, beside)
        grid = Grid(board.x, board.y, SIZE, scale)
        title = "Your fleet" if self.playing else "The fleets are hidden"
        grid.draw(canvas, self._tiles(), [(title, STRONG)])
        if self.my_turn:
            grid.on_click(canvas, self._clicked)

    def ship_detail(self, ship: Ship) -> str:
        """Shown beside the ship's name."""
        return ""

    def _draw_ship_list(self, canvas: Canvas, area: Region) -> None:
        fleet = self.view.fleet
        box = Region(area.x, area.y + 1, _LIST_WIDTH, len(fleet) + 2)
        inside = canvas.box(box, [("Ships", STRONG)], "panel")
        for index, ship in enumerate(fleet):
            held = self.my_turn and index == self.held
            name = f"{'▸' if held else ' '} {ship_letter(ship.name)} {ship_title(ship.name):12}"
            line = [(name, GOOD if held else TEXT), (AFLOAT * ship.length, GOOD if held else DIM)]
            canvas.line(inside, index, line, on="panel")
            canvas.line(inside, index, self.ship_detail(ship), DIM, align="right", on="panel")
            row = Region(inside.x, inside.y + index, inside.width, 1)
            canvas.hotspot(row, partial(self._hold, index))
        below = Region(inside.x, inside.bottom + 2, inside.width, 6)
        summary = self.owner.handle.view.config.game.summary
        canvas.paragraph(below, 0, summary if self.view.may_touch else KEEP_APART, DIM)

    def latest_events(self) -> list[Line]:
        fault = self._fault() if self.my_turn else ""
        return [[(fault, BAD)]] if fault else []

    def instruction(self) -> Line:
        return [("Place your fleet. ", STRONG), ("Enter when ready.", TEXT)]
