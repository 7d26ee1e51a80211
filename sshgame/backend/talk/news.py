"""The lobby's news: how a feature declares an item and adds it, and which results are news."""

from enum import StrEnum
from typing import ClassVar

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.facts import Fact
from sshgame.backend.match.ending import has_result
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries.matches import COMPETITION
from sshgame.backend.talk import places, queries
from sshgame.backend.visibility.rule import invisible_among
from sshgame.games import GAMES, Outcome
from sshgame.store import Transaction


class TalkKind(StrEnum):
    CHAT = queries.CHAT
    RESULT = queries.RESULT
    PUZZLE = "puzzle"
    COMPETITION = "competition"


class NewsFact(Fact, frozen=True):
    """A feature declares each of its items as a subclass, with a `tag` and a `kind`."""

    kind: ClassVar[TalkKind]
    quotes_other: ClassVar[bool] = False
    """It holds text that the other player typed, and so is hidden wherever their chat is."""

    def words(self, name: str, other: str) -> str:
        """Return the sentence, given the present names of its player and of the other."""
        raise NotImplementedError


class _Sentence(NewsFact, frozen=True, tag="sentence"):
    """What database 2 stored."""

    text: str
    ending: str

    def words(self, name: str, other: str) -> str:
        return " ".join(filter(None, (name, self.text, other, self.ending)))


class _SentenceWithTitle(NewsFact, frozen=True, tag="sentence with title"):
    """What database 2 stored about a competition."""

    quotes_other = True
    text: str

    def words(self, name: str, other: str) -> str:
        return f"{name} {self.text}"


def add_news(
    tx: Transaction,
    txc: TransactionContext,
    fact: NewsFact,
    *,
    player_id: int,
    other_id: int | None = None,
    subject: str | None = None,
    place: str = places.LOBBY,
) -> None:
    """Add an item in the transaction that makes it true.

    It replaces any earlier one with the same `subject`. The lobby hears of nobody invisible.
    """
    named = (player_id, None if fact.quotes_other else other_id)
    if place == places.LOBBY and invisible_among(tx, named):
        return
    if subject:
        queries.remove_subject(tx, subject)
    row = queries.new_row(tx, place, fact.kind.value, player_id, txc.system_clock.wall(tx))
    queries.add(tx, row._replace(other_id=other_id, facts=fact.stored(), subject=subject))


def withdraw_news(tx: Transaction, subject: str) -> None:
    """Remove the item with this subject, if there is one."""
    queries.remove_subject(tx, subject)


class Result(NewsFact, frozen=True, tag="result"):
    kind = TalkKind.RESULT
    game: str
    drawn: bool
    computer: str | None

    def words(self, name: str, other: str) -> str:
        loser = f"the {self.computer}" if self.computer else other
        return f"{name} {'drew with' if self.drawn else 'beat'} {loser} at {GAMES[self.game].title}"


@MATCH_ENDED.subscribe
def _add_result(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    """Add a public match between people, or an account's win over the computer.

    Only the latest result of each pair is kept, so that a long sitting takes one line. A
    competition has its own news.
    """
    header, seats = snapshot.header, snapshot.seats
    winner = outcome.winner or 0
    first, second = seats[winner], seats[1 - winner]
    if header.code or header.origin == COMPETITION or not has_result(outcome):
        return
    if first.player_id is None or any(seat.bot for seat in seats):
        return
    result = Result(header.game, outcome.winner is None, second.computer)
    if second.player_id or (second.computer and not result.drawn and not first.guest):
        pair = sorted(seat.player_id for seat in seats if seat.player_id)
        subject = ":".join(["result", *map(str, pair)])
        add_news(
            tx, txc, result, player_id=first.player_id, other_id=second.player_id, subject=subject
        )
