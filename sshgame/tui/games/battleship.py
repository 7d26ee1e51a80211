"""Battleship on screen."""

from textual.binding import Binding

from sshgame.games import Square
from sshgame.games.battleship.rules import Shot
from sshgame.games.shooting.rules import Fire, Volley
from sshgame.tui.board.tile import HIT, SUNK
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Line, ink
from sshgame.tui.games.base import GameScreens, cursor_bindings
from sshgame.tui.games.shooting.play import NEXT_PANE, ShootingPanel
from sshgame.tui.games.shooting.replay import ShootingReplay
from sshgame.tui.games.shooting.setup import FleetSetup
from sshgame.tui.games.shooting.tiles import ship_title

_NEWS = ink("dark", "fire", bold=True)


def log_line(shot: Shot, near: int) -> Line:
    square = (f"{shot.square!s:4}", TEXT)
    if shot.result == "miss":
        return [square, ("miss", DIM)]
    result = f"sank the {ship_title(shot.ship)}" if shot.ship else "hit"
    return [square, (result, GOOD if shot.seat == near else BAD)]


class BattleshipPanel(ShootingPanel):
    KEYS_CHANGE_EACH_TURN = False
    BINDINGS = [
        Binding("enter", "choose", "fire", tooltip="Fire at the cursor's square"),
        NEXT_PANE,
        *cursor_bindings("aim", "arrows, hjkl or B7"),
    ]

    def take_key_directly(self, key: str) -> bool:
        if key != "enter" or not self.playing:
            return super().take_key_directly(key)
        self.action_choose()
        return True

    def action_choose(self) -> None:
        # Nothing on the screen changes until the shot is stored, or refused.
        if self.square_is_meant():
            self.choose(self.cursor.square)

    def choose(self, square: Square) -> None:
        if not self.my_turn:
            self.owner.refuse("It is not your turn.")
        elif not self.already_tried(square):
            self.owner.send_move(Fire((square,)))

    def show_move(self) -> None:
        """Most shots miss, and then only two squares change: this shot's and the one before."""
        seat = self.view.events[-1].seat
        shots = [each for each in self.view.events if isinstance(each, Shot) and each.seat == seat][
            -2:
        ]
        if shots[-1].result != "miss" or shots[0].ship:
            self.redraw()
            return

        def draw(canvas: Canvas) -> None:
            if grid := self.grids.get(1 - seat):
                for shot in shots:
                    grid.draw_square(canvas, shot.square, self.waters[1 - seat][shot.square])
            if self.grid and self.cursor_frame:
                self.draw_cursor(canvas, self.grid)
            self.draw_status(canvas)

        self.redraw_part(draw)

    def _describe(self, shot: Shot) -> list[Line]:
        """The latest stands out, and most of all if it hit."""
        told = f"{self.name_of(shot.seat)} fired at {shot.square}:"
        latest = shot is self.view.events[-1]
        if shot.result == "miss":
            return [[(f"{told} miss.", TEXT if latest else DIM)]]
        result = f" sank the {ship_title(shot.ship)}!" if shot.ship else " hit!"
        if not latest:
            return [[(told + result, DIM)]]
        line = [(told, TEXT), (f"{result} ", _NEWS)]
        return [line] if self.fits_status(line) else [line[:1], line[1:]]

    def story_marks(self, volley: Volley) -> str:
        assert isinstance(volley, Shot)
        return SUNK if volley.ship else "·" if volley.result == "miss" else HIT

    def latest_events(self) -> list[Line]:
        shots = [shot for shot in self.view.events[-2:] if isinstance(shot, Shot)]
        return [line for shot in shots for line in self._describe(shot)]

    def instruction(self) -> Line:
        if self.view.events and self.view.events[-1].seat == self.near:
            return [("Fire again. ", STRONG), ("A hit earns a shot.", TEXT)]
        return [("Your shot. ", STRONG), ("Aim, then Enter.", TEXT)]


class BattleshipReplay(ShootingReplay):
    """Each step is one shot, the player's or the opponent's."""

    def commentary(self, step: int) -> str:
        events = self.study.positions[step].events
        if events and isinstance(shot := events[-1], Shot) and shot.seat != self.study.seat:
            name = self.study.name_of(shot.seat)
            return f"Turn {step}: {name} fired at {shot.square}: {shot.result}."
        return super().commentary(step)


SCREENS = GameScreens(
    setup_panel=FleetSetup,
    play_panel=BattleshipPanel,
    log_line=log_line,
    replay=BattleshipReplay,
)
