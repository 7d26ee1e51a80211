"""What has changed away from the open match, and has no notice."""

from collections.abc import Iterator

from sshgame.backend.lobby.seeks import SeekKind
from sshgame.backend.session.state import SessionState


def describe_lobby_changes(
    before: SessionState, now: SessionState, *, asked: bool
) -> Iterator[str]:
    """`asked`: the player's own command is under way, and will speak for itself."""
    known = {match.id for match in before.matches}
    if asked or any(match.id not in known for match in now.matches):
        return
    accounted_for = {str(seek.id) for seek in now.seeks} | {each.subject for each in now.notices}
    for seek in before.seeks:
        # A rematch is also taken back from inside its match, which says so.
        ordinary = seek.kind is SeekKind.CHALLENGE and not seek.rematch_of
        if ordinary and str(seek.id) not in accounted_for:
            yield f"Your challenge to {seek.challenged} was not taken up."
