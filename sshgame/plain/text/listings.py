"""Seeks, matches and leaders as lines of text, for plain mode and the text commands."""

from dataclasses import replace
from datetime import tzinfo

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.lobby.seeks import Seek, SeekKind
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.dates import date


def rated(rating: int, *, provisional: bool) -> str:
    return f"rated {rating} provisionally" if provisional else f"rated {rating}"


def rated_name(player: PlayerSummary) -> str:
    if player.rating is None:
        return player.label
    return f"{player.label}, {rated(player.rating, provisional=player.provisional)}"


def match_title(match: MatchSummary) -> str:
    if match.seat is None:
        return f"{match.config}, {' against '.join(player.label for player in match.players)}"
    return f"{match.config}, against {match.opponent.label}"


def finished_match(match: MatchSummary, zone: tzinfo, *, own: bool) -> str:
    """`own`: the list is the player's, so that its seat is "you"."""
    match = match if own else replace(match, seat=None)
    assert match.outcome
    outcome = match.config.game.describe_outcome(
        match.outcome, [p.label for p in match.players], match.seat
    )
    return f"{match_title(match)}, {date(match.began_at, zone)}. {outcome}"


def unfinished_match(match: MatchSummary) -> str:
    return f"{'Your' if match.your_move else 'Their'} move: {match_title(match)}."


def others_seek(seek: Seek) -> str:
    if seek.rematch_of:
        return f"{seek.seeker.label} wants a rematch: {seek.terms}."
    verb = "challenges you to" if seek.kind is SeekKind.CHALLENGE else "wants"
    return f"{seek.seeker.label} {verb} {seek.terms}."


def own_seek(seek: Seek) -> str:
    return _WAITING[seek.kind].format(seek=seek, config=seek.terms)


_WAITING = {
    SeekKind.QUICK: "Waiting for an opponent: {config}.",
    SeekKind.ROOM: "Room {seek.code} is open: {config}.",
    SeekKind.CHALLENGE: "Waiting for {seek.challenged} to accept: {config}.",
}
