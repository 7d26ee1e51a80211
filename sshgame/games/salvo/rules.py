"""Salvo: both fire a volley at once, and learn which ships were hit but not by which shot."""

from dataclasses import replace

from sshgame.games.base import (
    SEATS,
    Ending,
    Endings,
    Illegal,
    Option,
    Outcome,
    Phase,
    Preset,
    Reason,
)
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.knowledge import SalvoKnowledgeJson, knowledge_json, with_mark, with_note
from sshgame.games.salvo.pencil import find_ship, read_pencil, write_pencil
from sshgame.games.salvo.report import Report, ReportJson
from sshgame.games.salvo.teaching import LESSON, MANUAL
from sshgame.games.shooting.fleets import FLEET_OPTION, SIZE, TOUCHING_OPTION
from sshgame.games.shooting.rules import (
    FIVE_SHIPS,
    TRADITIONAL,
    ShootingGame,
    ShootingState,
    ShootingView,
    sunk_by,
    tried_by,
)
from sshgame.games.squares import Square, parse_square

ENDINGS: Endings = {Reason.FLEET_SUNK: Ending("lost every ship", "A draw: both fleets went down.")}


class Salvo(ShootingGame):
    name = "salvo"
    title = "Salvo"
    summary = "Fire a whole volley, then deduce which shots hit."
    options = (
        FLEET_OPTION,
        Option("reports", {"ships": "told which ships were hit", "shots": "and which shots hit"}),
        TOUCHING_OPTION,
    )
    presets = (
        TRADITIONAL,
        FIVE_SHIPS,
        Preset(
            "sea",
            "Sea battle",
            {"fleet": "ten", "touching": "no"},
            "Ten ships that may not touch, with a gun each.",
        ),
    )
    default_clock = "10+20"
    manual = MANUAL
    lesson = LESSON
    endings = ENDINGS
    event_json = ReportJson
    knowledge_json = SalvoKnowledgeJson
    example_shot = "fire A1 B2 C3"

    def turn(self, state: ShootingState) -> int:
        return len(state.volleys) // 2 + 1 if all(state.layouts) else 0

    def turn_of_event(self, index: int) -> int:
        return index // 2 + 1

    def allowance(self, state: ShootingState, seat: int) -> int:
        lost = sunk_by(state.volleys, 1 - seat)
        guns = sum(ship.shots for ship in state.fleet if ship.name not in lost)
        return min(guns, SIZE * SIZE - len(tried_by(state.volleys, seat)))

    def shooters(self, state: ShootingState) -> tuple[int, ...]:
        return tuple(seat for seat in SEATS if state.pending[seat] is None)

    def check_turn(self, state: ShootingState, seat: int, *, placing: bool) -> None:
        if not placing and self.phase(state) is Phase.PLAY and state.pending[seat]:
            raise Illegal("Your salvo is sent, and it stands.")
        super().check_turn(state, seat, placing=placing)

    def fire(self, state: ShootingState, seat: int, shots: tuple[Square, ...]) -> ShootingState:
        salvos = list(state.pending)
        salvos[seat] = shots
        if not all(salvos):
            return replace(state, pending=tuple(salvos))
        volleys = (*state.volleys, *(self._report(state, s, salvos[s] or ()) for s in SEATS))
        victors = [s for s in SEATS if len(sunk_by(volleys, s)) == len(state.fleet)]
        winner = victors[0] if len(victors) == 1 else None
        outcome = Outcome(winner, Reason.FLEET_SUNK) if victors else None
        return replace(state, volleys=volleys, pending=(None, None), outcome=outcome)

    def knowledge(self, view: ShootingView, note: str) -> SalvoKnowledgeJson:
        return knowledge_json(with_note(Deduction.of(view), note))

    def pencil(self, view: ShootingView, note: str, square: Square, guess: str) -> str:
        square = parse_square(str(square), SIZE)
        guess = guess and find_ship(guess, view.fleet, or_water=True)
        marks = with_mark(Deduction.of(view), read_pencil(note, view.fleet), square, guess)
        return write_pencil(marks)

    def _report(self, state: ShootingState, seat: int, shots: tuple[Square, ...]) -> Report:
        tried = tried_by(state.volleys, seat).union(shots)
        hits: dict[str, int] = {}
        sunk = []
        struck: set[Square] = set()
        for ship, placement in zip(state.fleet, state.layouts[1 - seat] or (), strict=True):
            if landed := set(placement).intersection(shots):
                hits[ship.name] = len(landed)
                struck |= landed
                if tried.issuperset(placement):
                    sunk.append(ship.name)
        by_shot = state.options["reports"] == "shots"
        hit_squares = tuple(shot for shot in shots if shot in struck) if by_shot else None
        return Report(seat, self.turn(state), shots, hits, tuple(sunk), hit_squares)
