"""Puzzles for tests, and a count of their solutions that shares no code with the generator."""

from functools import cache
from itertools import permutations, product
from random import Random
from typing import NamedTuple

from sshgame.games.puzzle.generator import make_puzzle

LENGTHS = {"battleship": 5, "cruiser": 4, "submarine": 3, "destroyer": 2}
FRIDAY = 5
QUICK_SEEDS = {1: 1, 2: 1, 3: 1, 4: 4, 5: 43, 6: 30, 7: 43}
"""By grade. The generator's first try succeeds with these, so no test waits for a search."""
COLUMNS = "ABCDEFGHIJ"
WRONG_FLEET = "place A1-E1 A2-D2 A3-C3 A4-B4"


def generate(grade, seed):
    making = make_puzzle(grade, Random(seed))
    try:
        while True:
            next(making)
    except StopIteration as finished:
        return finished.value


@cache
def made_puzzle(grade):
    """The same one for each grade, all through a run."""
    return generate(grade, seed=QUICK_SEEDS[grade])


def places_that_fit(ship, rounds):
    """By the ship's own reports. `rounds` are as in the JSON protocol."""
    length = LENGTHS[ship]
    places = []
    for line, start in product(range(10), range(11 - length)):
        places.append([f"{COLUMNS[start + step]}{line + 1}" for step in range(length)])
        places.append([f"{COLUMNS[line]}{start + step + 1}" for step in range(length)])
    return [
        place
        for place in places
        if all(
            sum(shot in place for shot in each["shots"]) == each["hits"].get(ship, 0)
            for each in rounds
        )
    ]


def solutions(rounds):
    """Return every fleet that fits, as a move, by trying them all."""
    return [
        "place " + " ".join(f"{place[0]}-{place[-1]}" for place in fleet)
        for fleet in product(*(places_that_fit(ship, rounds) for ship in LENGTHS))
        if len({square for place in fleet for square in place}) == sum(LENGTHS.values())
    ]


def answer_to(puzzle):
    """Of a puzzle or a view, from its rounds alone."""
    (answer,) = solutions([report.as_json() for report in puzzle.rounds])
    return answer


def faults_of(puzzle):
    """Return each rule of a puzzle that this one breaks."""
    rounds = [report.as_json() for report in puzzle.rounds]
    shots = {shot for each in rounds for shot in each["shots"]}
    stored = "place " + " ".join(f"{place[0]}-{place[-1]}" for place in puzzle.answer)
    rules = {
        "four to seven rounds": 4 <= len(rounds) <= 7,
        "seven shots a round": all(len(each["shots"]) == 7 for each in rounds),
        "no square twice": len(shots) == 7 * len(rounds),
        "no ship sunk": all(
            sum(each["hits"].get(ship, 0) for each in rounds) < length
            for ship, length in LENGTHS.items()
        ),
        "one solution": solutions(rounds) == [stored],
    }
    if puzzle.grade >= FRIDAY:
        effort = independent_effort(puzzle)
        rules["30 wrong places"] = effort.wrong_places >= 30
        rules["under a fifth of the hits settled"] = effort.settled_share < 0.2
    return [rule for rule, holds in rules.items() if not holds]


class IndependentEffort(NamedTuple):
    wrong_places: int
    """Those that fit their own ship's reports."""
    settled_share: float
    """Of the hits, those that the ships' own reports show."""
    needs_trial: bool


def independent_effort(puzzle):
    """Grade it without the solver: strike out places that leave another ship no room."""
    rounds = [report.as_json() for report in puzzle.rounds]
    places = {ship: [set(place) for place in places_that_fit(ship, rounds)] for ship in LENGTHS}

    def wrong_places():
        return sum(map(len, places.values())) - len(LENGTHS)

    settled = hits = 0
    for each in rounds:
        fits = [place for of_ship in places.values() for place in of_ship]
        possible = set(each["shots"]) & set.union(*fits)
        certain = set.union(*(set.intersection(*of_ship) for of_ship in places.values()))
        count = sum(each["hits"].values())
        settled += count if len(possible) == count else len(possible & certain)
        hits += count

    at_first, before = wrong_places(), None
    while before != wrong_places():
        before = wrong_places()
        for owner, ship in permutations(LENGTHS, 2):
            places[ship] = [
                place for place in places[ship] if any(map(place.isdisjoint, places[owner]))
            ]
    return IndependentEffort(at_first, settled / hits, needs_trial=wrong_places() > 0)
