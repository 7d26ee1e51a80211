"""The solver's steps in words."""

from collections.abc import Sequence
from dataclasses import replace

from sshgame.games.puzzle.places import PlaceSet, all_places, members
from sshgame.games.puzzle.puzzle import FLEET, Hint, ends
from sshgame.games.puzzle.solver import Exclusion, Trial, solve
from sshgame.games.salvo.report import Report
from sshgame.games.squares import Square
from sshgame.words import listed

_TIMES = {1: "once", 2: "twice", 3: "three times", 4: "four times"}


def write_hints(rounds: Sequence[Report], fitting: PlaceSet) -> tuple[Hint, ...]:
    """Return the hints in order. The last leaves its conclusion to the player.

    The tools show any ship's places for nothing, so those are a hint of their own only if they
    settle it. Otherwise they open the first hint that needs them.
    """
    steps = solve(fitting).steps
    hints: list[Hint] = []
    untold: dict[int, str] = {}
    for ship, of_ship in enumerate(all_places().of_ship):
        text = _from_reports(ship, rounds, fitting & of_ship)
        if (fitting & of_ship).bit_count() == 1:
            hints.append(Hint(ship, text, ()))
        else:
            untold[ship] = text
    for step in steps:
        last = step is steps[-1]
        if isinstance(step, Trial):
            hint, ships = _trial(step, last), [step.ship, *(c.ship for c in step.consequences)]
        else:
            hint, ships = _exclusion(step, last), [step.owner, step.ship]
        opening = [untold.pop(ship) for ship in ships if ship in untold]
        hints.append(replace(hint, text=" ".join([*opening, hint.text])))
    return tuple(hints)


def _from_reports(ship: int, rounds: Sequence[Report], places: PlaceSet) -> str:
    name = FLEET[ship].name
    hits = listed(
        f"{_TIMES[report.hits[name]]} in round {report.round}"
        for report in rounds
        if name in report.hits
    )
    return f"The {name} was hit {hits}, which fits only {_named(places, 'or')}."


def _exclusion(step: Exclusion, last: bool) -> Hint:
    table, needed = all_places(), _needed(step)
    owner, name = FLEET[step.owner].name, FLEET[step.ship].name
    removed = _named(step.removed, "or")
    if not needed:
        text = f"The {name} is not at {removed}, where it would leave the {owner} no place."
        needed = tuple(sorted({at for each in members(step.removed) for at in table.squares[each]}))
    elif (step.left & table.of_ship[step.owner]).bit_count() == 1:
        text = f"The {owner} has {listed(needed)}, so the {name} is not at {removed}."
    else:
        reason = f"Wherever the {owner} lies, it has {listed(needed)}"
        text = f"{reason}, so the {name} is not at {removed}."
    return Hint(step.ship, f"{text} {_what_is_left(step, last)}", needed)


def _trial(step: Trial, last: bool) -> Hint:
    table, name = all_places(), FLEET[step.ship].name
    supposed = table.squares[step.place]
    sentences = [f"Suppose the {name} is at {ends(supposed)}."]
    for each in step.consequences:
        other, left = FLEET[each.ship].name, each.left & table.of_ship[each.ship]
        result = f"must be at {_named(left, 'or')}" if left else "has no place left"
        need = f"has {listed(_needed(each))}" if each.squares else "needs room"
        reason = f"Then the {FLEET[each.owner].name} {need}"
        sentences.append(f"{reason}, so the {other} {result}.")
    sentences += [f"So the {name} is not at {ends(supposed)}.", _what_is_left(step, last)]
    return Hint(step.ship, " ".join(sentences), supposed)


def _needed(step: Exclusion) -> tuple[Square, ...]:
    """Of the squares that the owner must have, those that rule something out."""
    return tuple(square for square in step.squares if all_places().through[square] & step.removed)


def _what_is_left(step: Exclusion | Trial, last: bool) -> str:
    if last:
        return "One place is left for it."
    return f"That leaves {_named(step.left & all_places().of_ship[step.ship], 'or')}."


def _named(places: PlaceSet, conjunction: str) -> str:
    placements = sorted(all_places().squares[place] for place in members(places))
    return listed(map(ends, placements), conjunction)
