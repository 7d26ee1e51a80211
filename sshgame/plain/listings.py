"""Seeks, matches and leaders as lines of text, for plain mode and the text commands."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from sshgame.backend import MatchSummary, PlayerSummary, Seek, SeekKind, Session


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    *most, last = [str(word) for word in words] or ["none"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def date(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp, UTC)
    return f"{moment.day} {moment:%B %Y}"


def contender(player: PlayerSummary) -> str:
    if player.rating is None:
        return player.label
    return f"{player.label}, rated {player.rating}{' provisionally' * player.provisional}"


def opposition(match: MatchSummary) -> str:
    if match.seat is None:
        return f"{match.config}, {' against '.join(player.label for player in match.players)}"
    return f"{match.config}, against {match.opponent.label}"


def finished_match(match: MatchSummary, *, own: bool) -> str:
    """`own`: the list is the reader's, so that its seat is "you"."""
    match = match if own else replace(match, seat=None)
    assert match.outcome
    outcome = match.config.game.describe_outcome(
        match.outcome, [p.label for p in match.players], match.seat
    )
    return f"{opposition(match)}, {date(match.began_at)}. {outcome}"


def unfinished_match(match: MatchSummary) -> str:
    return f"{'Your' if match.your_move else 'Their'} move: {opposition(match)}."


def others_seek(seek: Seek) -> str:
    verb = "challenges you to" if seek.kind is SeekKind.CHALLENGE else "wants"
    return f"{seek.seeker.label} {verb} {seek.config}."


def own_seek(seek: Seek) -> str:
    return _WAITING[seek.kind].format(seek=seek, config=seek.config)


_WAITING = {
    SeekKind.QUICK: "Waiting for an opponent: {config}.",
    SeekKind.ROOM: "Room {seek.code} is open: {config}.",
    SeekKind.CHALLENGE: "Waiting for {seek.challenged} to accept: {config}.",
}


async def leaderboard(session: Session, game: str | None) -> list[str]:
    """Of one game, or of each that is offered."""
    lines = []
    offered = [each.name for each in session.backend.games]
    for name in offered if game is None else [game]:
        leaders = await session.history.leaderboard(name)
        title = name.strip().capitalize()
        lines.append(f"{title} leaderboard:" if leaders else f"{title}: no settled ratings yet.")
        lines += [
            f"{place}. {leader.name}, {leader.rating}, {count(leader.matches, 'match', 'matches')}"
            for place, leader in enumerate(leaders, 1)
        ]
    return lines
