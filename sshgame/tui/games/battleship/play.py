"""The battle in Battleship."""

from textual.binding import Binding

from sshgame.games import Square
from sshgame.games.battleship.rules import Shot
from sshgame.games.shooting.rules import Fire
from sshgame.tui.drawing import BAD, DIM, GOOD, STRONG, TEXT, Line
from sshgame.tui.games.base import cursor_bindings
from sshgame.tui.games.shooting.play import NEXT_PANE, ShootingPanel
from sshgame.tui.games.shooting.tiles import ship_title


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

    def _describe(self, shot: Shot) -> Line:
        told = (f"{self.name_of(shot.seat)} fired at {shot.square}: ", TEXT)
        if shot.result == "miss":
            return [told, ("miss.", TEXT)]
        result = f"sank the {ship_title(shot.ship)}!" if shot.ship else "hit!"
        return [told, (result, GOOD if shot.seat == self.near else BAD)]

    def latest_events(self) -> list[Line]:
        return [self._describe(shot) for shot in self.view.events[-2:] if isinstance(shot, Shot)]

    def instruction(self) -> Line:
        if self.view.events and self.view.events[-1].seat == self.near:
            return [("Fire again. ", STRONG), ("A hit earns another shot.", TEXT)]
        return [("Your shot. ", STRONG), ("Aim, then press Enter.", TEXT)]
