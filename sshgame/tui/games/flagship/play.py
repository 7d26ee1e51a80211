"""The battle in Flagship."""

from functools import partial

from textual.binding import Binding

from sshgame.games import Square
from sshgame.games.flagship.board import Move, beats, moves_from
from sshgame.games.flagship.rules import Attack, MoveEvent
from sshgame.tui.board import Tile
from sshgame.tui.board.tile import AIM, MISS
from sshgame.tui.drawing import BAD, GOOD, STRONG, TEXT, Canvas, Ink, Line
from sshgame.tui.games.base import PanelOwner, cursor_bindings
from sshgame.tui.games.flagship.board_panel import FlagshipBoardPanel, rank_name
from sshgame.tui.games.flagship.tiles import flagship_tiles
from sshgame.tui.widgets import Item


def _result(event: MoveEvent, attack: Attack, near: int) -> tuple[str, Ink]:
    """What the attacker did to the defender, and how that is for the viewer."""
    if len(attack.removed) > 1:
        return "met", STRONG
    won = event.end not in attack.removed
    return "sank" if won else "lost to", GOOD if won == (event.seat == near) else BAD


def log_line(event: MoveEvent, near: int) -> Line:
    move, attack = f"{event.start}-{event.end}", event.attack
    if attack is None:
        return [(move, TEXT)]
    verb, ink = _result(event, attack, near)
    return [
        (f"{move}✕{attack.target} ", TEXT),
        (f"{attack.attacker} {verb} {attack.defender}", ink),
    ]


class FlagshipPanel(FlagshipBoardPanel):
    BINDINGS = [
        Binding("enter,space", "pick_up", "pick up", tooltip="Pick a ship up"),
        Binding("enter,space", "put_down", "move here", tooltip="Move it to a marked square"),
        *cursor_bindings("aim", "arrows, hjkl or B7"),
        Binding("escape", "cancel", "put down", tooltip="Put the ship down again"),
    ]

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner, rows_forward=2)
        self.follow_view()

    def _moves(self, start: Square | None) -> list[Move]:
        return list(moves_from(self.view.board, start, self.view.options["moves"])) if start else []

    def follow_view(self) -> None:
        if not self.my_turn:
            self.picked = None
        self.tiles = flagship_tiles(self.view, self.near)
        for move in self._moves(self.picked):
            self.tiles[move.start] = self.tiles[move.start]._replace(frame="picked")
            self.tiles[move.end] = Tile(AIM, "blaze") if move.attacks else Tile(MISS, "lit")

    def choose(self, square: Square) -> None:
        piece = self.view.board.get(square)
        own = piece is not None and piece.seat == self.near
        moves = [move for move in self._moves(self.picked) if move.end == square]
        if not self.my_turn:
            self.owner.refuse("It is not your turn.")
        elif len(moves) > 1:
            attacks = [self._attack_item(move) for move in moves[1:]]
            send = partial(self.owner.send_move, moves[0])
            block = Item("Only block, and stay unknown", send, "b")
            self.owner.ask(f"Move to {square}", [*attacks, block])
        elif moves:
            self.owner.send_move(moves[0])
        elif square == self.picked:
            self.pick(None)
        elif own and self._moves(square):
            self.pick(square)
        elif own:
            self.owner.refuse(f"The ship on {square} has no room to move.")
        elif self.picked:
            self.owner.refuse("A ship moves one square, to a marked one.")
        else:
            self.owner.refuse(f"You have no ship on {square}.")

    def _attack_item(self, move: Move) -> Item:
        assert move.target
        own, other = (self.view.board[at].value for at in (move.start, move.target))
        odds = ""
        if own and other:
            odds = "wins" if beats(own, other) else "loses" if beats(other, own) else "both sink"
        key = "a" if move.target.column == move.end.column else ""
        return Item(f"Attack {move.target}", partial(self.owner.send_move, move), key, odds)

    def draw_splash(self, canvas: Canvas, tile: Tile | None) -> None:
        if attack := self.view.events[-1].attack:
            self.draw_splash_on(canvas, attack.removed, tile)

    def _describe(self, event: MoveEvent) -> Line:
        who, attack = self.name_of(event.seat), event.attack
        if attack is None:
            return [(f"{who} moved {event.start} to {event.end}.", TEXT)]
        verb, ink = _result(event, attack, self.near)
        own, other = rank_name(attack.attacker), rank_name(attack.defender)
        told = f"{own} met its equal. Both sank." if verb == "met" else f"{own} {verb} {other}."
        return [(f"{who} attacked {attack.target}: ", TEXT), (told, ink)]

    def latest_events(self) -> list[Line]:
        # An attack stays in sight through the reply, which a computer makes at once.
        events = self.view.events
        return [self._describe(each) for each in events[-2:] if each.attack or each is events[-1]]

    def instruction(self) -> Line:
        if self.picked:
            value = self.view.board[self.picked].value or 0
            return [(f"{rank_name(value)}. ", STRONG), (f"{MISS} move  {AIM} attack", TEXT)]
        return [("Your move. ", STRONG), ("Pick a ship.", TEXT)]
