"""What Battleship and Salvo share: hidden fleets, and firing at squares."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from random import Random
from typing import Protocol, TypedDict

from sshgame.games.base import (
    SEATS,
    Event,
    Figure,
    Illegal,
    Malformed,
    Options,
    Outcome,
    Phase,
    PlaceRandom,
    Preset,
    View,
    quoted,
    split_move,
)
from sshgame.games.game import Game
from sshgame.games.json_types import BySeat, Count
from sshgame.games.shooting.fleets import (
    FLEETS,
    SIZE,
    Fleet,
    Layout,
    PlaceFleet,
    lay_out,
    random_layout,
    ships_may_touch,
)
from sshgame.games.squares import Square, all_squares, parse_square
from sshgame.words import count

TRADITIONAL = Preset("traditional", "Traditional", {}, "Four ships, of 5, 4, 3 and 2 squares.")
FIVE_SHIPS = Preset("five", "Five ships", {"fleet": "five"}, "Ships of 5, 4, 3, 3 and 2 squares.")


@dataclass(frozen=True, slots=True)
class Fire:
    squares: tuple[Square, ...]

    def __str__(self) -> str:
        return "fire " + " ".join(map(str, self.squares))


class Volley(Event, Protocol):
    """One announced shot or salvo."""

    @property
    def shots(self) -> tuple[Square, ...]: ...

    @property
    def hit_count(self) -> int: ...

    @property
    def sunk(self) -> tuple[str, ...]: ...


@dataclass(frozen=True, slots=True)
class ShootingState:
    options: Options
    layouts: tuple[Layout | None, ...] = (None, None)
    volleys: tuple[Volley, ...] = ()
    pending: tuple[tuple[Square, ...] | None, ...] = (None, None)
    """Salvos that are sent and have not landed."""
    outcome: Outcome | None = None

    @property
    def fleet(self) -> Fleet:
        return FLEETS[self.options["fleet"]]


class ShootingViewJson(TypedDict):
    allowance: BySeat[Count]


@dataclass(frozen=True, slots=True)
class ShootingView(View):
    events: tuple[Volley, ...]
    fleet: Fleet
    layouts: tuple[Layout | None, ...]
    """Each seat's ships, where this viewer may know them."""
    pending: tuple[Square, ...] | None
    """The viewer's own salvo, sent and not yet landed."""
    allowance: tuple[int, ...]
    """How many shots each seat has this turn."""

    @property
    def may_touch(self) -> bool:
        return ships_may_touch(self.options)

    def extra_json(self) -> ShootingViewJson:
        return {"allowance": list(self.allowance)}

    def tried_by(self, seat: int) -> set[Square]:
        return tried_by(self.events, seat)

    def sunk_by(self, seat: int) -> set[str]:
        return sunk_by(self.events, seat)


def tried_by(volleys: tuple[Volley, ...], seat: int) -> set[Square]:
    return {shot for volley in volleys if volley.seat == seat for shot in volley.shots}


def sunk_by(volleys: tuple[Volley, ...], seat: int) -> set[str]:
    return {name for volley in volleys if volley.seat == seat for name in volley.sunk}


