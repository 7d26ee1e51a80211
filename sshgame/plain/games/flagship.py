"""Flagship in words."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from sshgame.ai import FlagshipReview, Review
from sshgame.games import Illegal, Malformed, Square, quoted
from sshgame.games.flagship.arranging import GAP, VALUE_KEYS, Arrangement, typing_order
from sshgame.games.flagship.board import (
    FLAGSHIP,
    FORWARD,
    HOME_SQUARES,
    RANKS,
    SIDE_NAMES,
    SIZE,
    Move,
    legal_moves,
    moves_from,
    rank_name,
)
from sshgame.games.flagship.deduction import (
    attack_result,
    attack_warning,
    draw_warning,
    hidden_values,
    read_guesses,
)
from sshgame.games.flagship.past import Act, Encounter, ship_records
from sshgame.games.flagship.rules import Deploy
from sshgame.games.flagship.view import FlagshipView
from sshgame.games.squares import parse_square
from sshgame.plain.games.description import Description, Shorthand
from sshgame.plain.text.words import sentence
from sshgame.words import count, listed

_TYPED: dict[str, int | None] = {**VALUE_KEYS, "10": FLAGSHIP, GAP: None, "gap": None}
_RESULTS = {"wins": " It would win.", "loses": " It would lose.", "both sink": " Both would sink."}
_ACTS = {
    Act.SANK: "sank",
    Act.BLOCKED: "only blocked",
    Act.APPROACHED: "closed on",
    Act.LEFT: "drew back from",
}


def _ship(value: int | None) -> str:
    return rank_name(value) if value else "unknown ship"


def _ships(value: int, number: int) -> str:
    return f"{_ship(value)} times {number}" if number > 1 else _ship(value)


class FlagshipDescription(Description[FlagshipView]):
    size = SIZE
    move_verbs = ("move", "attack")
    tips = (
        "You each have 20 ships with secret values, on one board: columns A to H, rows 1 to 8. "
        "Type fleet to hear where yours would stand, then ready.",
        "A ship moves one square, to an empty one. Try: {example}",
        "A ship that arrives right in front of an enemy may attack it. "
        "Type moves to hear your attacks, or try: {example}",
        "In an attack the higher value wins, and both become known. Try: {example}",
        "A Submarine, value 1, sinks anything but a Subchaser, value 2. "
        "Take their Flagship with one, and you win. Try: {example}",
    )

    def event(self, index: int) -> str:
        move = self.view.events[index]
        moved = f"{self.does(move.seat, 'move')} {move.start} to {move.end}."
        if (attack := move.attack) is None:
            return moved
        attacker = f"{self.whose(move.seat)} {_ship(attack.attacker)}"
        defender = f"{self.whose(1 - move.seat)} {_ship(attack.defender)}"
        loser = attacker if move.end in attack.removed else defender
        result = "Both sink." if len(attack.removed) > 1 else sentence(f"{loser} sinks.")
        return f"{moved} {sentence(attacker)} attacks {defender} on {attack.target}. {result}"

    def _contents(self, squares: Sequence[Square], sides: Sequence[int]) -> str:
        pieces = [(at, self.view.board[at]) for at in squares if at in self.view.board]
        by_side = {
            seat: [
                f"{at} is {p.value}" if p.value else str(at) for at, p in pieces if p.seat == seat
            ]
            for seat in sides
        }
        return "; ".join(f"{self.whose(s)} {', '.join(at)}" for s, at in by_side.items() if at)

    def board(self, sides: Sequence[int]) -> list[str]:
        rows = (self._contents(self.row(row), sides or self.sides) for row in range(SIZE))
        return [f"Row {number}: {contents or 'empty'}." for number, contents in enumerate(rows, 1)]

    def line(self, title: str, squares: Sequence[Square]) -> list[str]:
        return [f"{title[0].upper()}{title[1:]}: {self._contents(squares, self.sides) or 'empty'}."]

    def square(self, square: Square) -> list[str]:
        if (piece := self.view.board.get(square)) is None:
            return [f"{square}: empty."]
        known = ", known to both" if piece.announced else ""
        hidden_and_moved = not piece.value and piece.origin != square
        came = f", which began on {piece.origin}" if hidden_and_moved else ""
        return [f"{square}: {self.whose(piece.seat)} {_ship(piece.value)}{known}{came}."]

    def fleet(self, seat: int) -> list[str]:
        ships = {at: piece.value for at, piece in self.view.board.items() if piece.seat == seat}
        lines = [sentence(f"{self.whose(seat)} fleet, {SIDE_NAMES[seat]}:")]
        for value in RANKS:
            if squares := [at for at in ships if ships[at] == value]:
                lines.append(f"{_ship(value)}: {listed(squares)}.")
        if unknown := sum(value is None for value in ships.values()):
            lines.append(f"{count(unknown, 'ship')} of unknown value.")
        lost = Counter(sorted(self.view.losses[seat], reverse=True))
        if self.view.turn:
            losses = (_ships(value, n) for value, n in lost.items())
            lines.append(f"Lost: {listed(losses)}.")
        return lines

    def _legal(self) -> list[Move]:
        return list(legal_moves(self.view.board, self.sides[0], self.view.options["moves"]))

    def moves(self, start: Square | None) -> list[str]:
        if start is None:
            moves = self._legal()
            lines = [f"Ships that can move: {listed(dict.fromkeys(m.start for m in moves))}."]
        elif start in self.view.board:
            moves = list(moves_from(self.view.board, start, self.view.options["moves"]))
            ends = listed((move.end for move in moves if not move.attacks), "or")
            lines = [*self.square(start), f"It can move to {ends}." if moves else "It cannot move."]
        else:
            return self.square(start)
        attacks = [
            f"{move}, against {self.whose(target.seat)} {_ship(target.value)}."
            + _RESULTS.get(attack_result(self.view, move) or "", "")
            for move in moves
            if move.target and (target := self.view.board[move.target])
        ]
        if moves and not attacks:
            lines.append("No attack is possible.")
        return lines + attacks

    def how_to_set_up(self) -> list[str]:
        seat = self.sides[0]
        first, second, *_, last = HOME_SQUARES[seat]
        front = typing_order(seat)[0]
        return [
            f"You are {SIDE_NAMES[seat]}, with 20 ships on rows {first.row + 1} to {last.row + 1}.",
            f"To move a ship, or swap two: put {first} {second}",
            f"To put ships on a square and those after it, by value: put {front} 4 10 gap 2",
            "That goes along the front row, then the middle, then the back.",
            f"To set up all 20 at once: place {first}=10 {second}=8, and so on.",
        ]

    def how_to_move(self) -> str:
        return "To move, type from and to, such as C3 C4. To attack, add the target: C3 C4 C5."

    def example(self) -> str:
        forward = FORWARD[self.sides[0]]
        moves = [move for move in self._legal() if not attack_warning(self.view, move)]
        return str(max(moves, key=lambda m: (m.attacks, m.end.row * forward), default=""))

    def shorthand(self, squares: Sequence[Square], aim: list[Square]) -> Shorthand:
        if len(squares) == 1:
            return Shorthand(lines=self.moves(squares[0]))
        verb = "move" if len(squares) == 2 else "attack"
        text = f"{verb} {' '.join(map(str, squares))}"
        legal = self._legal() if self.you in self.view.to_move else []
        warnings = (attack_warning(self.view, move) for move in legal if str(move) == text)
        return Shorthand(move=text, warning=next(warnings, None))

    def your_move(self) -> str:
        warning = draw_warning(self.view)
        return f"{warning} Your move." if warning else "Your move."

    def _hidden(self, seat: int) -> str:
        hidden = hidden_values(self.view, seat).items()
        return sentence(
            f"{self.whose(seat)} unknown ships: {listed(_ships(*each) for each in hidden)}."
        )

    def _encounter(self, encounter: Encounter) -> str:
        other = encounter.other
        known = "known " if other.announced and encounter.act is not Act.SANK else ""
        ship = f"{self.whose(other.seat)} {known}{_ship(other.value)}"
        return f"Turn {encounter.turn}: it {_ACTS[encounter.act]} {ship} on {encounter.square}."

    def ship(self, typed: str, note: str) -> list[str]:
        view = self.view
        if not view.turn:
            raise Illegal("The battle has not begun.")
        guesses = read_guesses(view, note)
        if not typed:
            lines = [self._hidden(seat) for seat in self.sides if seat != self.you]
            marks = self.pencil_marks(note) if guesses else []
            advice = "For what one has done, type ship and its square. For earlier positions: back."
            return [*lines, *marks, advice]
        square = parse_square(typed.replace(" ", ""), SIZE)
        lines = self.square(square)
        if (piece := view.board.get(square)) is None:
            return lines
        if piece.value is None:
            lines.append(f"It can be {listed(hidden_values(view, piece.seat), 'or')}.")
        if square in guesses:
            lines.append(f"You guess {_ship(guesses[square])}.")
        record = ship_records(view)[piece.origin]
        route = f", lately from {listed(record.route, 'then')}" if record.route else ""
        lines.append(f"It has made {count(record.moves, 'move')}{route}.")
        return [*lines, *map(self._encounter, record.encounters)]

    def pencil_marks(self, note: str) -> list[str]:
        guesses = read_guesses(self.view, note)
        if not guesses:
            return [
                "Nothing is pencilled. To guess an enemy ship's value, type such as: pencil D6 8"
            ]
        return [f"You guess: {listed(f'{at} is {value}' for at, value in guesses.items())}."]

    def pencilled(self, square: Square, note: str) -> list[str]:
        guess = read_guesses(self.view, note).get(square)
        return [f"{square}: you guess {_ship(guess)}." if guess else f"{square}: no guess."]

    def heat(self, review: Review) -> str | None:
        assert isinstance(review, FlagshipReview)
        moves_made = len(self.view.events)
        forces = (f"{self.whose(seat)} {review.forces[seat][moves_made]}" for seat in self.sides)
        return f"Points of force: {listed(forces)}."

    def rearranged(self, words: Sequence[str], random: Random) -> tuple[str, list[str]]:
        if len(words) == 2 and words[0].isdigit():
            words = words[::-1]
        if len(words) > 1 and all(word in _TYPED or word.isdigit() for word in words[1:]):
            return self._with_values(parse_square(words[0], SIZE), words[1:])
        if len(words) != 2:
            raise Malformed(f"Name two squares. {self.how_to_set_up()[1]}")
        one, other = (parse_square(word, SIZE) for word in words)
        if one not in self.view.board:
            raise Illegal(f"You have no ship on {one}.")
        swap = {one: other, other: one}
        ships = {swap.get(at, at): piece.value or 0 for at, piece in self.view.board.items()}
        lines = [f"{_ship(ships[at])} is on {at}." for at in swap.values() if at in ships]
        return str(Deploy(tuple(ships.items()))), lines

    def _with_values(self, first: Square, words: Sequence[str]) -> tuple[str, list[str]]:
        seat = self.sides[0]
        before = {at: piece.value or 0 for at, piece in self.view.board.items()}
        arrangement, order = Arrangement(seat, before), typing_order(seat)
        if first not in order:
            raise Illegal(self.how_to_set_up()[0])
        squares = order[order.index(first) :][: len(words)]
        if len(squares) < len(words):
            raise Illegal(f"From {first} on, there is room for {len(squares)}, not {len(words)}.")
        for square, word in zip(squares, words, strict=True):
            if word not in _TYPED:
                raise Illegal(f"No ship has the value {quoted(word)}.")
            value = _TYPED[word]
            if arrangement.source_of(value, square) in arrangement.typed:
                what = f"ships of value {value}" if value else "gaps"
                raise Illegal(f"That is more {what} than a set-up has.")
            arrangement = arrangement.with_typed(value, square)
        ships = arrangement.ships
        moved = [at for at in order if at not in squares and ships.get(at) != before.get(at)]
        lines = [f"{_ship(ships[at])} is on {at}." for at in (*squares, *moved) if at in ships]
        return str(Deploy(tuple(ships.items()))), lines or ["That leaves a gap."]
