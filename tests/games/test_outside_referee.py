"""OpenSpiel's Battleship, written by other people, must agree with ours."""

import re
from random import Random

import pytest

from sshgame.games import GAMES
from sshgame.games.shooting.fleets import FLEETS, SIZE, PlaceFleet, random_layout
from sshgame.games.shooting.rules import Fire
from sshgame.games.squares import all_squares

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel comes with ./run setup dev")

GAME = GAMES["battleship"]
ANSWERS = {"W": "miss", "H": "hit", "S": "sunk"}


def referee_for(fleet):
    return pyspiel.load_game(
        "battleship",
        {
            "board_width": SIZE,
            "board_height": SIZE,
            "ship_sizes": "[" + ";".join(str(ship.length) for ship in fleet) + "]",
            "ship_values": "[" + ";".join("1" for _ in fleet) + "]",
            "num_shots": SIZE * SIZE,
            "allow_repeated_shots": False,
        },
    )


def test_hits_misses_sinkings_and_winners_agree_over_1000_matches():
    random = Random(1)
    referees = {name: referee_for(fleet) for name, fleet in FLEETS.items()}
    for _ in range(1000):
        name = random.choices(list(FLEETS), [1 / len(fleet) ** 3 for fleet in FLEETS.values()])[0]
        ours, theirs = GAME.start({"fleet": name}), referees[name].new_initial_state()
        layouts = [random_layout(FLEETS[name], random) for _ in range(2)]
        for seat, layout in enumerate(layouts):
            ours = GAME.apply(ours, seat, PlaceFleet.of(layout))
        for placements in zip(*layouts, strict=True):
            for placement in placements:
                bow = placement[0]
                # Its actions: 100 shots, then 100 ships across, then 100 ships down.
                block = 1 if bow.row == placement[-1].row else 2
                theirs.apply_action(block * SIZE * SIZE + bow.row * SIZE + bow.column)
        shots = [random.sample(all_squares(SIZE), SIZE * SIZE) for _ in range(2)]
        while not theirs.is_terminal():
            seat = theirs.current_player()
            square = shots[seat].pop()
            theirs.apply_action(square.row * SIZE + square.column)
            ours = GAME.apply(ours, seat, Fire((square,)))
        events = GAME.view(ours, None).events
        for seat in (0, 1):
            answers = re.findall(r"/shot_\d_\d:(\w)", theirs.information_state_string(seat))
            assert [e.result for e in events if e.seat == seat] == [ANSWERS[a] for a in answers]
        assert theirs.returns()[GAME.outcome(ours).winner] > 0
