"""What a notice is: stored as a fact, and put into words for its reader."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar, NamedTuple

from sshgame.backend.core.codes import format_code
from sshgame.backend.core.facts import GAME_IS_GONE, Fact
from sshgame.backend.notices import queries
from sshgame.backend.notices.queries import NoticeRow
from sshgame.backend.visibility.rule import FORMER_PLAYER, Viewer
from sshgame.store import Transaction


class NoticeKind(StrEnum):
    MOVE = auto()
    CLOCK = auto()
    """A slow game's clock has a fifth left."""
    DRAW = auto()
    """A draw is offered in a slow game."""
    CHALLENGE = auto()
    REMATCH = auto()
    RESULT = queries.RESULT
    DECLINED = auto()
    MENTION = auto()
    CHAT = auto()
    """The opponent has spoken in a slow game."""
    COMPETITION = auto()
    OTHER = auto()


STANDING_KINDS = frozenset(
    {NoticeKind.MOVE, NoticeKind.CLOCK, NoticeKind.DRAW, NoticeKind.CHALLENGE, NoticeKind.REMATCH}
)
"""These ask for an act, and go when it is done or no longer possible. The rest go when seen."""
MATCH_KINDS = frozenset(
    {
        NoticeKind.MOVE,
        NoticeKind.CLOCK,
        NoticeKind.DRAW,
        NoticeKind.REMATCH,
        NoticeKind.RESULT,
        NoticeKind.CHAT,
    }
)
"""Their subject is a match's id."""
IN_LOBBY = "mention:"
"""Begins the subject of a mention in the lobby. That of any other is a competition's code."""


class Other(NamedTuple):
    """The player whom a notice names, or whose words it quotes."""

    name: str
    heard: bool
    """Whether the reader may be shown what they typed."""


class NoticeFact(Fact, frozen=True):
    """A feature declares each of its notices as a subclass, with a `tag` and a `kind`."""

    kind: ClassVar[NoticeKind]

    def words(self, other: Other) -> str:
        """Return whole sentences. They are logged, and so hold no chat."""
        raise NotImplementedError


class _Sentence(NoticeFact, frozen=True, tag="sentence"):
    """What database 2 stored."""

    text: str

    def words(self, other: Other) -> str:
        return self.text.replace("{name}", other.name)


class _SentenceWithTitle(NoticeFact, frozen=True, tag="sentence with title"):
    """What database 2 stored about a competition."""

    text: str

    def words(self, other: Other) -> str:
        return self.text if other.heard else "A competition of yours has news."


def may_be_told(viewer: Viewer, kind: str, other_id: int | None) -> bool:
    """A player always learns of their own matches and competitions."""
    if kind in (NoticeKind.MENTION, NoticeKind.CHAT):
        return viewer.hears(other_id)
    offers = (NoticeKind.CHALLENGE, NoticeKind.REMATCH, NoticeKind.DECLINED)
    return kind not in offers or viewer.sees(other_id)


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    kind: NoticeKind
    subject: str
    """What it is about: the id of a match or of a challenge, or a competition's code."""
    text: str
    """Whole sentences. They may hold what a player typed, and are never markup."""
    other_id: int | None
    made_at: float
    delivered: bool = field(compare=False)
    """Whether any connection had shown it when it was read from the store."""

    @classmethod
    def of(cls, row: NoticeRow, viewer: Viewer) -> "Notice":
        other = Other(row.other_name or FORMER_PLAYER, viewer.hears(row.other_id))
        try:
            text = NoticeFact.read(row.facts).words(other)
        except KeyError:
            text = GAME_IS_GONE
        return cls(
            row.id,
            NoticeKind(row.kind),
            row.subject,
            text,
            row.other_id,
            row.made_at,
            bool(row.delivered),
        )

    @property
    def standing(self) -> bool:
        return self.kind in STANDING_KINDS

    @property
    def match_id(self) -> str | None:
        return self.subject if self.kind in MATCH_KINDS else None

    @property
    def competition(self) -> str | None:
        """The code, as it is shown, of the competition whose page tells of this."""
        elsewhere = self.kind is NoticeKind.MENTION and not self.subject.startswith(IN_LOBBY)
        about_one = elsewhere or self.kind is NoticeKind.COMPETITION
        return format_code(self.subject) if about_one else None

    def is_shown_by(self, match_id: str | None) -> bool:
        """Whether a player who is looking at that match learns this from the match itself."""
        return match_id is not None and self.match_id == match_id and self.kind != NoticeKind.CLOCK


def read_notices(tx: Transaction, player_id: int, viewer: Viewer) -> tuple[Notice, ...]:
    """The oldest first."""
    rows = queries.of_player(tx, player_id)
    return tuple(
        Notice.of(row, viewer) for row in rows if may_be_told(viewer, row.kind, row.other_id)
    )
