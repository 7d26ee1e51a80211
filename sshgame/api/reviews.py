"""Answering the request for a finished match's review."""

from sshgame.api import messages, requests
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.session.session import Session

_LUCK_DIGITS = 2


async def answer_review(
    session: Session, request: requests.Review, latest_match: str | None
) -> messages.ReviewMessage:
    """Return the review of the seat asked for, or of one's own. Raises Refusal."""
    match_id = latest_match if request.match is None else request.match.strip().lower()
    if match_id is None:
        raise Refusal(RefusalCode.NOT_FOUND, "This connection has no match. Give one.")
    replay = await session.history.replay(match_id)
    seat = request.seat
    if seat is None:
        seat = replay.seat_of(session.player.id) or 0
    review = await session.history.review(replay, seat)
    return messages.ReviewMessage(
        match=replay.id,
        seat=seat,
        skill=review.skill,
        luck=round(review.luck, _LUCK_DIGITS),
        decisions=[
            messages.ReviewedDecision(each.turn, each.played, each.better, each.why)
            for each in review.decisions
        ],
        summary=list(review.summary()),
        details=review.details(),
    )
