"""Whether a match was played. That decides what its result is worth, and what it may show.

| Ending    | Rating | Set-ups shown | Trophy | Record, score, news | Competition's points |
|-----------|--------|---------------|--------|---------------------|----------------------|
| played    | yes    | yes           | yes    | yes                 | yes                  |
| conceded  | no     | no            | no     | yes                 | yes                  |
| forfeited | no     | no            | no     | no                  | to whoever came      |
| void      | no     | no            | no     | no                  | no                   |
"""

from enum import StrEnum

from sshgame.games import Outcome, Reason


class Ending(StrEnum):
    """The values are stored."""

    PLAYED = "played"
    """Both players moved, or the game's own rules ended it."""
    CONCEDED = "conceded"
    """Resigned or agreed drawn before both had moved."""
    FORFEITED = "forfeited"
    """One player never came to move."""
    VOID = "void"
    """Aborted, or abandoned by both."""

    @classmethod
    def of(cls, outcome: Outcome, *, both_have_moved: bool) -> "Ending":
        if not has_result(outcome):
            return cls.VOID
        if not both_have_moved and outcome.reason in (Reason.RESIGNED, Reason.AGREED):
            return cls.CONCEDED
        if not both_have_moved and outcome.reason in (Reason.TIME, Reason.ABANDONED):
            return cls.FORFEITED
        return cls.PLAYED


def has_result(outcome: Outcome) -> bool:
    return outcome.winner is not None or outcome.reason not in (Reason.ABORTED, Reason.ABANDONED)
