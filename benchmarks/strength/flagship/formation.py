"""A bot that keeps formation and counts recaptures. It shares no code with the computer players."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from sshgame.games import Phase, Square
from sshgame.games.flagship.board import (
    FLAGSHIP,
    FLEET_VALUES,
    FORWARD,
    HOME_ROW,
    HOME_SQUARES,
    QUIET_MOVES_TO_DRAW,
    SUBMARINE,
    Move,
    beats,
    legal_moves,
    neighbours,
    reach,
)
from sshgame.games.flagship.rules import Deploy
from sshgame.games.flagship.view import FlagshipView

POINTS = {1: 9, 2: 5, 3: 2, 4: 3, 5: 4, 6: 5.5, 8: 8, 10: 10}


def _swing(own: int, other: int) -> float:
    if {own, other} == {FLAGSHIP, SUBMARINE}:
        return 40 if own == SUBMARINE else -60
    return (0 if beats(other, own) else POINTS[other]) - (0 if beats(own, other) else POINTS[own])


SWING = {own: {other: _swing(own, other) for other in POINTS} for own in POINTS}


def guarded_setup(seat: int, random: Random) -> Deploy:
    """The Flagship at the back behind a Subchaser, and the rest anywhere."""
    flagship = random.choice([at for at in HOME_SQUARES[seat] if at.row == HOME_ROW[seat]])
    ships = {flagship: FLAGSHIP, flagship.shifted(0, FORWARD[seat]): 2}
    rest = list((Counter(FLEET_VALUES) - Counter(ships.values())).elements())
    squares = random.sample([at for at in HOME_SQUARES[seat] if at not in ships], len(rest))
    ships.update(zip(squares, rest, strict=True))
    return Deploy(tuple(sorted(ships.items())))


@dataclass(frozen=True)
class Formation:
    """The weights were tuned against the admiral, which taught it to dodge and play for a draw."""

    recapture: float = 0.29
    hidden_danger: float = 0.7
    caution: float = 0.9
    cohesion: float = 0.14
    advance: float = 0.14
    hunt: float = -0.78
    least_gain: float = 3.88
    impatience: float = -0.34

    def __call__(self, view: FlagshipView, random: Random) -> str:
        assert view.seat is not None
        if view.phase is Phase.SETUP:
            return str(guarded_setup(view.seat, random))
        turn = _Turn(self, view, view.seat)
        legal = legal_moves(view.board, view.seat, view.options["moves"])
        return str(max(legal, key=lambda move: turn.score(move) + random.random() / 10))


class _Turn:
    def __init__(self, weights: Formation, view: FlagshipView, seat: int) -> None:
        self._weights, self._view, self._seat = weights, view, seat
        self._moves = view.options["moves"]
        self._own = {at: ship for at, ship in view.board.items() if ship.seat == seat}
        enemies = {at: ship for at, ship in view.board.items() if ship.seat != seat}
        hidden = Counter(FLEET_VALUES) - Counter(view.losses[1 - seat])
        hidden -= Counter(ship.value for ship in enemies.values() if ship.announced)
        odds = {value: count / hidden.total() for value, count in hidden.items()}
        self._enemies = {
            at: {ship.value: 1} if ship.announced else odds for at, ship in enemies.items()
        }
        self._arrivals = {}
        """The enemies that could move to each square."""
        for enemy in enemies:
            for square in neighbours(enemy, self._moves):
                if square not in enemies:
                    self._arrivals.setdefault(square, []).append(enemy)
        self._prey = {value: self._prey_of(value) for value in POINTS}
        self._danger_now = self._danger(self._own)

    def score(self, move: Move) -> float:
        weights, rest = self._weights, dict(self._own)
        ship = rest.pop(move.start)
        if move.target is None:
            gain = self._place(ship.value, move.end, rest) - self._place(
                ship.value, move.start, rest
            )
            return gain - weights.caution * self._danger({**rest, move.end: ship})
        swing = SWING[ship.value]
        guards = [
            self._enemies[at] for at in neighbours(move.target, self._moves) if at in self._enemies
        ]
        risks = [sum(p * max(0, -swing[value]) for value, p in odds.items()) for odds in guards]
        gain = weights.impatience * self._view.quiet_moves / QUIET_MOVES_TO_DRAW
        for value, chance in self._enemies[move.target].items():
            gain += chance * swing[value]
            if {value, ship.value} == {FLAGSHIP, SUBMARINE}:
                continue
            if beats(ship.value, value):
                gain -= chance * weights.recapture * max(risks, default=0)
            elif beats(value, ship.value):
                gain += chance * self._revenge(move.end, value, rest)
        return gain - weights.least_gain - weights.caution * self._danger_now / 2

    def _prey_of(self, value: int) -> list[tuple[Square, float]]:
        """The square in front of each enemy that this value may expect to beat, and the gain."""
        gains = [
            (at.shifted(0, -FORWARD[self._seat]), sum(p * SWING[value][v] for v, p in odds.items()))
            for at, odds in self._enemies.items()
        ]
        return [(square, gain) for square, gain in gains if gain > 0]

    def _place(self, value: int, square: Square, others: dict) -> float:
        beside = sum(at in others for at in neighbours(square, self._moves))
        rows = min(5, abs(square.row - HOME_ROW[self._seat]))
        pull = 0.0
        for front, gain in self._prey[value]:
            down, across = abs(front.row - square.row), abs(front.column - square.column)
            distance = max(down, across) if self._moves == "any" else down + across
            pull = max(pull, gain / (1 + (distance or 2)))
        advance = self._weights.advance * (-rows if value == FLAGSHIP else rows)
        return self._weights.cohesion * min(3, beside) + advance + self._weights.hunt * pull

    def _revenge(self, square: Square, enemy: int, own: dict) -> float:
        gains = [SWING[own[at].value][enemy] for at in neighbours(square, self._moves) if at in own]
        return self._weights.recapture * max([0, *gains])

    def _danger(self, own: dict) -> float:
        losses = {}
        for arrival, attackers in self._arrivals.items():
            for square in reach(arrival, 1 - self._seat):
                if square in own and arrival not in own:
                    loss = max(self._loss(square, attacker, own) for attacker in attackers)
                    losses[square] = max(loss, losses.get(square, 0))
        return 0.7 * max(losses.values(), default=0) + 0.3 * sum(losses.values())

    def _loss(self, square: Square, attacker: Square, own: dict) -> float:
        ship, expected = own[square], 0.0
        for value, chance in self._enemies[attacker].items():
            loss = -SWING[ship.value][value]
            if beats(value, ship.value) and ship.value != FLAGSHIP:
                loss -= self._revenge(square, value, own)
            expected += chance * max(0, loss)
        return expected if ship.announced else self._weights.hidden_danger * expected
