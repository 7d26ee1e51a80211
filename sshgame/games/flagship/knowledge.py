"""The records, deductions and guesses of one viewer, for the JSON protocol."""

from typing import TypedDict

from sshgame.games.flagship.board import legal_moves
from sshgame.games.flagship.deduction import (
    attack_warning,
    moves_to_draw,
    possible_values,
    read_guesses,
)
from sshgame.games.flagship.past import Act, Encounter, ship_records
from sshgame.games.flagship.view import FlagshipView
from sshgame.games.json_types import Count, SeatJson, SquareJson


class EncounterJson(TypedDict):
    turn: Count
    act: Act
    square: SquareJson
    value: Count | None
    announced: bool


class FlagshipShipJson(TypedDict):
    seat: SeatJson
    square: SquareJson
    origin: SquareJson
    values: list[Count]
    guess: Count | None
    moves: Count
    encounters: list[EncounterJson]


class FlagshipKnowledgeJson(TypedDict):
    ships: list[FlagshipShipJson]
    losing_attacks: list[str]
    moves_to_draw: Count


def _encounter_json(encounter: Encounter) -> EncounterJson:
    return {
        "turn": encounter.turn,
        "act": encounter.act,
        "square": str(encounter.square),
        "value": encounter.other.value,
        "announced": encounter.other.announced,
    }


def knowledge_json(view: FlagshipView, note: str) -> FlagshipKnowledgeJson:
    """For a spectator, the ships of both seats are an enemy's."""
    records, guesses = ship_records(view), read_guesses(view, note)
    own_moves = (
        [] if view.seat is None else legal_moves(view.board, view.seat, view.options["moves"])
    )
    return {
        "ships": [
            {
                "seat": piece.seat,
                "square": str(square),
                "origin": str(piece.origin),
                "values": possible_values(view, piece),
                "guess": guesses.get(square),
                "moves": records[piece.origin].moves,
                "encounters": [_encounter_json(each) for each in records[piece.origin].encounters],
            }
            for square, piece in view.board.items()
            if piece.seat != view.seat
        ],
        "losing_attacks": [str(move) for move in own_moves if attack_warning(view, move)],
        "moves_to_draw": moves_to_draw(view),
    }
