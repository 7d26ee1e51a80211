"""A player's notices, for a client that asks for them."""

from collections.abc import Collection

from sshgame.api import messages, requests
from sshgame.backend.notices.notice import Notice
from sshgame.backend.session.session import Session


def list_notices(session: Session, new: Collection[Notice]) -> messages.NoticesMessage:
    """Return all that wait. Sending them counts as delivering them."""
    waiting = session.notices.all
    session.notices.mark_delivered_later(new)
    return messages.NoticesMessage(
        [
            messages.PlayerNotice(
                id=str(notice.id),
                kind=notice.kind,
                text=notice.text,
                match=notice.match_id,
                new=notice in new,
            )
            for notice in waiting
        ]
    )


async def answer_notices_request(
    session: Session, request: requests.Notices, *, first: bool
) -> messages.NoticesMessage:
    """Raises Refusal. An id that is no longer there is ignored."""
    inbox, seen = session.notices, set(request.seen or ())
    await inbox.mark_seen(notice for notice in inbox.unseen if str(notice.id) in seen)
    return list_notices(session, [each for each in inbox.all if first and not each.delivered])
