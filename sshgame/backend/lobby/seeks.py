"""A seek: a standing request for a quick match, a private room, or a challenge."""

from dataclasses import dataclass
from enum import StrEnum

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.accounts.summary import PlayerSummary, is_provisional, labelled
from sshgame.backend.core.codes import format_code, new_id
from sshgame.backend.core.connect_command import guest_line
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import origin_of
from sshgame.backend.lobby import queries
from sshgame.backend.match.create import check_may_begin
from sshgame.backend.match.model.config import MatchConfig, stored_config
from sshgame.backend.notices.giving import give_notice
from sshgame.backend.notices.notice import NoticeFact, NoticeKind, Other
from sshgame.backend.rating.conduct import check_no_wait
from sshgame.backend.rating.ratings import current_rating
from sshgame.store import Transaction

PLAY_YOURSELF_HINT = "To play yourself, come as a guest from a second terminal:"
NO_LONGER_WAITING = "They are no longer waiting."


class SeekKind(StrEnum):
    QUICK = queries.QUICK
    ROOM = queries.ROOM
    CHALLENGE = queries.CHALLENGE


@dataclass(frozen=True, slots=True)
class Seek:
    id: int
    kind: SeekKind
    config: MatchConfig
    seeker: PlayerSummary
    allow_bots: bool
    code: str | None
    """A room's code, as it is shown."""
    challenged: str | None
    """The name of the player who is challenged."""
    session_id: int | None
    lasting: bool
    """It stays open when the seeker disconnects."""
    rated: bool = False
    """The seeker wants the match rated."""
    rematch_of: str | None = None
    """The id of the slow game whose rematch this challenge offers."""

    @classmethod
    def of(cls, row: queries.SeekRow) -> "Seek":
        seeker = PlayerSummary(
            name=row.name,
            player_id=row.player_id,
            bot=bool(row.bot),
            rating=None if row.rating is None else round(row.rating),
            provisional=is_provisional(row.deviation),
            present=row.session_id is not None,
        )
        return cls(
            id=row.id,
            kind=SeekKind(row.kind),
            config=stored_config(row.game, row.options, row.clock),
            seeker=seeker,
            allow_bots=bool(row.allow_bots),
            code=format_code(row.code) if row.code else None,
            challenged=row.target_name,
            session_id=row.session_id,
            lasting=bool(row.lasting),
            rated=bool(row.rated),
            rematch_of=row.rematch_of,
        )

    @property
    def terms(self) -> str:
        """What whoever accepts must be shown first: "Salvo, 10+20, rated"."""
        if self.kind is not SeekKind.QUICK:
            return f"{self.config}, rated" if self.rated else str(self.config)
        # A quick match is rated as a matter of course, and a guest's never is.
        by_choice = not self.rated and self.seeker.rating is not None
        return f"{self.config}, unrated" if by_choice else str(self.config)


def play_yourself_hint(txc: TransactionContext, caller: Caller) -> str:
    return f"{PLAY_YOURSELF_HINT} {guest_line(txc.settings, caller.visitor.connect_command)}"


def is_abandoned(seek: queries.SeekRow, txc: TransactionContext) -> bool:
    """Whether the seek's session has ended, though the store does not know that yet."""
    return not seek.lasting and seek.session_id in txc.ended_sessions


def new_seek(
    tx: Transaction,
    txc: TransactionContext,
    caller: Caller,
    kind: SeekKind,
    config: MatchConfig,
    *,
    rated: bool = False,
) -> queries.SeekRow:
    """Return the caller's seek, not yet stored. Raises Refusal if they may not begin a match."""
    player = caller.player
    check_may_begin(tx, txc, player.id)
    if kind is SeekKind.QUICK:
        check_no_wait(tx, player.id, txc.play_time)
    if rated and player.guest and kind is not SeekKind.QUICK:
        raise Refusal(RefusalCode.FORBIDDEN, f"A guest cannot play a rated match. {KEY_BENEFITS}")
    rating = current_rating(tx, player.id, config.game.name, txc.system_clock.wall(tx))
    # Few guests come back, so their seeks would pair others with nobody.
    lasting = config.clock.slow and not player.guest
    game, options, clock = config.stored()
    return queries.SeekRow(
        id=new_id(),
        kind=kind.value,
        player_id=player.id,
        session_id=caller.id,
        lasting=int(lasting),
        game=game,
        options=options,
        clock=clock,
        code=None,
        target_id=None,
        bot=int(caller.bot),
        allow_bots=int(player.preferences.allow_bots),
        rating=rating.rating if rating else None,
        deviation=rating.deviation if rating else None,
        began_time=txc.play_time,
        rated=int(rated and not player.guest),
        origin=origin_of(caller.work.owner),
        name=player.name,
    )


def post_seek(tx: Transaction, txc: TransactionContext, seek: queries.SeekRow) -> queries.SeekRow:
    """Store and return the seek, replacing the session's live one. Raises Refusal at the limit."""
    if seek.session_id is not None and not seek.lasting:
        withdraw_live_seeks(tx, seek.session_id)
    limit = txc.settings.limits.rooms_per_player
    own = [row for row in queries.involving(tx, seek.player_id) if row.player_id == seek.player_id]
    if len(own) >= limit:
        raise Refusal(
            RefusalCode.LIMIT, f"A player may have {limit} seeks and rooms. Cancel one first."
        )
    queries.add(tx, seek)
    return seek


def cancel_seek(
    tx: Transaction, txc: TransactionContext, caller: Caller, seek_id: int | None
) -> bool:
    """Return whether there was such a seek, from or to the caller. None means their latest."""
    if seek_id is None:
        own = queries.of_session(tx, caller.id)
        seek = max(own, key=lambda row: (not row.lasting, row.began_time), default=None)
    else:
        seek = queries.by_id(tx, seek_id)
    if seek is None or caller.player.id not in (seek.player_id, seek.target_id):
        return False
    queries.remove(tx, seek)
    if caller.player.id == seek.target_id:
        notify_of_refusal(tx, txc, seek, answered=True)
    return True


class _AboutChallenge(NoticeFact, frozen=True):
    config: tuple[str, str, str]
    rated: bool

    @property
    def terms(self) -> str:
        return f"{stored_config(*self.config)}{', rated' if self.rated else ''}"


class Challenged(_AboutChallenge, frozen=True, tag="challenged"):
    kind = NoticeKind.CHALLENGE
    bot: bool

    def words(self, other: Other) -> str:
        return f"{labelled(other.name, bot=self.bot)} challenges you to {self.terms}."


class Declined(_AboutChallenge, frozen=True, tag="declined"):
    kind = NoticeKind.DECLINED
    rematch: bool
    answered: bool

    def words(self, other: Other) -> str:
        verb = "declined" if self.answered else "did not answer"
        return (
            f"{other.name} {verb} your {'rematch' if self.rematch else 'challenge'}: {self.terms}."
        )


def notify_of_refusal(
    tx: Transaction, txc: TransactionContext, seek: queries.SeekRow, *, answered: bool
) -> None:
    config = seek.game, seek.options, seek.clock
    fact = Declined(config, bool(seek.rated), bool(seek.rematch_of), answered)
    give_notice(tx, txc, seek.player_id, str(seek.id), fact, other_id=seek.target_id)


def withdraw_live_seeks(tx: Transaction, session_id: int) -> None:
    for seek in queries.of_session(tx, session_id):
        if not seek.lasting:
            queries.remove(tx, seek)
