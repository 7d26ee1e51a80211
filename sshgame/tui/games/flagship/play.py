"""The battle in Flagship."""

from collections.abc import Sequence
from functools import partial

from textual.binding import Binding

from sshgame.games import Square
from sshgame.games.flagship.board import Move, moves_from, rank_name
from sshgame.games.flagship.deduction import attack_result, attack_warning, draw_warning
from sshgame.games.flagship.view import MoveEvent
from sshgame.tui.board import Tile
from sshgame.tui.board.tile import AIM, MISS, STRUCK, as_last_move
from sshgame.tui.drawing import ACCENT, STRONG, TEXT, Canvas, Line, Region, spans_of
from sshgame.tui.games.base import TWO_COLUMNS, PanelOwner, cursor_bindings
from sshgame.tui.games.base.panel import Splash
from sshgame.tui.games.flagship.board_panel import lay_out
from sshgame.tui.games.flagship.duel import (
    DUEL_ROWS,
    describe_move,
    draw_duel,
    duel_tiles,
    result_of,
)
from sshgame.tui.games.flagship.thinking_panel import ThinkingPanel
from sshgame.tui.games.flagship.tiles import as_picked, losses_lines
from sshgame.tui.widgets import Item

_LONG_STEP = 10
_RESULT_ROWS = 5
"""What the banner and the buttons take."""


def log_line(event: MoveEvent, near: int) -> Line:
    move, attack = f"{event.start}-{event.end}", event.attack
    if attack is None:
        return [(move, TEXT)]
    verb, ink = result_of(event, attack)
    return [
        (f"{move}›{attack.target} ", TEXT),
        (f"{attack.attacker} {verb} {attack.defender}", ink),
    ]