class ShootingGame(Game[ShootingState, PlaceFleet | Fire, ShootingView]):
    setup_seconds = 120
    view_json = ShootingViewJson
    example_shot: str

    @abstractmethod
    def allowance(self, state: ShootingState, seat: int) -> int:
        """Return how many shots the seat has this turn."""

    @abstractmethod
    def shooters(self, state: ShootingState) -> tuple[int, ...]:
        """Return the seats that may fire now, once both have set up."""

    @abstractmethod
    def fire(self, state: ShootingState, seat: int, shots: tuple[Square, ...]) -> ShootingState:
        """Return the state after these shots, which `apply` has found legal."""

    def start(self, options: Options) -> ShootingState:
        return ShootingState(self.fill_options(options))

    def outcome(self, state: ShootingState) -> Outcome | None:
        return state.outcome

    def to_move(self, state: ShootingState) -> tuple[int, ...]:
        if state.outcome:
            return ()
        return tuple(seat for seat in SEATS if not state.layouts[seat]) or self.shooters(state)

    def apply(self, state: ShootingState, seat: int, move: PlaceFleet | Fire) -> ShootingState:
        self.check_turn(state, seat, placing=isinstance(move, PlaceFleet))
        if isinstance(move, PlaceFleet):
            layouts = list(state.layouts)
            layouts[seat] = lay_out(state.fleet, move, may_touch=ships_may_touch(state.options))
            return replace(state, layouts=tuple(layouts))
        tried = tried_by(state.volleys, seat)
        for index, square in enumerate(move.squares):
            if square in tried:
                raise Illegal(f"You have already fired at {square}.")
            if square in move.squares[:index]:
                raise Illegal(f"{square} is in this salvo twice.")
        allowance = self.allowance(state, seat)
        if len(move.squares) != allowance:
            shots = count(allowance, "shot")
            raise Illegal(f"You have {shots} this turn, not {len(move.squares)}.")
        return self.fire(state, seat, move.squares)

    def view(self, state: ShootingState, seat: int | None, *, reveal: bool = False) -> ShootingView:
        phase = self.phase(state)
        open_to_all = reveal or phase is Phase.OVER
        layouts = tuple(state.layouts[s] if open_to_all or s == seat else None for s in SEATS)
        return ShootingView(
            game=self.name,
            options=state.options,
            seat=seat,
            phase=phase,
            turn=self.turn(state),
            to_move=self.to_move(state),
            setups=tuple(str(PlaceFleet.of(layout)) if layout else None for layout in layouts),
            events=state.volleys,
            outcome=state.outcome,
            fleet=state.fleet,
            layouts=layouts,
            pending=None if seat is None else state.pending[seat],
            allowance=tuple(self.allowance(state, s) for s in SEATS),
        )

    def figures(self, view: ShootingView, seat: int) -> tuple[Figure, ...]:
        volleys = [volley for volley in view.events if volley.seat == seat]
        shots = sum(len(volley.shots) for volley in volleys)
        hits = sum(volley.hit_count for volley in volleys)
        accuracy = round(100 * hits / shots) if shots else 0
        return (
            Figure("shots", "Shots", shots),
            Figure("hits", "Hits", hits),
            Figure("accuracy", "Accuracy", accuracy, "%"),
        )

    def parse(self, text: str) -> PlaceFleet | Fire | PlaceRandom:
        verb, parts = split_move(text)
        if verb == "place" and parts == ["random"]:
            return PlaceRandom()
        if verb == "place" and parts:
            return PlaceFleet(tuple(_parse_ends(part) for part in parts))
        if verb == "fire" and parts:
            return Fire(tuple(parse_square(part, SIZE) for part in parts))
        raise Malformed(
            f"{quoted(text)} is not a move in {self.title}. "
            f"Write '{self.example_shot}', 'place random' or 'place A1-E1 ...'."
        )

    def random_setup(self, options: Options, seat: int, random: Random) -> PlaceFleet:
        fleet = FLEETS[options["fleet"]]
        return PlaceFleet.of(random_layout(fleet, random, may_touch=ships_may_touch(options)))

    def list_moves(self, view: ShootingView) -> list[str]:
        """The untried squares, since the salvos that can be made of them are too many."""
        assert view.seat is not None
        tried = view.tried_by(view.seat)
        return [str(square) for square in all_squares(SIZE) if square not in tried]

    def random_move(self, view: ShootingView, random: Random) -> PlaceFleet | Fire:
        assert view.seat is not None
        if view.phase is Phase.SETUP:
            return self.random_setup(view.options, view.seat, random)
        tried = view.tried_by(view.seat)
        untried = [square for square in all_squares(SIZE) if square not in tried]
        return Fire(tuple(random.sample(untried, view.allowance[view.seat])))


def _parse_ends(text: str) -> tuple[Square, Square]:
    bow, dash, stern = text.partition("-")
    if dash:
        return parse_square(bow, SIZE), parse_square(stern, SIZE)
    if not text[-1].isdigit():
        raise Malformed(f"{quoted(text)} is not a ship. Write its two ends, such as A1-E1.")
    only = parse_square(text, SIZE)
    return only, only
