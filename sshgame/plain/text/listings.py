"""Seeks, matches and leaders as lines of text, for plain mode and the text commands."""

from dataclasses import replace

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.history.leaderboard import LeaderboardRow
from sshgame.backend.lobby.seeks import Seek, SeekKind
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.session.session import Session
from sshgame.dates import date
from sshgame.words import count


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


def finished_match(match: MatchSummary, *, own: bool) -> str:
    """`own`: the list is the player's, so that its seat is "you"."""
    match = match if own else replace(match, seat=None)
    assert match.outcome
    outcome = match.config.game.describe_outcome(
        match.outcome, [p.label for p in match.players], match.seat
    )
    return f"{match_title(match)}, {date(match.began_at)}. {outcome}"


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


async def leaderboard(session: Session, asked: str) -> list[str]:
    """Of the game that is named, or of each that is offered. The word "bots" asks for theirs."""
    bots = "bots" in asked.lower().split()
    game = " ".join(word for word in asked.split() if word.lower() != "bots")
    lines = []
    for name in [game] if game else [each.name for each in session.backend.games]:
        rows = await session.history.leaderboard(name, bots=bots)
        title = f"{name.capitalize()} bots" if bots else name.capitalize()
        lines.append(f"{title} leaderboard:" if rows else f"{title}: no rated match yet.")
        lines += map(_leader, rows)
    return lines


def _leader(row: LeaderboardRow) -> str:
    if row.place is None:
        return f"{row.player.label}, fixed at {row.player.rating}"
    matches = count(row.matches, "match", "matches")
    return f"{row.place}. {row.player.label}, {row.player.rating_text}, {matches}"
