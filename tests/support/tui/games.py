"""What the screen tests need to know of each game. A game without an entry fails them."""

from sshgame.games import all_squares
from sshgame.games.flagship.board import FLEET_VALUES, FORWARD, HOME_SQUARES, legal_moves, targets
from sshgame.games.flagship.deduction import attack_warning

# The shots below sink the destroyer, and hit a battleship that lies either way.
FLEETS = ["place A1-E1 A9-D9 J8-J10 E5-F5", "place A1-A5 G10-J10 C7-C9 E5-F5"]
SHOTS = ["A1", "E5", "F5", "G1", "H1", "I1", "J1", "G2", "H2", "I2", "J2", "G3", "H3", "I3"]


class Battleship:
    mid_game = 84
    """Moves after which there is plenty to see."""
    top_left = "a1"

    def keys_for(self, view, move):
        """The keys that make a move, with its squares typed by name."""
        return [str(move.squares[0]), "enter"]

    def boldness(self, move, seat):
        return 0

    def plans(self, view, move):
        """Keys that leave something aimed at, marked, pencilled or picked up."""
        return [str(move.squares[0])]

    def secret_script(self, variant):
        """Both set-ups and some moves. The variants differ only in what seat 1 hides."""
        return [FLEETS[0], FLEETS[variant], *(f"fire {at}" for at in SHOTS[:5] for _ in range(2))]


class Salvo(Battleship):
    mid_game = 10

    def keys_for(self, view, move):
        return ["".join(f"{square} " for square in move.squares), "enter"]

    def plans(self, view, move):
        return [f"{move.squares[0]} {move.squares[1]} {move.squares[2]}pp", "down"]

    def secret_script(self, variant):
        first, second = "fire " + " ".join(SHOTS[:7]), "fire " + " ".join(SHOTS[7:13])
        return [FLEETS[0], FLEETS[variant], first, first, second]


class Flagship:
    mid_game = 24
    top_left = "a8"

    def keys_for(self, view, move):
        keys = [f"{move.start} {move.end} "]
        choices = targets(view.board, move.end, view.seat)
        if move.attacks:
            anyway = ["y"] if attack_warning(view, move) else []
            return [*keys, *["down"] * choices.index(move.target), "enter", *anyway]
        return [*keys, "b"] if choices else keys

    def boldness(self, move, seat):
        return move.attacks, move.end.row * FORWARD[seat]

    def plans(self, view, move):
        attack = next(m for m in legal_moves(view.board, view.seat, "any") if m.attacks)
        return [f"{attack.start} ", str(attack.end)]

    def secret_script(self, variant):
        def place(squares, values):
            return "place " + " ".join(f"{a}={b}" for a, b in zip(squares, values, strict=False))

        # Only the ship on A6 is ever announced.
        rest = FLEET_VALUES[1:][:: 1 if variant else -1]
        return [
            place(HOME_SQUARES[0][::-1], FLEET_VALUES),
            place(HOME_SQUARES[1], (FLEET_VALUES[0], *rest)),
            "move A3 A4",
            "move H6 H5",
            "attack A4 A5 A6",
            "move H5 H4",
            "move B3 B4",
        ]


DRIVERS = {kind.__name__.lower(): kind() for kind in (Battleship, Salvo, Flagship)}


def keys_for(view, move):
    return DRIVERS[view.game].keys_for(view, move)


def cell_of(client, name):
    """The column and row of a square of the board that has the cursor."""
    board = client.listener.screen.focused
    square = next(each for each in all_squares(board.grid.size) if str(each) == name)
    x, y = board.grid.corner_of(square)
    scale = board.grid.scale
    return board.region.x + x + (scale.width - 1) // 2, board.region.y + y + scale.text_row
