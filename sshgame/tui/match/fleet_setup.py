"""Placing a fleet for Battleship or Salvo."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from sshgame.games import GAMES, RulesError, Square
from sshgame.games.fleets import SIZE, Berth, PlaceFleet, lay_out, random_layout
from sshgame.games.gunnery import GunneryView
from sshgame.tui.boards import Grid, Tiles, grid_size, largest_scale, ship_title, waters_tiles
from sshgame.tui.boards.sprites import AFLOAT
from sshgame.tui.boards.waters import hull_tiles, ship_letter
from sshgame.tui.kit import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Hints, Line, Region, centred
from sshgame.tui.match.cursor import STEPS, Cursor
from sshgame.tui.match.station import TWO_COLUMNS, Station, columns_of

if TYPE_CHECKING:
    from sshgame.tui.match.page import MatchPage

_PANEL = 33


class FleetSetup(Station[GunneryView]):
    def __init__(self, page: "MatchPage") -> None:
        super().__init__(page)
        self.berths = list(random_layout(self.view.fleet, page.random))
        with suppress(RulesError):
            if isinstance(
                draft := GAMES[self.view.game].parse(page.table.notes.get("draft", "")), PlaceFleet
            ):
                self.berths = list(lay_out(self.view.fleet, draft))
        self.held = 0
        self.cursor = Cursor(SIZE, self.berths[0][0])
        self._keep()

    def _fault(self) -> str:
        try:
            lay_out(self.view.fleet, PlaceFleet.of(self.berths))
        except RulesError as fault:
            return str(fault)
        return ""

    def _keep(self) -> None:
        if self.my_turn and not self._fault():
            self.page.table.save_notes(draft=str(PlaceFleet.of(self.berths)))

    def _berth(self, bow: Square, *, turned: bool = False) -> Berth:
        berth = self.berths[self.held]
        lying = (berth[0].row == berth[-1].row) != turned
        return tuple(bow.shifted(n * lying, n * (not lying)) for n in range(len(berth)))

    def _hold(self, index: int, *_: int) -> None:
        self.held = index % len(self.berths)

    def press(self, key: str) -> bool:
        if not self.my_turn:
            return False
        berth = self.berths[self.held]
        self.cursor.square = berth[0]
        if self.cursor.press(key):
            moved = self._berth(self.cursor.square)
            if key not in STEPS or moved[-1].within(SIZE) or not berth[-1].within(SIZE):
                self.berths[self.held] = moved
        elif key in ("r", "R"):
            self.berths[self.held] = self._berth(berth[0], turned=True)
        elif key in ("s", "S"):
            self.berths = list(random_layout(self.view.fleet, self.page.random))
        elif key in ("tab", "space", "shift+tab"):
            self._hold(self.held + (-1 if key == "shift+tab" else 1))
        elif key == "enter" and (fault := self._fault()):
            self.page.refuse(f"Not yet. {fault}")
        elif key == "enter":
            self.page.send(PlaceFleet.of(self.berths))
        else:
            return False
        self._keep()
        return True

    def _clicked(self, square: Square) -> None:
        under = [index for index, berth in enumerate(self.berths) if square in berth]
        if self.held in under:
            self.press("r")
        elif under:
            self._hold(under[0])
        else:
            self.berths[self.held] = self._berth(square)
            self._keep()

    def _tiles(self) -> Tiles:
        if not self.my_turn:
            return waters_tiles(self.view, self.near)
        tiles: Tiles = {}
        for index in sorted(range(len(self.berths)), key=lambda index: index == self.held):
            berth, letter = self.berths[index], ship_letter(self.view.fleet[index].name)
            others = {at for other in self.berths if other is not berth for at in other}
            if not berth[-1].within(SIZE) or others.intersection(berth):
                tiles |= hull_tiles(berth, "!", "blaze")
            else:
                tiles |= hull_tiles(berth, letter, "chosen" if index == self.held else "hull")
        bow = self.berths[self.held][0]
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
