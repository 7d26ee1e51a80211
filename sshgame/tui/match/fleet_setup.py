"""Placing a fleet for Battleship or Salvo."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from sshgame.games import GAMES, RulesError, Square
from sshgame.games.shooting.fleets import SIZE, PlaceFleet, Placement, lay_out, random_layout
from sshgame.games.shooting.rules import ShootingView
from sshgame.tui.boards import Grid, Tiles, grid_size, largest_scale, ship_title, waters_tiles
from sshgame.tui.boards.sprites import AFLOAT
from sshgame.tui.boards.waters import hull_tiles, ship_letter
from sshgame.tui.kit import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Hints, Line, Region, centred
from sshgame.tui.match.cursor import STEPS, Cursor
from sshgame.tui.match.station import TWO_COLUMNS, Station, columns_of

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

_PANEL = 33


class FleetSetup(Station[ShootingView]):
    def __init__(self, page: "MatchPage") -> None:
        super().__init__(page)
        self.placements = list(random_layout(self.view.fleet, page.random))
        with suppress(RulesError):
            if isinstance(
                draft := GAMES[self.view.game].parse(page.handle.notes.get("draft", "")), PlaceFleet
            ):
                self.placements = list(lay_out(self.view.fleet, draft))
        self.held = 0
        self.cursor = Cursor(SIZE, self.placements[0][0])
        self._keep()

    def _fault(self) -> str:
        try:
            lay_out(self.view.fleet, PlaceFleet.of(self.placements))
        except RulesError as fault:
            return str(fault)
        return ""

    def _keep(self) -> None:
        if self.my_turn and not self._fault():
            self.page.handle.save_notes(draft=str(PlaceFleet.of(self.placements)))

    def _berth(self, bow: Square, *, turned: bool = False) -> Placement:
        placement = self.placements[self.held]
        lying = (placement[0].row == placement[-1].row) != turned
        return tuple(bow.shifted(n * lying, n * (not lying)) for n in range(len(placement)))

    def _hold(self, index: int, *_: int) -> None:
        self.held = index % len(self.placements)

    def press(self, key: str) -> bool:
        if not self.my_turn:
            return False
        placement = self.placements[self.held]
        self.cursor.square = placement[0]
        if self.cursor.press(key):
            moved = self._berth(self.cursor.square)
            if key not in STEPS or moved[-1].within(SIZE) or not placement[-1].within(SIZE):
                self.placements[self.held] = moved
        elif key in ("r", "R"):
            self.placements[self.held] = self._berth(placement[0], turned=True)
        elif key in ("s", "S"):
            self.placements = list(random_layout(self.view.fleet, self.page.random))
        elif key in ("tab", "space", "shift+tab"):
            self._hold(self.held + (-1 if key == "shift+tab" else 1))
        elif key == "enter" and (fault := self._fault()):
            self.page.refuse(f"Not yet. {fault}")
        elif key == "enter":
            self.page.send(PlaceFleet.of(self.placements))
        else:
            return False
        self._keep()
        return True

    def _clicked(self, square: Square) -> None:
        under = [index for index, placement in enumerate(self.placements) if square in placement]
        if self.held in under:
            self.press("r")
        elif under:
            self._hold(under[0])
        else:
            self.placements[self.held] = self._berth(square)
            self._keep()

    def _tiles(self) -> Tiles:
        if not self.my_turn:
            return waters_tiles(self.view, self.near)
        tiles: Tiles = {}
        for index in sorted(range(len(self.placements)), key=lambda index: index == self.held):
            placement, letter = self.placements[index], ship_letter(self.view.fleet[index].name)
            others = {at for other in self.placements if other is not placement for at in other}
            if not placement[-1].within(SIZE) or others.intersection(placement):
                tiles |= hull_tiles(placement, "!", "blaze")
            else:
                tiles |= hull_tiles(placement, letter, "chosen" if index == self.held else "hull")
        bow = self.placements[self.held][0]
        return tiles | {bow: tiles[bow]._replace(frame="cursor")}

    def draw(self, canvas: Canvas, area: Region) -> None:
        wide = area.width >= TWO_COLUMNS
        scale = largest_scale(SIZE, area.width - wide * (_PANEL + 4), area.height)
        width, height = grid_size(SIZE, scale)
        board = centred(area, width, height)
        if wide:
            board, panel = columns_of(area, width, _PANEL, height)
            self._draw_panel(canvas, panel)
        grid = Grid(board.x, board.y, SIZE, scale)
        title = "Your fleet" if self.page.playing else "The fleets are hidden"
        grid.draw(canvas, self._tiles(), [(title, STRONG)])
        if self.my_turn:
            grid.on_click(canvas, self._clicked)

    def _draw_panel(self, canvas: Canvas, panel: Region) -> None:
        fleet, salvo = self.view.fleet, self.view.game == "salvo"
        inside = canvas.box(Region(panel.x, panel.y + 1, _PANEL, len(fleet) + 2), "Ships", "panel")
        for index, ship in enumerate(fleet):
            held = self.my_turn and index == self.held
            name = f"{'▸' if held else ' '} {ship_letter(ship.name)} {ship_title(ship.name):12}"
            line = [(name, GOOD if held else TEXT), (AFLOAT * ship.length, GOOD if held else DIM)]
            canvas.line(inside, index, line, on="panel")
            if salvo:
                shots = f"{ship.shots} shot{'s' if ship.shots > 1 else ' '}"
                canvas.line(inside, index, shots, DIM, align="right", on="panel")
            canvas.hotspot(
                Region(inside.x, inside.y + index, _PANEL, 1), partial(self._hold, index)
            )
        below = Region(inside.x, inside.bottom + 2, inside.width, 6)
        canvas.paragraph(below, 0, GAMES[self.view.game].summary, DIM)

    def news(self) -> list[Line]:
        fault = self.my_turn and self._fault()
        return [[(fault, BAD)]] if fault else []

    def instruction(self) -> Line:
        return [("Place your fleet. ", STRONG), ("Enter when ready.", TEXT)]

    def hints(self) -> Hints:
        if not self.my_turn:
            return []
        moves = [("tab", "next ship"), ("r", "rotate"), ("s", "shuffle"), ("arrows", "move")]
        if self.page.size.width < TWO_COLUMNS:
            return [("tab", "ship"), ("r", "turn"), ("s", "shuffle")]
        return [("enter", "ready"), *moves]
