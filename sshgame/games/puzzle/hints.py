"""The solver's steps in words."""

from collections.abc import Iterable, Sequence

from sshgame.games.puzzle.places import PlaceSet, all_places, members
from sshgame.games.puzzle.puzzle import FLEET, Hint, ends
from sshgame.games.puzzle.solver import Exclusion, Trial, solve
from sshgame.games.salvo.report import Report
from sshgame.games.squares import Square


def write_hints(rounds: Sequence[Report], fitting: PlaceSet) -> tuple[Hint, ...]:
    """Return a hint for each step, in order. The last leaves its conclusion to the player."""
    table, steps = all_places(), solve(fitting).steps
    ships = sorted(range(len(FLEET)), key=lambda ship: (fitting & table.of_ship[ship]).bit_count())
    hints = [
        _from_reports(ship, rounds, fitting, last=ship == ships[-1] and not steps) for ship in ships
    ]
    for step in steps:
        last = step is steps[-1]
        hints.append(_trial(step, last) if isinstance(step, Trial) else _exclusion(step, last))
    return tuple(hints)


def _from_reports(ship: int, rounds: Sequence[Report], fitting: PlaceSet, *, last: bool) -> Hint:
    name = FLEET[ship].name
    struck = [report for report in rounds if name in report.hits]
    counts = _listed(f"{report.hits[name]} of round {report.round}" for report in struck)
    untried = FLEET[ship].length - sum(report.hits[name] for report in struck)
    text = (
        f"The {name} lies on {untried} untried square{'s' if untried > 1 else ''} "
        f"and on these shots: {counts}."
    )
    if last:
        shots = tuple(shot for report in struck for shot in report.shots)
        return Hint(ship, f"{text} Only one place fits: look around each of those shots.", shots)
    places = fitting & all_places().of_ship[ship]
    verb = "fits" if places.bit_count() == 1 else "fit"
    return Hint(ship, f"{text} Only {_named(places, 'and')} {verb}.", _squares(places))


def _exclusion(step: Exclusion, last: bool) -> Hint:
    table, needed = all_places(), _needed(step)
    owner, name = FLEET[step.owner].name, FLEET[step.ship].name
    settled = (step.left & table.of_ship[step.owner]).bit_count() == 1
    reason = f"The {owner} has" if settled else f"Wherever the {owner} lies, it has"
    text = f"{reason} {_listed(needed)}, so the {name} is not at {_named(step.removed, 'or')}."
    return Hint(step.ship, f"{text} {_what_is_left(step, last)}", needed)


def _trial(step: Trial, last: bool) -> Hint:
    table, name = all_places(), FLEET[step.ship].name
    supposed = table.squares[step.place]
    sentences = [f"Suppose the {name} is at {ends(supposed)}."]
    for each in step.consequences:
        other, left = FLEET[each.ship].name, each.left & table.of_ship[each.ship]
        result = f"must be at {_named(left, 'or')}" if left else "has no place left"
        sentences.append(f"Then the {other} {result}.")
    sentences += [f"So the {name} is not there.", _what_is_left(step, last)]
    return Hint(step.ship, " ".join(sentences), supposed)


def _needed(step: Exclusion) -> tuple[Square, ...]:
    """Of the squares that the owner must have, those that rule something out."""
    return tuple(square for square in step.squares if all_places().through[square] & step.removed)


def _what_is_left(step: Exclusion | Trial, last: bool) -> str:
    if last:
        return "One place is left for it."
    return f"That leaves {_named(step.left & all_places().of_ship[step.ship], 'or')}."


def _squares(places: PlaceSet) -> tuple[Square, ...]:
    return tuple(sorted({at for place in members(places) for at in all_places().squares[place]}))


def _named(places: PlaceSet, conjunction: str) -> str:
    placements = sorted(all_places().squares[place] for place in members(places))
    return _listed(map(ends, placements), conjunction)


def _listed(words: Iterable[object], conjunction: str = "and") -> str:
    *most, last = map(str, words)
    return f"{', '.join(most)} {conjunction} {last}" if most else last
