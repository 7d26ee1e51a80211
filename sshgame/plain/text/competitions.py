"""A competition in sentences, for a listener."""

from collections.abc import Iterator

from sshgame.backend.competition.allowed import CompetitionAction
from sshgame.backend.competition.view import (
    Competition,
    CompetitionSummary,
    EntrantStatus,
    Standing,
)
from sshgame.backend.session.session import Session
from sshgame.words import count, listed, ordinal

_COMMANDS = {
    CompetitionAction.ENTER: "enter",
    CompetitionAction.WITHDRAW: "withdraw",
    CompetitionAction.START: "start",
    CompetitionAction.CANCEL: "calloff",
}


def headline(summary: CompetitionSummary) -> str:
    entrants = count(summary.entrants, "entrant")
    return f'"{summary.name}" {summary.when()}. {summary.terms}. {entrants}.'


def standing(row: Standing, *, started: bool = True) -> str:
    if not started:
        return f"{row.player.label}."
    status = "" if row.status is EntrantStatus.ACTIVE else f", {row.status}"
    score = f"{count(row.points, 'point')} from {count(row.played, 'match', 'matches')}"
    return f"{ordinal(row.place)}: {row.player.label}, {score}{status}."


def results_of(competition: Competition, row: Standing) -> str:
    """Return one row of a league's cross-table."""
    verbs = {2: "beat", 1: "drew with", 0: "lost to", None: "has yet to finish with"}
    opponents: dict[int | None, list[str]] = {points: [] for points in verbs}
    for pairing in competition.pairings:
        if row.number in pairing.entrants:
            other = competition.entrant(pairing.entrants[pairing.entrants[0] == row.number])
            opponents[pairing.points_of(row.number)].append(other.player.name)
    parts = [f"{verbs[points]} {listed(names)}" for points, names in opponents.items() if names]
    return f"{row.player.label} {'; '.join(parts)}."


def what_next(session: Session, competition: Competition) -> Iterator[str]:
    yield session.competitions.advice(competition)
    allowed = session.competitions.allowed_actions(competition)
    if commands := [word for action, word in _COMMANDS.items() if action in allowed]:
        yield f"You can type {listed([*commands, 'standings'], 'or')}."
