"""What entrants are told of a competition, and what the lobby hears of it."""

from sshgame.backend.accounts.summary import labelled
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.core.codes import format_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.notices.giving import give_notice
from sshgame.backend.notices.notice import NoticeFact, NoticeKind, Other
from sshgame.backend.talk.news import NewsFact, TalkKind
from sshgame.store import Transaction
from sshgame.words import ordinal


class CompetitionNotice(NoticeFact, frozen=True):
    kind = NoticeKind.COMPETITION
    name: str
    format: str

    def title(self, organiser: Other) -> str:
        return self.name if organiser.heard else self.format.capitalize()

    def quoted(self, organiser: Other) -> str:
        """At the start of a line, a bare name could pass for the game's or the operator's words."""
        return f'"{self.title(organiser)}"'


class StartsSoon(CompetitionNotice, frozen=True, tag="competition starts soon"):
    minutes: int

    def words(self, other: Other) -> str:
        return f"{self.quoted(other)} starts within {self.minutes} min."


class Started(CompetitionNotice, frozen=True, tag="competition started"):
    def words(self, other: Other) -> str:
        return f"{self.quoted(other)} has started."


class Cancelled(CompetitionNotice, frozen=True, tag="competition cancelled"):
    why: str

    def words(self, other: Other) -> str:
        return f"{self.quoted(other)} was cancelled. {self.why}".strip()


class Over(CompetitionNotice, frozen=True, tag="competition over"):
    place: int | None
    entrants: int

    def words(self, other: Other) -> str:
        place = f" You came {ordinal(self.place)} of {self.entrants}." if self.place else ""
        return f"{self.quoted(other)} is over.{place}"


class Paused(CompetitionNotice, frozen=True, tag="entrant paused"):
    def words(self, other: Other) -> str:
        return (
            f"You made no move, so you are paused in {self.title(other)}. Enter again to play on."
        )


class Removed(CompetitionNotice, frozen=True, tag="entrant removed"):
    def words(self, other: Other) -> str:
        return f"You were removed from {self.title(other)}."


class StruckOut(CompetitionNotice, frozen=True, tag="entrant struck out"):
    def words(self, other: Other) -> str:
        return f"You missed over half your matches in {self.title(other)}, so none of them counts."


def tell(
    tx: Transaction,
    txc: TransactionContext,
    row: CompetitionRow,
    player_id: int,
    fact: CompetitionNotice,
) -> None:
    give_notice(tx, txc, player_id, row.code, fact, other_id=row.organiser_id)


class Organised(NewsFact, frozen=True, tag="competition organised"):
    kind = TalkKind.COMPETITION
    quotes_other = True
    title: str
    format: str
    code: str

    def words(self, name: str, other: str) -> str:
        return f"{name} organised the {self.format} {self.title}: enter {format_code(self.code)}"


class Decided(NewsFact, frozen=True, tag="pairing decided"):
    """For the competition's own talk."""

    kind = TalkKind.RESULT
    drawn: bool
    forfeited: bool
    doubled: bool

    def words(self, name: str, other: str) -> str:
        if self.drawn:
            return f"{name} drew with {other}"
        how = " by forfeit" * self.forfeited + ", for double points" * self.doubled
        return f"{name} beat {other}{how}"


class Won(NewsFact, frozen=True, tag="competition won"):
    kind = TalkKind.COMPETITION
    quotes_other = True
    title: str
    shared: bool
    bot: bool

    def words(self, name: str, other: str) -> str:
        verb = "came equal first in" if self.shared else "won"
        return f"{labelled(name, bot=self.bot)} {verb} {self.title}"
