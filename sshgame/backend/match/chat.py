"""Chat between the two players of a match: who may talk, how much, and muting."""

from dataclasses import replace

from sshgame.backend.accounts.player import Player
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.match.queries.matches import ChatRow
from sshgame.config import Limits, Settings
from sshgame.durations import MINUTE
from sshgame.text import sanitize

MAX_LINES_PER_SEAT = 200
CHAT_LINES = Quota(
    "lines of chat",
    (
        Rate(
            lambda limits: limits.chat_lines_per_minute,
            MINUTE,
            Per.PLAYER,
            "You are chatting too fast. Wait a few seconds.",
        ),
    ),
)
CHAT_PHRASES = ("Good luck!", "Nice shot!", "So close!", "Well played.", "Thanks!", "Good game.")


def check_may_chat(player: Player, settings: Settings) -> None:
    """Raise Refusal if the operator has turned chat off, for all or for this player."""
    if not settings.chat:
        raise Refusal(RefusalCode.FORBIDDEN, "Chat is turned off on this server.")
    if player.silenced:
        whose = "chat for guests from your address" if player.guest else "your chat"
        raise Refusal(RefusalCode.FORBIDDEN, f"The operator has turned off {whose}.")


def check_lines_left(snapshot: Snapshot, seat: int) -> None:
    """Raise Refusal if the seat has said all that it may in this match."""
    if len(snapshot.chat) < MAX_LINES_PER_SEAT:
        return
    if sum(line.seat == seat for line in snapshot.chat) >= MAX_LINES_PER_SEAT:
        raise Refusal(RefusalCode.LIMIT, f"A player may say {MAX_LINES_PER_SEAT} lines in a match.")


def clean_line(typed: str, limits: Limits) -> str:
    """Return the line as others will see it. Raises Refusal if it is empty or too long."""
    text = sanitize(typed[: limits.line_bytes])
    if not text:
        raise Refusal(RefusalCode.MALFORMED, "There is nothing to say in that.")
    if len(text) > limits.chat_length:
        raise Refusal(
            RefusalCode.LIMIT, f"A line of chat is at most {limits.chat_length} characters."
        )
    return text


def add_line(snapshot: Snapshot, seat: int, text: str) -> Snapshot:
    """Return the match with the line in its chat. Raises Refusal."""
    check_lines_left(snapshot, seat)
    return replace(snapshot, chat=(*snapshot.chat, ChatRow(seat, text)))


def set_muted(snapshot: Snapshot, seat: int, muted: bool) -> Snapshot:
    return snapshot.with_seat(seat, muted=int(muted))
