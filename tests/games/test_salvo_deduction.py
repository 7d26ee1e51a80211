"""Salvo's tools restate the reports, and never rule out the truth."""

from random import Random

import pytest

from sshgame.games import GAMES, Illegal, Malformed, Phase, all_squares, parse_square
from sshgame.games.salvo.deduction import Deduction
from sshgame.games.salvo.knowledge import with_note
from sshgame.games.salvo.pencil import WATER, read_pencil
from sshgame.games.shooting.fleets import FLEETS
from tests.support.games import pairwise_variants

SALVO = GAMES["salvo"]
FLEET = "place A1-E1 A9-D9 J8-J10 E5-F5"


def at(names):
    return {parse_square(name, 10) for name in names.split()}


def view_after(*salvos, **options):
    """Seat 0's. Both seats fire alike, at equal fleets."""
    state = SALVO.start(options)
    for move in (FLEET, *(f"fire {salvo}" for salvo in salvos)):
        for seat in (0, 1):
            state = SALVO.apply(state, seat, SALVO.parse(move))
    return SALVO.view(state, 0)


def rounds_of_a_random_match(options, random):
    state = SALVO.start(options)
    while SALVO.phase(state) is not Phase.OVER:
        for seat in SALVO.to_move(state):
            state = SALVO.apply(state, seat, SALVO.random_move(SALVO.view(state, seat), random))
        yield state


@pytest.mark.parametrize(
    "options", pairwise_variants(SALVO), ids=lambda each: "-".join(each.values())
)
def test_the_truth_is_never_ruled_out_by_reports_or_by_true_marks(options):
    random = Random(5)
    for state in (s for _ in range(2) for s in rounds_of_a_random_match(options, random)):
        view = SALVO.view(state, 0)
        truth = dict(zip((ship.name for ship in state.fleet), state.layouts[1], strict=True))
        lies_at = {square: name for name, placement in truth.items() for square in placement}
        marks = {s: lies_at.get(s, WATER) for s in random.sample(all_squares(10), 15)}
        note = " ".join(f"{square}={guess}" for square, guess in marks.items())
        known = Deduction.of(view)
        for deduction in (known, known.with_pencil(marks), with_note(known, note)):
            for name, placement in truth.items():
                assert placement in deduction.places(name)
                assert deduction.certain_squares(name) <= set(placement)
            assert deduction.water().isdisjoint(lies_at)
            assert all(ship in (None, lies_at[s]) for s, ship in deduction.hits().items())
        # What is hidden cannot matter, since showing it changes nothing.
        assert SALVO.knowledge(view, note) == SALVO.knowledge(
            SALVO.view(state, 0, reveal=True), note
        )


TWO_HITS = ("A9 H1 H2 H3 H4 H5 H6", "B9 J1 J2 J3 J4 J5 J6")


def test_two_rounds_that_hit_a_ship_leave_the_places_that_have_a_shot_of_each():
    known = Deduction.of(view_after(*TWO_HITS))
    assert known.rounds_that_hit("cruiser") == [1, 2]
    ends = {f"{place[0]}-{place[-1]}" for place in known.places("cruiser")}
    assert ends == {"A9-D9", *(f"G{row}-J{row}" for row in range(1, 7))}
    assert known.open_squares("destroyer").isdisjoint(at(" ".join(TWO_HITS)))
    assert not known.hits()


def test_a_pencil_mark_narrows_every_ship_and_a_wrong_one_can_leave_none():
    view = view_after(*TWO_HITS)
    ships = SALVO.knowledge(view, SALVO.pencil(view, "", *at("C9"), " CRUI "))["ships"]
    assert ships[1]["open"] == ships[1]["certain"] == ["A9", "B9", "C9", "D9"]
    assert "C9" not in ships[0]["open"]
    assert not with_note(Deduction.of(view), "C9=cruiser G1=cruiser").places("cruiser")


@pytest.mark.parametrize("touching", ["yes", "no"])
def test_a_sunk_ship_has_water_around_it_only_where_ships_may_not_touch(touching):
    salvos = ("E5 A3 C3 J3 A7 C7 H7", "F5 J1 H1 B5 H9 F10 G3")
    known = Deduction.of(view_after(*salvos, touching=touching))
    assert (at("D4 E4 F4 G4 D5 G5 D6 E6 F6 G6") <= known.water()) == (touching == "no")
    assert known.hits() == dict.fromkeys(at("E5 F5"), "destroyer")
    assert at("A3 J1") <= known.water()


@pytest.mark.parametrize(
    ("square", "guess", "error", "cause"),
    [
        ("A9", "destroyer", Illegal, "rule out the destroyer at A9"),
        ("A9", "canoe", Malformed, "battleship, cruiser, submarine, destroyer, water"),
        ("K1", "water", Malformed, "off the board"),
    ],
)
def test_a_bad_mark_is_refused_with_the_cause(square, guess, error, cause):
    with pytest.raises(error, match=cause):
        SALVO.pencil(view_after(*TWO_HITS), "", parse_square(square, 26), guess)


def test_a_mark_goes_when_a_report_settles_its_square():
    view = view_after(*TWO_HITS, "C9 A4 A5 A6 B4 B5 B6")
    assert SALVO.knowledge(view, "G1=cruiser C9=cruiser E7=water")["pencil"] == {"E7": "water"}


def test_the_first_releases_marks_are_read():
    marks = read_pencil("A1c J10e B2~ Z9c C3? x", FLEETS["twin"])
    assert {str(square): guess for square, guess in marks.items()} == {
        "A1": "cruiser",
        "J10": "destroyer-2",
        "B2": "water",
    }