class FlagshipPanel(ThinkingPanel):
    BINDINGS = [
        Binding("enter,space,escape", "return", "return", tooltip="Return to the present"),
        Binding("enter,space", "take(False)", "pick up", tooltip="Pick a ship up, or see theirs"),
        Binding("enter,space", "take(True)", "move here", tooltip="Move it to a marked square"),
        Binding("comma", "step_again", "step", key_display=", ."),
        *cursor_bindings("aim"),
        Binding("p", "pencil", show=False, tooltip="Pencil a guess on an enemy ship"),
        Binding("tab", "next_ship(1)", show=False, tooltip="Show the next enemy ship's record"),
        Binding("shift+tab", "next_ship(-1)", show=False),
        Binding("comma", "step(-1)", show=False, tooltip="Step back one move"),
        Binding("full_stop", "step(1)", show=False, tooltip="Step on one move"),
        Binding("less_than_sign", f"step({-_LONG_STEP})", show=False, tooltip="Step back ten"),
        Binding("greater_than_sign", f"step({_LONG_STEP})", show=False),
        Binding("escape", "cancel", "put down", tooltip="Put the ship down again"),
        Binding("escape", "close_record", "close", tooltip="Put the ship's record away"),
    ]
    REMINDER = (
        "Higher wins, but a Submarine beats all except a Subchaser. ! is known to both. "
        "Enter on their ship shows its record; p pencils a guess."
    )

    def __init__(self, owner: PanelOwner) -> None:
        super().__init__(owner)
        self._moves_seen = len(self.view.events)
        self._over_seen = False
        self._begin_on_a_ship()
        self.follow_view()

    def _begin_on_a_ship(self) -> None:
        """The nearest that can move, so that a newcomer's first Enter picks it up."""
        column, row = self.cursor.square
        own = [at for at, piece in self.view.board.items() if piece.seat == self.view.seat]
        if free := [at for at in own if self._moves(at)]:
            self.cursor.move_to(
                min(free, key=lambda at: (abs(at.row - row), abs(at.column - column)))
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "return" | "step_again":
                return self.past is not None
            case "pencil":
                return self.playing and self.picked is None
            case "next_ship":
                return not self.view.outcome
            case "close_record":
                return self.chosen_square is not None
        return super().check_action(action, parameters)

    def action_step_again(self) -> None:
        """Has a binding of its own, so that the footer names the keys only in the past."""
        self.action_step(-1)

    def action_close_record(self) -> None:
        self.chosen = None
        self.show_again()

    def _moves(self, start: Square | None) -> list[Move]:
        return list(moves_from(self.view.board, start, self.view.options["moves"])) if start else []

    def follow_view(self) -> None:
        view = self.view
        new, self._moves_seen = view.events[self._moves_seen :], len(view.events)
        if any(event.attack or event.seat == view.seat for event in new):
            self.chosen = None
        if not self.my_turn:
            self.picked = None
        if view.outcome and not self._over_seen:
            self.past = self.chosen = None
        self._over_seen = bool(view.outcome)
        self.tiles = self.position_tiles()
        for move in self._moves(self.picked):
            self.tiles[move.start] = as_picked(self.tiles[move.start])
            self.tiles[move.end] = Tile(AIM, "blaze") if move.attacks else Tile(MISS, "lit")

    def choose(self, square: Square) -> None:
        piece = self.shown.board.get(square)
        own = piece is not None and piece.seat == self.near
        moves = [move for move in self._moves(self.picked) if move.end == square]
        if piece and (self.past or not own):
            self.choose_ship(square)
        elif self.past:
            self.owner.refuse("This is an earlier position. Enter returns.")
        elif not self.my_turn:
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
        key = "a" if move.target.column == move.end.column else ""
        result = attack_result(self.view, move) or ""
        return Item(f"Attack {move.target}", partial(self._attack, move), key, result)

    def _attack(self, move: Move) -> None:
        send = partial(self.owner.send_move, move)
        if warning := attack_warning(self.view, move):
            answers = [Item("No, go back", key="n"), Item("Yes, attack anyway", send, "y")]
            self.owner.ask("This attack loses", answers, warning)
        else:
            send()

    # Drawing

    def draw_under_forces(self, canvas: Canvas, area: Region) -> None:
        attacks = [event for event in self._recent_moves() if event.attack]
        if square := self.chosen_square:
            self.draw_card(canvas, area, square)
        elif attacks and (attack := attacks[-1].attack) and area.height >= DUEL_ROWS:
            draw_duel(canvas, area, attacks[-1], attack, self.near)
        else:
            super().draw_under_forces(canvas, area)

    def splash_frames(self) -> list[Splash]:
        """Both ships show their values, and then the loser blows up."""
        event = self.view.events[-1]
        if self.past or (attack := event.attack) is None:
            return []
        met = {at: as_last_move(ship) for at, ship in duel_tiles(event, attack, self.near).items()}
        flash = met | dict.fromkeys(attack.removed, STRUCK._replace(paint="blaze"))
        return [{0: tiles} for tiles in (met, met, flash, dict.fromkeys(attack.removed, STRUCK))]

    def story(self, width: int) -> list[Line]:
        return losses_lines(self.view, self.near, width) if self.status_columns() else []

    def status_columns(self) -> range | None:
        """The result goes beside the board, where otherwise the ships would shrink to one row."""
        (width, height), over = self.room, self.view.outcome
        if not (over and width >= TWO_COLUMNS and 22 <= height < 28):
            return None
        _, beside = lay_out(Region(0, 0, width, height - _RESULT_ROWS), self.cursor.flipped)
        return range(beside.x, beside.right)

    # In words

    def _recent_moves(self) -> Sequence[MoveEvent]:
        """An attack stays in sight through the reply, which a computer makes at once."""
        if self.past:
            return self.past.events[-1:]
        events = self.view.events
        return [each for each in events[-2:] if each.attack or each is events[-1]]

    def latest_events(self) -> list[Line]:
        moves = self._recent_moves()
        lines: list[Line] = [describe_move(event, self.name_of(event.seat)) for event in moves]
        if self.past:
            place = f"◂ Move {len(self.past.events)} of {len(self.view.events)}. "
            return [[(place, ACCENT), *spans_of(lines[0] if lines else "The start.")]]
        if self.view.to_move and (warning := draw_warning(self.view)):
            lines.append([(warning, ACCENT)])
        return lines

    def instruction(self) -> Line:
        if self.past:
            return [("Your move. ", STRONG), ("Enter returns to it.", TEXT)]
        if self.picked:
            name = rank_name(self.view.board[self.picked].value or 0)
            ship = f"{name}: " if self.room[0] >= TWO_COLUMNS else ""
            return [("Your move. ", STRONG), (f"{ship}{MISS} move  {AIM} attack", TEXT)]
        return [("Your move. ", STRONG), ("Pick a ship.", TEXT)]
