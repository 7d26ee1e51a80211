"""A week of puzzles. benchmarks/puzzles.py checks a year."""

import re

import pytest

from sshgame.ai import Pool
from sshgame.games.puzzle import generator
from sshgame.games.puzzle.puzzle import ends
from tests.support.puzzles import (
    LENGTHS,
    QUICK_SEEDS,
    faults_of,
    generate,
    independent_effort,
    made_puzzle,
    places_that_fit,
)

WEEK = range(1, 8)


@pytest.mark.parametrize("grade", WEEK)
def test_a_puzzle_keeps_the_rules_and_has_one_solution(grade):
    assert made_puzzle(grade).grade == grade
    assert faults_of(made_puzzle(grade)) == []


def test_only_the_end_of_the_week_needs_a_trial():
    needs_trial = [independent_effort(made_puzzle(grade)).needs_trial for grade in WEEK]
    assert needs_trial == [False] * 4 + [True] * 3


def test_each_day_asks_more_than_the_day_before():
    def effort(puzzle):
        trials = sum("Suppose" in hint.text for hint in puzzle.hints)
        return trials, independent_effort(puzzle).wrong_places

    efforts = [effort(made_puzzle(grade)) for grade in WEEK]
    assert efforts == sorted(set(efforts))


@pytest.mark.parametrize("grade", WEEK)
def test_hints_never_rule_out_the_truth_and_leave_the_last_step(grade):
    puzzle = made_puzzle(grade)
    rounds = [report.as_json() for report in puzzle.rounds]
    for hint in puzzle.hints:
        truth = ends(puzzle.answer[hint.ship])
        for ship, places in re.findall(r"The (\w+) was hit .*? fits only ([^.]*)\.", hint.text):
            fitting = [f"{place[0]}-{place[-1]}" for place in places_that_fit(ship, rounds)]
            assert sorted(re.split(", | or ", places)) == sorted(fitting)
        assert list(LENGTHS)[hint.ship] in hint.text
        for ruled_out in re.findall(r"(?:is not at|Suppose the \w+ is at) ([^.]*)\.", hint.text):
            assert truth not in re.split(", | or ", ruled_out)
        for left in re.findall(r"That leaves ([^.]*)\.", hint.text):
            assert truth in re.split(",? ", left)
    assert puzzle.hints[-1].text.endswith("One place is left for it.")


def test_a_search_that_takes_too_long_settles_for_an_easier_puzzle(monkeypatch):
    monkeypatch.setattr(generator, "TRIES_PER_GRADE", 1)
    monkeypatch.setattr(generator, "PATIENCE", 100)
    puzzle = generate(7, seed=1)
    assert puzzle.grade < 7 and faults_of(puzzle) == []


async def test_a_worker_process_makes_the_puzzle_of_its_seed():
    pool = Pool(1)
    try:
        assert await pool.make_puzzle(2, seed=QUICK_SEEDS[2]) == made_puzzle(2)
        assert await pool.make_puzzle(2, seed=3) != made_puzzle(2)
    finally:
        await pool.close()
