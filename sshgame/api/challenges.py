"""Challenges over the protocol: answering them, and telling a program of them."""

from collections.abc import Iterator

from sshgame.api import messages, requests
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.seeks import Seek, SeekKind
from sshgame.backend.session.session import Session
from sshgame.backend.session.state import SessionState


async def answer_challenge(session: Session, request: requests.Accept | requests.Refuse) -> None:
    """Raises Refusal unless the challenge stands, and its match can begin if it is accepted."""
    seek = next((each for each in session.challenges if str(each.id) == str(request.id)), None)
    if seek is None:
        raise Refusal(
            RefusalCode.NOT_FOUND, "No challenge to you has that id. It may have been withdrawn."
        )
    if isinstance(request, requests.Accept):
        await session.lobby.accept(seek.id)
    else:
        await session.lobby.cancel(seek.id)


def challenged(seek: Seek) -> messages.ChallengedMessage:
    return messages.ChallengedMessage(
        id=str(seek.id),
        challenger=seek.seeker.name,
        bot=seek.seeker.bot,
        rating=seek.seeker.rating,
        game=seek.config.game.name,
        options=dict(seek.config.options),
        clock=str(seek.config.clock),
        rated=seek.rated,
    )


def challenge_changes(
    before: SessionState, now: SessionState, session_id: int, *, withdrawing: bool
) -> Iterator[messages.Message]:
    """`withdrawing`: the client's request that is under way may take back its own challenge."""
    known = {seek.id for seek in before.challenges}
    yield from (challenged(seek) for seek in now.challenges if seek.id not in known)
    if withdrawing:
        return
    standing = {seek.id for seek in now.seeks}
    earlier_matches = {match.id for match in before.matches}
    new_opponents = {m.opponent.name for m in now.matches if m.id not in earlier_matches}
    for seek in before.seeks:
        own = seek.kind is SeekKind.CHALLENGE and seek.session_id == session_id
        if own and seek.id not in standing and seek.challenged not in new_opponents:
            yield messages.UnmetMessage(seek.challenged or "")
