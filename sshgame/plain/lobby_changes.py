"""What has changed away from the open match: challenges, and slow games."""

from collections.abc import Iterator

from sshgame.backend import SeekKind, SessionState
from sshgame.plain.text import listings


def describe_lobby_changes(
    before: SessionState, now: SessionState, current_id: str | None, *, asked: bool
) -> Iterator[str]:
    """`asked`: the player's own command is under way, and will speak for itself."""
    known = {challenge.id for challenge in before.challenges}
    for challenge in now.challenges:
        if challenge.id not in known:
            yield f"{listings.others_seek(challenge)} Type accept or decline."
    was_own_move = {match.id: match.your_move for match in before.matches}
    for match in now.matches:
        turned = match.your_move and was_own_move.get(match.id) is False
        if turned and match.id != current_id and match.config.clock.slow:
            yield f"In another match it is your move, against {match.opponent.label}. Type matches."
    if not asked and all(match.id in was_own_move for match in now.matches):
        standing = {seek.id for seek in now.seeks}
        for seek in before.seeks:
            if seek.kind is SeekKind.CHALLENGE and seek.id not in standing:
                yield f"Your challenge to {seek.challenged} was not taken up."
