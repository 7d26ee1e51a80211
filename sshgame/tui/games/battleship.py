"""Battleship on screen."""

from textual.binding import Binding

from sshgame.backend.match.handle import MatchHandle
from sshgame.games import Square, parse_square
from sshgame.games.battleship.rules import Shot
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import Fire, Volley
from sshgame.tui.board.tile import HIT, SUNK, Tile
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Canvas, Line, ink
from sshgame.tui.games.base import GameScreens, PanelOwner, cursor_bindings
from sshgame.tui.games.shooting.play import NEXT_PANE, ShootingPanel
from sshgame.tui.games.shooting.replay import ShootingReplay
from sshgame.tui.games.shooting.setup import FleetSetup
from sshgame.tui.games.shooting.tiles import ship_title

_NEWS = ink("dark", "fire", bold=True)
_HOW_TO_QUEUE = "Space queues your next shots."
_HINTED_SHOTS = 8
"""With no increment, queuing is taught for so many shots at the start."""


def log_line(shot: Shot, near: int) -> Line:
    square = (f"{shot.square!s:4}", TEXT)
    if shot.result == "miss":
        return [square, ("miss", DIM)]
    result = f"sank the {ship_title(shot.ship)}" if shot.ship else "hit"
    return [square, (result, GOOD if shot.seat == near else BAD)]


class BattleshipPanel(ShootingPanel):
    KEYS_CHANGE_EACH_TURN = False
    BINDINGS = [
        Binding("enter", "choose", "fire", tooltip="Fire. Out of turn, queue the square"),
        NEXT_PANE,
        *cursor_bindings("aim", "arrows, hjkl or B7"),
        Binding(
            "space",
            "queue",
            show=False,
            tooltip="Queue the square, or take it back. One is fired each turn, until one hits",
        ),
    ]

    def __init__(self, owner: PanelOwner) -> None:
        self._shots_shown = max(len(owner.handle.view.game.events) - 1, 0)
        self._latest: tuple[Volley, ...] = ()
        super().__init__(owner)

    def follow_view(self) -> None:
        super().follow_view()
        for number, name in enumerate(self.owner.handle.view.orders, 1):
            self.tiles[parse_square(name, SIZE)] = Tile(str(number), "lit")
        # Orders answer a shot at once, and both sides' shots are then news.
        if new := self.view.events[self._shots_shown :]:
            self._latest = tuple({shot.seat: shot for shot in new}.values())
        self._shots_shown = len(self.view.events)

    def tile_at(self, square: Square) -> Tile:
        """A number of two digits leaves no room for the cursor's brackets."""
        tile = super().tile_at(square)
        aimed_at = tile.ground == "lit" and square == self.cursor.square
        return tile._replace(ground="chosen") if aimed_at else tile

    def last_volleys(self) -> tuple[Volley, ...]:
        return self._latest

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "queue":
            return self.playing and isinstance(self.owner.handle, MatchHandle)
        return super().check_action(action, parameters)

    def take_key_directly(self, key: str) -> bool:
        if key == "enter" and self.playing:
            self.action_choose()
        elif key == "space" and self.playing:
            self.action_queue()
        else:
            return super().take_key_directly(key)
        return True

    def action_choose(self) -> None:
        # Nothing on the screen changes until the shot is stored, or refused.
        if self.square_is_meant():
            self.choose(self.cursor.square)

    def choose(self, square: Square) -> None:
        if not self.my_turn:
            self._queue_or_take_back(square)
        elif not self.already_tried(square):
            self.owner.send_move(Fire((square,)))

    def action_queue(self) -> None:
        if self.square_is_meant():
            self._queue_or_take_back(self.cursor.square)

    def _queue_or_take_back(self, square: Square) -> None:
        handle = self.owner.handle
        if isinstance(handle, MatchHandle):
            queued = str(square) in handle.view.orders
            self.screen.run_worker(handle.change_order(square, queued=not queued))
        else:
            self.owner.refuse("Shots are queued only in a real match.")

    def hint(self) -> Line:
        view = self.owner.handle.view
        clock = view.config.clock
        hurried = clock.timed and not clock.increment and len(view.game.events) < _HINTED_SHOTS
        if view.playing and (clock.slow or hurried) and not view.your_move:
            return [("Queued shots fire until one hits." if view.orders else _HOW_TO_QUEUE, DIM)]
        return ""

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
        latest = shot in self._latest
        if shot.result == "miss":
            return [[(f"{told} miss.", TEXT if latest else DIM)]]
        result = f" sank the {ship_title(shot.ship)}!" if shot.ship else " hit!"
        if not latest:
            return [[(told, DIM), (result, GOOD if shot.seat == self.near else BAD)]]
        line = [(f"{told} ", TEXT), (f"{result} ", _NEWS)]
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
