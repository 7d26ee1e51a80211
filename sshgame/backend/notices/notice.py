"""One notice, as front ends see it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from sshgame.backend.notices import queries as notices
from sshgame.backend.notices.queries import NoticeRow


class NoticeKind(StrEnum):
    MOVE = auto()
    CLOCK = auto()
    """A slow game's clock has a fifth left."""
    DRAW = auto()
    """A draw is offered in a slow game."""
    CHALLENGE = notices.CHALLENGE
    REMATCH = notices.REMATCH
    RESULT = notices.RESULT
    DECLINED = auto()
    MENTION = notices.MENTION
    COMPETITION = auto()
    OTHER = auto()


STANDING_KINDS = frozenset(
    {NoticeKind.MOVE, NoticeKind.CLOCK, NoticeKind.DRAW, NoticeKind.CHALLENGE, NoticeKind.REMATCH}
)
"""These ask for an act, and go when it is done or no longer possible. The rest go when seen."""
MATCH_KINDS = frozenset(
    {NoticeKind.MOVE, NoticeKind.CLOCK, NoticeKind.DRAW, NoticeKind.REMATCH, NoticeKind.RESULT}
)
"""Their subject is a match's id."""


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    kind: NoticeKind
    subject: str
    """What it is about: the id of a match or of a challenge, or a competition's code."""
    text: str
    """Whole sentences. They may hold what a player typed, and are never markup."""
    made_at: float
    delivered: bool = field(compare=False)
    """Whether any connection had shown it when it was read from the store."""

    @classmethod
    def of(cls, row: NoticeRow) -> "Notice":
        text = row.text
        if row.other_id is not None:
            text = text.replace(notices.NAME, row.other_name or "Former player")
        return cls(
            row.id, NoticeKind(row.kind), row.subject, text, row.made_at, bool(row.delivered)
        )

    @property
    def standing(self) -> bool:
        return self.kind in STANDING_KINDS

    @property
    def match_id(self) -> str | None:
        return self.subject if self.kind in MATCH_KINDS else None

    def is_shown_by(self, match_id: str | None) -> bool:
        """Whether a player who is looking at that match learns this from the match itself."""
        return match_id is not None and self.match_id == match_id and self.kind != NoticeKind.CLOCK
