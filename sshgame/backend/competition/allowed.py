"""What a player may do in a competition, and what they are told to expect next."""

from collections.abc import Callable, Mapping
from enum import StrEnum, auto

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.competition.terms import MIN_LEAGUE_ENTRANTS, CompetitionFormat
from sshgame.backend.competition.view import (
    Competition,
    CompetitionState,
    CompetitionSummary,
    EntrantStatus,
    Standing,
)
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.words import count, ordinal


class CompetitionAction(StrEnum):
    ENTER = auto()
    WITHDRAW = auto()
    START = auto()
    CANCEL = auto()
    REMOVE = auto()
    FINISH = auto()
    EXTEND = auto()


def check_unfinished(competition: Competition) -> None:
    if competition.summary.state is CompetitionState.OVER:
        ending = "was cancelled" if competition.summary.cancelled else "is over"
        raise Refusal(RefusalCode.ILLEGAL, f"That {competition.summary.format} {ending}.")


def check_organiser(competition: Competition, caller: Caller) -> None:
    if competition.summary.organiser_id != caller.player.id:
        raise Refusal(RefusalCode.FORBIDDEN, "Only its organiser can do that.")


def check_enter(competition: Competition, caller: Caller) -> None:
    """Someone who is in already may enter again."""
    summary, own = competition.summary, competition.standing_of(caller.player.id)
    check_unfinished(competition)
    if caller.player.id in competition.removed:
        raise Refusal(RefusalCode.FORBIDDEN, f"You were removed from that {summary.format}.")
    if caller.bot and not summary.bots:
        raise Refusal(RefusalCode.FORBIDDEN, f"That {summary.format} does not allow bots.")
    if own and own.status is not EntrantStatus.WITHDRAWN:
        return
    if summary.format is CompetitionFormat.LEAGUE and summary.state is CompetitionState.RUNNING:
        raise Refusal(RefusalCode.ILLEGAL, "That league has started, so it is too late to enter.")
    if caller.player.guest and summary.config.clock.slow:
        raise Refusal(RefusalCode.FORBIDDEN, f"A slow league is for accounts. {KEY_BENEFITS}")
    if summary.entrants >= (most := summary.format.most_entrants):
        raise Refusal(RefusalCode.LIMIT, f"That {summary.format} is full, with {most} entrants.")


def check_withdraw(competition: Competition, caller: Caller) -> None:
    check_unfinished(competition)
    own = competition.standing_of(caller.player.id)
    if own is None or own.status is EntrantStatus.REMOVED:
        raise Refusal(RefusalCode.ILLEGAL, f"You are not in that {competition.summary.format}.")


def check_start(competition: Competition) -> None:
    summary = competition.summary
    check_unfinished(competition)
    if summary.state is CompetitionState.RUNNING:
        raise Refusal(RefusalCode.ILLEGAL, f"That {summary.format} has started already.")
    if summary.format is CompetitionFormat.LEAGUE and summary.entrants < MIN_LEAGUE_ENTRANTS:
        raise Refusal(
            RefusalCode.ILLEGAL,
            f"A league needs {MIN_LEAGUE_ENTRANTS} entrants, and has {summary.entrants}.",
        )


def check_finish(competition: Competition) -> None:
    check_unfinished(competition)
    if competition.summary.state is CompetitionState.OPEN:
        raise Refusal(RefusalCode.ILLEGAL, f"That {competition.summary.format} has not started.")


def check_extend(competition: Competition) -> None:
    check_unfinished(competition)
    if competition.summary.format is CompetitionFormat.LEAGUE:
        raise Refusal(RefusalCode.ILLEGAL, "A league has no set time. It ends with its last match.")


