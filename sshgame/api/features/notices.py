"""A player's notices, for a program that asks for them."""

from collections.abc import Collection

from msgspec import Struct

from sshgame.api.client import ON_EVENT, ApiClient, Request
from sshgame.api.protocol import Message
from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.backend.session.events import NoticesArrived, SessionEvent
from sshgame.backend.session.session import Session


class PlayerNotice(Struct, frozen=True, kw_only=True):
    id: str
    kind: NoticeKind
    text: str
    match: str | None
    new: bool


class NoticesMessage(Message, frozen=True):
    notices: list[PlayerNotice]


class _Interest:
    has_asked = False


class Notices(Request, frozen=True):
    seen: list[str] | None = None

    async def answer(self, client: ApiClient) -> Message:
        """An id that is no longer there is ignored."""
        interest = client.kept(_Interest)
        first, interest.has_asked = not interest.has_asked, True
        inbox, seen = client.session.notices, set(self.seen or ())
        await inbox.mark_seen(notice for notice in inbox.unseen if str(notice.id) in seen)
        return _list(client.session, [each for each in inbox.all if first and not each.delivered])


@ON_EVENT.subscribe
def _pass_on(client: ApiClient, event: SessionEvent) -> None:
    if isinstance(event, NoticesArrived):
        session = client.session
        if client.kept(_Interest).has_asked:
            client.send(_list(session, event.notices))
        for match_id in session.handles.keys() & {each.match_id for each in event.notices}:
            session.notices.mark_result_seen(match_id)


def _list(session: Session, new: Collection[Notice]) -> NoticesMessage:
    """Return all that wait. Sending them counts as delivering them."""
    waiting = session.notices.all
    session.notices.mark_delivered_later(new)
    return NoticesMessage(
        [
            PlayerNotice(
                id=str(notice.id),
                # The schema of protocol 1 has a closed list of kinds.
                kind=NoticeKind.OTHER if notice.kind is NoticeKind.CHAT else notice.kind,
                text=notice.text,
                match=notice.match_id,
                new=notice in new,
            )
            for notice in waiting
        ]
    )
