"""The tables in docs/competitions.md, worked out by the code."""

import re
from itertools import combinations, takewhile
from pathlib import Path

from sshgame.backend.competition.queries.entrants import EntrantRow
from sshgame.backend.competition.queries.pairings import PairingRow
from sshgame.backend.competition.recurring import check_recurring
from sshgame.backend.competition.scoring import PairingResult, rank_arena, rank_league, with_result
from sshgame.config import load_settings

PAGE = (Path(__file__).parents[3] / "docs" / "competitions.md").read_text()
POINTS = {"win": 2, "draw": 1, "loss": 0}


def rows_under(heading):
    lines = list(takewhile(bool, PAGE[PAGE.index(heading) :].splitlines()))[2:]
    assert lines
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def entrant(name, results, *, doubling):
    row = EntrantRow("", name, None)
    for points, rating in results:
        row = with_result(row, points, rating, doubling=doubling)
    return row


def shown(ranking):
    return [
        [str(place), row.number, str(row.points), *(f"{each:g}" for each in tie_breaks)]
        for place, row, tie_breaks in ranking
    ]


def test_streaks():
    for results, each, total in rows_under("| Results | Points | Total |"):
        row = entrant("", [(POINTS[word], None) for word in results.split()], doubling=True)
        assert (" ".join(row.recent), row.points) == (each, int(total))


def test_performance():
    rows = rows_under("| Place | Player | Results")
    entrants = [
        entrant(
            name,
            [(POINTS[w], int(r)) for w, r in re.findall(r"(\w+) (\d+)", results)],
            doubling=True,
        )
        for _, name, results, *_ in reversed(rows)
    ]
    assert shown(rank_arena(entrants)) == [row[:2] + row[3:] for row in rows]


def test_a_league():
    rows = rows_under("| Place | Player | Ada")
    results = {"2": PairingResult.FIRST, "1": PairingResult.DRAW, "0": PairingResult.SECOND}
    pairings = [
        PairingRow("", 0, rows[one][1], rows[other][1], None, results[rows[one][2 + other]])
        for one, other in combinations(range(5), 2)
    ]
    entrants = [
        entrant(row[1], [(int(cell), None) for cell in row[2:7] if cell], doubling=False)
        for row in reversed(rows)
    ]
    assert shown(rank_league(entrants, pairings)) == [row[:2] + row[7:] for row in rows]


def test_the_recurring_examples_are_accepted(tmp_path):
    (file := tmp_path / "settings.toml").write_text(re.search("(?s)```toml(.*?)```", PAGE)[1])
    assert len(check_recurring(load_settings(file, {}, {})).competitions) == 2
