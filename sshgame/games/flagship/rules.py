"""Flagship: both see where every ship stands, and only its owner sees its value."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from sshgame.games.base import (
    SEATS,
    Ending,
    Endings,
    Figure,
    Illegal,
    Malformed,
    Option,
    Options,
    Outcome,
    Phase,
    PlaceRandom,
    Reason,
    quoted,
    split_move,
)
from sshgame.games.flagship.arranging import SETUP_PRESETS, across_the_board
from sshgame.games.flagship.board import (
    FLAGSHIP,
    FLEET_VALUES,
    HOME_SQUARES,
    QUIET_MOVES_TO_DRAW,
    RANKS,
    SIDE_NAMES,
    SIZE,
    SUBMARINE,
    Board,
    Move,
    Piece,
    beats,
    legal_moves,
    neighbours,
    targets,
)
from sshgame.games.flagship.dealing import sheltered_setup
from sshgame.games.flagship.deduction import write_guess
from sshgame.games.flagship.knowledge import FlagshipKnowledgeJson, knowledge_json
from sshgame.games.flagship.past import position_after
from sshgame.games.flagship.teaching import LESSON, MANUAL
from sshgame.games.flagship.view import Attack, FlagshipView, FlagshipViewJson, MoveEvent, MoveJson
from sshgame.games.game import Game
from sshgame.games.squares import Square, parse_square

ENDINGS: Endings = {
    Reason.FLAGSHIP_TAKEN: Ending("lost the Flagship to a Submarine"),
    Reason.FLEET_SUNK: Ending("lost every ship", "A draw: both fleets went down."),
    Reason.NO_MOVE: Ending("had no move left"),
    Reason.NO_ATTACKS: Ending(no_winner=f"A draw: {QUIET_MOVES_TO_DRAW} moves without an attack."),
}


@dataclass(frozen=True, slots=True)
class Deploy:
    ships: tuple[tuple[Square, int], ...]

    def __str__(self) -> str:
        return "place " + " ".join(f"{square}={value}" for square, value in self.ships)


@dataclass(frozen=True, slots=True)
class FlagshipState:
    options: Options
    board: Board
    setups: tuple[Deploy | None, ...] = (None, None)
    events: tuple[MoveEvent, ...] = ()
    losses: tuple[tuple[int, ...], ...] = ((), ())
    quiet_moves: int = 0
    outcome: Outcome | None = None


class Flagship(Game[FlagshipState, Deploy | Move, FlagshipView]):
    name = "flagship"
    title = "Flagship"
    summary = "Hidden ranks on one board. Take their Flagship with a Submarine."
    options = (Option("moves", {"any": "eight directions", "straight": "four directions"}),)
    default_clock = "10+5"
    setup_seconds = 180
    setup_presets = SETUP_PRESETS
    manual = MANUAL
    lesson = LESSON
    endings = ENDINGS
    event_json = MoveJson
    view_json = FlagshipViewJson
    knowledge_json = FlagshipKnowledgeJson

    def start(self, options: Options) -> FlagshipState:
        return FlagshipState(self.fill_options(options), {})

    def turn(self, state: FlagshipState) -> int:
        return len(state.events) + 1 if all(state.setups) else 0

    def outcome(self, state: FlagshipState) -> Outcome | None:
        return state.outcome

    def to_move(self, state: FlagshipState) -> tuple[int, ...]:
        if state.outcome:
            return ()
        return tuple(seat for seat in SEATS if not state.setups[seat]) or (len(state.events) % 2,)

    def apply(self, state: FlagshipState, seat: int, move: Deploy | Move) -> FlagshipState:
        self.check_turn(state, seat, placing=isinstance(move, Deploy))
        if isinstance(move, Deploy):
            return _deploy(state, seat, move)
        after = _move_ship(state, seat, move)
        return replace(after, outcome=_outcome(after))

    def view(self, state: FlagshipState, seat: int | None, *, reveal: bool = False) -> FlagshipView:
        phase = self.phase(state)
        known = [reveal or phase is Phase.OVER or s == seat for s in SEATS]
        return FlagshipView(
            game=self.name,
            options=state.options,
            seat=seat,
            phase=phase,
            turn=self.turn(state),
            to_move=self.to_move(state),
            setups=tuple(
                str(state.setups[s]) if known[s] and state.setups[s] else None for s in SEATS
            ),
            events=state.events,
            outcome=state.outcome,
            board={
                square: piece
                if known[piece.seat] or piece.announced
                else Piece(piece.seat, None, piece.origin)
                for square, piece in sorted(state.board.items())
                if known[piece.seat] or phase is not Phase.SETUP
            },
            losses=state.losses,
            quiet_moves=state.quiet_moves,
        )

    def figures(self, view: FlagshipView, seat: int) -> tuple[Figure, ...]:
        """An attack is won when the attacker survives it."""
        moves = [event for event in view.events if event.seat == seat]
        attacks = [move.attack for move in moves if move.attack]
        won = [attack for attack in attacks if beats(attack.attacker, attack.defender)]
        return (
            Figure("moves", "Moves", len(moves)),
            Figure("attacks", "Attacks", len(attacks)),
            Figure("attacks_won", "Attacks won", len(won)),
        )

    def knowledge(self, view: FlagshipView, note: str) -> FlagshipKnowledgeJson:
        return knowledge_json(view, note)

    def pencil(self, view: FlagshipView, note: str, square: Square, guess: str) -> str:
        return write_guess(view, note, square, guess)

    def earlier_view(self, view: FlagshipView, turns: int) -> FlagshipView:
        return position_after(view, turns)

    def parse(self, text: str) -> Deploy | Move | PlaceRandom:
        verb, parts = split_move(text)
        if verb == "place" and parts == ["random"]:
            return PlaceRandom()
        if verb == "place" and parts:
            return Deploy(tuple(_parse_ship(part) for part in parts))
        if (verb, len(parts)) in (("move", 2), ("attack", 2), ("attack", 3)):
            start, end, *target = (parse_square(part, SIZE) for part in parts)
            return Move(start, end, verb == "attack", target[0] if target else None)
        raise Malformed(
            f"{quoted(text)} is not a move in Flagship. "
            "Write 'move C3 C4', 'attack C3 C4 C5', 'place random' or 'place A1=10 B1=8 ...'."
        )

    def random_setup(self, options: Options, seat: int, random: Random) -> Deploy:
        squares = random.sample(HOME_SQUARES[seat], len(FLEET_VALUES))
        return Deploy(_in_reading_order(tuple(zip(squares, FLEET_VALUES, strict=True))))

    def deal_setup(self, options: Options, seat: int, random: Random) -> Deploy:
        ships = sheltered_setup(seat, options["moves"], random)
        return Deploy(_in_reading_order(tuple(ships.items())))

    def list_moves(self, view: FlagshipView) -> list[str]:
        assert view.seat is not None
        return [str(move) for move in legal_moves(view.board, view.seat, view.options["moves"])]

    def setup_for_seat(self, setup: Deploy | Move, seat: int) -> Deploy | Move:
        if not isinstance(setup, Deploy):
            return setup
        ships = setup.ships
        if all(square in HOME_SQUARES[1 - seat] for square, _ in ships):
            ships = tuple((across_the_board(square), value) for square, value in ships)
        return Deploy(_in_reading_order(ships))

    def random_move(self, view: FlagshipView, random: Random) -> Deploy | Move:
        assert view.seat is not None
        if view.phase is Phase.SETUP:
            return self.random_setup(view.options, view.seat, random)
        return random.choice(list(legal_moves(view.board, view.seat, view.options["moves"])))


def _parse_ship(text: str) -> tuple[Square, int]:
    square, _, value = text.partition("=")
    if not re.fullmatch("[0-9]{1,2}", value):
        raise Malformed(f"{quoted(text)} is not a ship. Write a square and a value, such as A1=10.")
    return parse_square(square, SIZE), int(value)


def _in_reading_order(ships: tuple[tuple[Square, int], ...]) -> tuple[tuple[Square, int], ...]:
    return tuple(sorted(ships, key=lambda ship: (ship[0].row, ship[0].column)))


def _deploy(state: FlagshipState, seat: int, move: Deploy) -> FlagshipState:
    home = HOME_SQUARES[seat]
    pieces: dict[Square, Piece] = {}
    for square, value in move.ships:
        if square not in home:
            rows = f"rows {home[0].row + 1} to {home[-1].row + 1}"
            raise Illegal(f"{SIDE_NAMES[seat]} sets up on {rows}, and {square} is not there.")
        if square in pieces:
            raise Illegal(f"Two ships are on {square}.")
        if value not in RANKS:
            raise Illegal(f"No ship has the value {value}.")
        pieces[square] = Piece(seat, value, square)
    placed = Counter(value for _, value in move.ships)
    for value, rank in RANKS.items():
        if placed[value] != rank.number:
            raise Illegal(
                f"The fleet has {rank.number} of value {value} ({rank.name}), not {placed[value]}."
            )
    setups = list(state.setups)
    setups[seat] = Deploy(_in_reading_order(move.ships))
    return replace(state, board={**state.board, **pieces}, setups=tuple(setups))


def _move_ship(state: FlagshipState, seat: int, move: Move) -> FlagshipState:
    board = dict(state.board)
    piece = board.pop(move.start, None)
    if piece is None or piece.seat != seat:
        raise Illegal(f"You have no ship on {move.start}.")
    if move.end == move.start:
        raise Illegal("A ship must move, even to attack.")
    if move.end not in neighbours(move.start, state.options["moves"]):
        diagonal = move.end in neighbours(move.start, "any")
        raise Illegal(
            "Ships move straight in this match." if diagonal else "A ship moves one square."
        )
    if move.end in board:
        raise Illegal(f"{move.end} is taken. A ship moves to an empty square.")
    board[move.end] = piece
    attack = None
    losses = [list(lost) for lost in state.losses]
    if move.attacks:
        target = _target(board, seat, move)
        attacker, defender = piece.value, board[target].value
        assert attacker and defender
        removed = []
        for square, own, other in ((move.end, attacker, defender), (target, defender, attacker)):
            if beats(own, other):
                board[square] = board[square]._replace(announced=True)
            else:
                losses[board.pop(square).seat].append(own)
                removed.append(square)
        attack = Attack(target, attacker, defender, tuple(removed))
    return replace(
        state,
        board=board,
        events=(*state.events, MoveEvent(seat, move.start, move.end, attack)),
        losses=tuple(map(tuple, losses)),
        quiet_moves=0 if attack else state.quiet_moves + 1,
    )


def _target(board: Board, seat: int, move: Move) -> Square:
    possible = targets(board, move.end, seat)
    if not possible:
        raise Illegal(f"{move.end} is not in front of an enemy ship.")
    choices = " or ".join(map(str, possible))
    if move.target is None and len(possible) > 1:
        raise Illegal(f"Name the target: {choices}.")
    if move.target is not None and move.target not in possible:
        raise Illegal(f"From {move.end} you can attack {choices}, not {move.target}.")
    return move.target or possible[0]


def _outcome(state: FlagshipState) -> Outcome | None:
    last = state.events[-1]
    enemy = 1 - last.seat
    if last.attack and {last.attack.attacker, last.attack.defender} == {FLAGSHIP, SUBMARINE}:
        winner = last.seat if last.attack.attacker == SUBMARINE else enemy
        return Outcome(winner, Reason.FLAGSHIP_TAKEN)
    afloat = {piece.seat for piece in state.board.values()}
    if len(afloat) < len(SEATS):
        return Outcome(afloat.pop() if afloat else None, Reason.FLEET_SUNK)
    if not any(legal_moves(state.board, enemy, state.options["moves"])):
        return Outcome(last.seat, Reason.NO_MOVE)
    if state.quiet_moves >= QUIET_MOVES_TO_DRAW:
        return Outcome(None, Reason.NO_ATTACKS)
    return None
