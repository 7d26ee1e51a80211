"""Sentences that every front end shares."""

from collections.abc import Sequence

from sshgame.games import Outcome, Reason

KEY_BENEFITS = "With an SSH key (run ssh-keygen) you keep a name, ratings and history."

_DRAWS = {
    Reason.FLEET_SUNK: "A draw: both fleets went down.",
    Reason.NO_ATTACKS: "A draw: 100 moves without an attack.",
    Reason.AGREED: "A draw, by agreement.",
    Reason.TIME: "A draw: both ran out of time.",
    Reason.ABANDONED: "No result: the match was abandoned.",
    Reason.ABORTED: "No result: the match was aborted.",
}
_DEFEATS = {
    Reason.FLEET_SUNK: "lost every ship",
    Reason.FLAGSHIP_TAKEN: "lost the Flagship to a Submarine",
    Reason.NO_MOVE: "had no move left",
    Reason.RESIGNED: "resigned",
    Reason.TIME: "ran out of time",
    Reason.ABANDONED: "left the match",
}


def describe_outcome(outcome: Outcome, names: Sequence[str], seat: int | None) -> str:
    """For the player in `seat`, or for an onlooker: "You won: Ada resigned." """
    if outcome.winner is None:
        return _DRAWS[outcome.reason]
    winner = "You" if outcome.winner == seat else names[outcome.winner]
    loser = "you" if 1 - outcome.winner == seat else names[1 - outcome.winner]
    return f"{winner} won: {loser} {_DEFEATS[outcome.reason]}."
