"""Notices in lines of text: for plain mode, and for the SSH commands `status` and `wait`."""

import asyncio
from collections.abc import Sequence

from sshgame.backend.accounts.player import KEY_BENEFITS
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.backend.session.events import NoticesArrived, SessionEvent
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.lineio.lines import CTRL_C
from sshgame.lineio.stream import encode_lines
from sshgame.plain.client import PlainClient
from sshgame.plain.registry import GREETED, ON_EVENT, ssh_command, ssh_stream_command
from sshgame.plain.text import listings

MOST_BYTES_AT_ONCE = 256
"""More than this is not someone typing."""

_ADVICE = {
    NoticeKind.MOVE: "Type matches.",
    NoticeKind.CLOCK: "Type matches.",
    NoticeKind.DRAW: "Type matches.",
    NoticeKind.CHALLENGE: "Type accept or decline.",
    NoticeKind.REMATCH: "Type accept or decline.",
    NoticeKind.MENTION: "Type talk to read it.",
    NoticeKind.CHAT: "To read it, type: resume {match}",
    NoticeKind.RESULT: "To see it, type: resume {match}",
}


def _with_advice(notice: Notice) -> str:
    """Return the notice, and what to type about it."""
    advice = _ADVICE.get(notice.kind, "").format(match=notice.match_id)
    if notice.kind is NoticeKind.MENTION and notice.competition:
        advice = f"To read it, type: talk {notice.competition}"
    return f"{notice.text} {advice}".rstrip()


def _told_at_start(session: Session) -> set[int]:
    return set()


@GREETED.subscribe
def _tell_what_waited(client: PlainClient) -> None:
    """But for those that the lobby's list of matches and challenges is about to say."""
    waiting = client.session.notices.all
    listed = (NoticeKind.MOVE, NoticeKind.CHALLENGE, NoticeKind.REMATCH)
    client.say(*(_with_advice(notice) for notice in waiting if notice.kind not in listed))
    client.kept(_told_at_start).update(notice.id for notice in waiting)
    _mark_told(client.session, waiting)


@ON_EVENT.subscribe
def _tell_of_new(client: PlainClient, event: SessionEvent) -> None:
    if not isinstance(event, NoticesArrived):
        return
    new = [each for each in event.notices if each.id not in client.kept(_told_at_start)]
    client.say(*(_with_advice(each) for each in new if not _is_said_anyway(client, each)))
    _mark_told(client.session, new)
    if new:
        client.ring()


def _is_said_anyway(client: PlainClient, notice: Notice) -> bool:
    """By the open match, by a match that is about to open, or by the lobby's talk."""
    session = client.session
    if notice.kind is NoticeKind.MENTION:
        return not client.absorbed and notice.competition in (None, client.competition)
    opening = notice.match_id in session.state.held and notice.match_id not in session.handles
    if opening and notice.kind is NoticeKind.MOVE:
        return True
    return notice.is_shown_by(client.handle.id if client.current else None)


def _mark_told(session: Session, notices: Sequence[Notice]) -> None:
    """What is printed counts as seen."""
    inbox = session.notices
    inbox.mark_seen_later(notices)
    inbox.mark_delivered_later(notice for notice in notices if notice.standing)


def _lines(session: Session) -> dict[tuple[NoticeKind, str], str]:
    """A line for each thing that waits, by the kind and subject that its notice has."""
    lines = {}
    for match in session.matches:
        if match.your_move:
            lines[NoticeKind.MOVE, match.id] = (
                f"{listings.unfinished_match(match)} Match {match.id}"
            )
    for seek in session.challenges:
        kind = NoticeKind.REMATCH if seek.rematch_of else NoticeKind.CHALLENGE
        lines[kind, seek.rematch_of or str(seek.id)] = listings.others_seek(seek)
    for notice in session.notices.all:
        line = f"{notice.text} Match {notice.match_id}" if notice.match_id else notice.text
        lines.setdefault((notice.kind, notice.subject), line)
    return lines


@ssh_command("status", "list what waits for you")
async def _status(session: Session, _arguments: Sequence[str]) -> list[str]:
    """Return all that waits. It goes on waiting, but is no longer new."""
    lines = list(_lines(session).values())
    await _mark_delivered(session, session.notices.all)
    return lines


@ssh_stream_command("wait", "wait until something new needs you, and print it")
async def _wait(channel: Channel, session: Session, _arguments: Sequence[str]) -> bool:
    """Print the lines of `status` for what is new, once there is any.

    It fails if the session ends first, or at Ctrl+C. Raises Refusal for a guest.
    """
    if session.player.guest:
        raise Refusal(RefusalCode.FORBIDDEN, f"Nothing can reach a new guest. {KEY_BENEFITS}")
    # Whatever comes from now on is new here, even if another connection shows it first.
    old = {notice.id for notice in session.notices.all if notice.delivered}
    woken = asyncio.Event()
    keys = _Keys(channel, woken)
    session.listen(lambda _event: woken.set())
    channel.attach(keys)
    while session.end_reason is None and not keys.interrupted:
        if new := [notice for notice in session.notices.all if notice.id not in old]:
            lines = _lines(session)
            await _mark_delivered(session, new)
            channel.write(encode_lines(channel, [lines[each.kind, each.subject] for each in new]))
            return True
        await woken.wait()
        woken.clear()
    return False


async def _mark_delivered(session: Session, notices: Sequence[Notice]) -> None:
    try:
        await session.notices.mark_delivered(notices)
    except Refusal:
        # The lines are worth printing even while the server cannot save.
        session.notices.mark_delivered_later(notices)


class _Keys:
    """With a terminal, ssh sends Ctrl+C to the server and does not stop by itself."""

    def __init__(self, channel: Channel, woken: asyncio.Event) -> None:
        self.interrupted = False
        self._channel = channel
        self._woken = woken

    def received(self, data: bytes) -> None:
        if self._channel.terminal and CTRL_C.encode() in data:
            self.interrupted = True
            self._woken.set()
        elif not self._channel.terminal or len(data) > MOST_BYTES_AT_ONCE:
            # Nothing else is read, so a pipe is made to wait.
            self._channel.pause_input()

    def resized(self, columns: int, rows: int) -> None:
        """Nothing is drawn."""

    def input_ended(self) -> None:
        """As from `ssh -n`, which still wants the answer."""

    def drained(self) -> None:
        """Nothing is held back."""