def allowed_actions(
    competition: Competition, caller: Caller
) -> Mapping[CompetitionAction, str | None]:
    """Each action that would be accepted and would do something, with its warning or None."""
    summary, own = competition.summary, competition.standing_of(caller.player.id)
    active = own is not None and own.status is EntrantStatus.ACTIVE
    forfeits = (
        summary.format is CompetitionFormat.LEAGUE and summary.state is CompetitionState.RUNNING
    )
    allowed: dict[CompetitionAction, str | None] = {}
    if summary.state is CompetitionState.OVER:
        return allowed
    if active:
        warning = "You will lose every match that you have not finished, and cannot come back."
        allowed[CompetitionAction.WITHDRAW] = warning if forfeits else None
    elif _passes(lambda: check_enter(competition, caller)):
        allowed[CompetitionAction.ENTER] = None
    if summary.organiser_id == caller.player.id:
        if _passes(lambda: check_start(competition)):
            allowed[CompetitionAction.START] = _start_warning(competition)
        allowed[CompetitionAction.CANCEL] = f"The {summary.format} will end with no winner."
        if _passes(lambda: check_finish(competition)):
            warning = "It ends now, with the standings as they are. Matches in play will not count."
            allowed[CompetitionAction.FINISH] = warning
        if _passes(lambda: check_extend(competition)):
            allowed[CompetitionAction.EXTEND] = None
        if summary.entrants:
            allowed[CompetitionAction.REMOVE] = _removal_warning(summary, entered=own is not None)
    return allowed


def _removal_warning(summary: CompetitionSummary, *, entered: bool) -> str:
    warning = "They cannot enter again."
    if summary.state is CompetitionState.RUNNING:
        if summary.format is CompetitionFormat.LEAGUE:
            warning += " None of their matches will count."
        if entered:
            warning += " As you are playing too, you give up any trophy of your own."
    return warning


def _start_warning(competition: Competition) -> str | None:
    summary = competition.summary
    if summary.format is CompetitionFormat.LEAGUE:
        return "Nobody can enter afterwards."
    if summary.starts_at is not None:
        return "The others expect it later, and its time will run from now."
    return "Its time will run, though there is nobody to pair." if summary.entrants < 2 else None


def _passes(check: Callable[[], None]) -> bool:
    try:
        check()
    except Refusal:
        return False
    return True


def advice(competition: Competition, caller: Caller) -> str:
    """Return a sentence or two on where the player stands, and what comes next. It may be empty."""
    summary, own = competition.summary, competition.standing_of(caller.player.id)
    if summary.state is CompetitionState.OVER:
        if own is None or summary.cancelled or own.status is EntrantStatus.REMOVED:
            return ""
        if not own.placed:
            return "You have no place, since no match of yours was played and counted."
        return f"You came {_score(own)}."
    if own is None or own.status is EntrantStatus.REMOVED:
        try:
            check_enter(competition, caller)
        except Refusal as refusal:
            return str(refusal)
        return "You have not entered."
    if summary.state is CompetitionState.OPEN:
        if summary.config.clock.slow:
            return "You are in. You will be told when your matches begin."
        if caller.player.guest:
            return "You are in while you stay connected, and will be taken to each match."
        return "You are in. Be connected at the start, and you will be taken to each match."
    so_far = f"You are {_score(own)}. " if own.played else ""
    return so_far + _what_comes_next(competition, own)


def _score(own: Standing) -> str:
    return f"{ordinal(own.place)}, with {count(own.points, 'point')}"


def _what_comes_next(competition: Competition, own: Standing) -> str:
    if own.status is EntrantStatus.PAUSED:
        return "You are paused. Enter again to play on."
    if own.status is EntrantStatus.WITHDRAWN:
        return "You have withdrawn."
    left = [p for p in competition.pairings if own.number in p.entrants and p.result is None]
    if playing := sum(pairing.in_play for pairing in left):
        return "You have a match in play." if playing == 1 else f"You have {playing} in play."
    if competition.summary.format is CompetitionFormat.LEAGUE:
        if not left:
            return "You have played all your matches."
        return "Your next match begins when its other player is free."
    doubled = " It is worth double." if own.doubled else ""
    return f"Your next match begins as soon as an opponent is free.{doubled}"
