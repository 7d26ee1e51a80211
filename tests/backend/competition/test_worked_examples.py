"""The manual's table of points, and tables of tie-breaks, worked out by the code."""

import re
from itertools import combinations, takewhile
from pathlib import Path

from sshgame.backend.competition.queries.entrants import EntrantRow
from sshgame.backend.competition.queries.pairings import PairingRow
from sshgame.backend.competition.recurring import check_recurring
from sshgame.backend.competition.scoring import PairingResult, rank_arena, rank_league, with_result
from sshgame.config import load_settings

DOCS = Path(__file__).parents[3] / "docs"
TIES = """
| Place | Player | Results, and opponents' ratings | Points | Performance |
|--:|---|---|--:|--:|
| 1 | Ada | win 1600 loss 1600 | 2 | 1600 |
| 2 | Bo | win 1400 loss 1700 | 2 | 1550 |
| 3 | Cy | draw 1500 draw 1400 | 2 | 1450 |

| Place | Player | Ada | Bo | Cy | Di | Ed | Points | Head to head | Sonneborn-Berger |
|--:|---|--:|--:|--:|--:|--:|--:|--:|--:|
| 1 | Ada | | 2 | 0 | 2 | 2 | 6 | 2 | 11 |
| 2 | Bo | 0 | | 2 | 2 | 2 | 6 | 0 | 8 |
| 3 | Cy | 2 | 0 | | 1 | 0 | 3 | 1 | 7.5 |
| 4 | Di | 0 | 0 | 1 | | 2 | 3 | 1 | 3.5 |
| 5 | Ed | 0 | 0 | 2 | 0 | | 2 | 0 | 3 |
"""
PAGE = (DOCS / "playing.md").read_text() + TIES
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
    example = re.search("(?s)```toml(.*?)```", (DOCS / "operating.md").read_text())[1]
    (file := tmp_path / "settings.toml").write_text(example)
    assert len(check_recurring(load_settings(file, {}, {})).competitions) == 2
