"""Each side hides one submarine, and they take turns to ping for the other's."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal, TypedDict

from sonar.words import ENDINGS, LESSON, MANUAL, SonarReason
from sshgame.games import (
    SEATS,
    Figure,
    Game,
    Illegal,
    Malformed,
    Options,
    Outcome,
    Phase,
    PlaceRandom,
    Square,
    View,
    all_squares,
    parse_square,
    quoted,
    split_move,
)
from sshgame.games.json_types import SeatJson, SquareJson

SIZE = 6

Echo = Literal["quiet", "near", "found"]


@dataclass(frozen=True, slots=True)
class Move:
    verb: str
    """Either "place" or "ping"."""
    square: Square

    def __str__(self) -> str:
        return f"{self.verb} {self.square}"


class PingJson(TypedDict):
    seat: SeatJson
    ping: SquareJson
    echo: Echo


@dataclass(frozen=True, slots=True)
class Ping:
    seat: int
    square: Square
    echo: Echo

    def as_json(self) -> PingJson:
        return {"seat": self.seat, "ping": str(self.square), "echo": self.echo}


@dataclass(frozen=True, slots=True)
class SonarState:
    options: Options
    submarines: tuple[Square | None, ...] = (None, None)
    pings: tuple[Ping, ...] = ()


@dataclass(frozen=True, slots=True)
class SonarView(View):
    events: tuple[Ping, ...]
    submarines: tuple[Square | None, ...]
    """Each seat's, where this viewer may know it."""

    def pings_by(self, seat: int) -> list[Ping]:
        return [ping for ping in self.events if ping.seat == seat]

    def untried(self, seat: int) -> list[Square]:
        tried = {ping.square for ping in self.pings_by(seat)}
        return [square for square in all_squares(SIZE) if square not in tried]

    def candidates(self, seat: int) -> list[Square]:
        """Return the squares that agree with every echo that this seat has heard."""
        pings = self.pings_by(seat)
        return [
            square
            for square in all_squares(SIZE)
            if all(echo_of(ping.square, square) == ping.echo for ping in pings)
        ]


def echo_of(ping: Square, submarine: Square) -> Echo:
    distance = max(abs(ping.column - submarine.column), abs(ping.row - submarine.row))
    if distance == 0:
        return "found"
    return "near" if distance == 1 else "quiet"


class Sonar(Game[SonarState, Move, SonarView]):
    name = "sonar"
    title = "Sonar"
    summary = "One submarine each. Ping until you find theirs."
    options = ()
    default_clock = "3+2"
    setup_seconds = 60
    manual = MANUAL
    lesson = LESSON
    endings = ENDINGS
    event_json = PingJson

    def start(self, options: Options) -> SonarState:
        return SonarState(self.fill_options(options))

    def turn(self, state: SonarState) -> int:
        return len(state.pings) + 1 if all(state.submarines) else 0

    def to_move(self, state: SonarState) -> tuple[int, ...]:
        if self.outcome(state):
            return ()
        setting_up = tuple(seat for seat in SEATS if not state.submarines[seat])
        return setting_up or (len(state.pings) % 2,)

    def apply(self, state: SonarState, seat: int, move: Move) -> SonarState:
        self.check_turn(state, seat, placing=move.verb == "place")
        if move.verb == "place":
            submarines = list(state.submarines)
            submarines[seat] = move.square
            return replace(state, submarines=tuple(submarines))
        if any(ping.seat == seat and ping.square == move.square for ping in state.pings):
            raise Illegal(f"You have already pinged {move.square}.")
        target = state.submarines[1 - seat]
        assert target is not None
        ping = Ping(seat, move.square, echo_of(move.square, target))
        return replace(state, pings=(*state.pings, ping))

    def outcome(self, state: SonarState) -> Outcome | None:
        if state.pings and state.pings[-1].echo == "found":
            return Outcome(state.pings[-1].seat, SonarReason.SUBMARINE_FOUND)
        return None

    def view(self, state: SonarState, seat: int | None, *, reveal: bool = False) -> SonarView:
        phase = self.phase(state)
        open_to_all = reveal or phase is Phase.OVER
        known = tuple(state.submarines[s] if open_to_all or s == seat else None for s in SEATS)
        return SonarView(
            game=self.name,
            options=state.options,
            seat=seat,
            phase=phase,
            turn=self.turn(state),
            to_move=self.to_move(state),
            setups=tuple(f"place {square}" if square else None for square in known),
            events=state.pings,
            outcome=self.outcome(state),
            submarines=known,
        )

    def figures(self, view: SonarView, seat: int) -> tuple[Figure, ...]:
        return (Figure("pings", "Pings", len(view.pings_by(seat))),)

    def parse(self, text: str) -> Move | PlaceRandom:
        verb, parts = split_move(text)
        if verb == "place" and parts == ["random"]:
            return PlaceRandom()
        if verb in ("place", "ping") and len(parts) == 1:
            return Move(verb, parse_square(parts[0], SIZE))
        raise Malformed(f"{quoted(text)} is not a move in Sonar. Write 'ping B2' or 'place A1'.")

    def random_setup(self, options: Options, seat: int, random: Random) -> Move:
        return Move("place", random.choice(all_squares(SIZE)))

    def random_move(self, view: SonarView, random: Random) -> Move:
        assert view.seat is not None
        if view.phase is Phase.SETUP:
            return self.random_setup(view.options, view.seat, random)
        return Move("ping", random.choice(view.untried(view.seat)))
