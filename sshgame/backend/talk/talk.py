"""What a session hears in the lobby, and may say there."""

from collections.abc import Callable
from contextlib import suppress

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.player import Player
from sshgame.backend.accounts.preferences import decode_preferences
from sshgame.backend.accounts.summary import labelled
from sshgame.backend.core.codes import new_id
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.rate_limits.rate_limiter import RateLimiter
from sshgame.backend.match.chat import ChatRateLimit, check_may_chat, clean_line
from sshgame.backend.notices.giving import NAME, give_notice
from sshgame.backend.notices.notice import NoticeKind
from sshgame.backend.talk import queries as talk
from sshgame.backend.talk.feed import TalkFeed, TalkLine
from sshgame.backend.talk.mentions import mentioned_accounts, mentions_name
from sshgame.backend.visibility import blocks
from sshgame.config import Settings
from sshgame.store import Transaction

SPEAKERS_PER_ADDRESS = 5
"""An address may say as much as this many players, however many guests come from it."""


def _lines_per_address(context: Context) -> RateLimiter:
    return RateLimiter(60)


class Talk:
    def __init__(self, caller: Caller) -> None:
        self._context = caller.context
        self._caller = caller
        self.feed = caller.context.shared(TalkFeed)
        self._per_player = caller.context.shared(ChatRateLimit)
        self._per_address = caller.context.shared(_lines_per_address)

    @property
    def lines(self) -> list[TalkLine]:
        """As last read, the oldest first, less what a block or a setting keeps from this player."""
        settings, apart = self._context.settings, self._caller.viewer.hidden
        chat = settings.chat and settings.talk != "off" and self._caller.player.preferences.talk
        return [
            line
            for line in self.feed.lines
            if (chat or not line.is_chat) and apart.isdisjoint(line.player_ids)
        ]

    @property
    def objection(self) -> str | None:
        """Why this player may say nothing, if so."""
        try:
            _check_may_talk(self._caller.player, self._context.settings)
        except Refusal as refusal:
            return str(refusal)
        return None

    def mentions_player(self, line: TalkLine) -> bool:
        return line.is_chat and mentions_name(line.text, self._caller.player.name)

    async def read(self) -> list[TalkLine]:
        """Return `lines`, read afresh. Raises Refusal if the store is unavailable."""
        await self.feed.refresh()
        return self.lines

    async def say(self, typed: str) -> None:
        """Store the line, and tell whom it mentions. Raises Refusal if it may not be said."""
        caller, settings = self._caller, self._context.settings
        _check_may_talk(caller.player, settings)
        text = clean_line(typed, settings.limits)
        now = self._context.system_clock.monotonic()
        address = caller.work.owner.address
        address_limit = SPEAKERS_PER_ADDRESS * settings.limits.chat_lines_per_minute
        self._per_player.count_line(caller.player.id, settings.limits, now)
        if not self._per_address.take(address, address_limit, now):
            raise Refusal(
                RefusalCode.LIMIT, "Too much is being said from your address. Wait a few seconds."
            )
        await caller.transact(lambda tx, txc: _store(tx, txc, caller, text))
        # The line is stored, and a failure to show it at once must not look like a refusal.
        with suppress(Refusal):
            await self.feed.read()


class TalkListener:
    """Passes on each line once, for a front end that prints them as they come."""

    def __init__(self, source: Talk) -> None:
        self._talk = source
        self._on_lines: Callable[[list[TalkLine]], None] | None = None
        self._heard: set[int] = set()

    def start(self, on_lines: Callable[[list[TalkLine]], None]) -> None:
        """Listen for what comes after the last reading."""
        self._on_lines = on_lines
        self.skip()
        self._talk.feed.listen(self.catch_up)

    def stop(self) -> None:
        if self._on_lines:
            self._on_lines = None
            self._talk.feed.unlisten(self.catch_up)

    def skip(self) -> None:
        self._heard = {line.id for line in self._talk.feed.lines}

    def catch_up(self) -> None:
        new = [line for line in self._talk.lines if line.id not in self._heard]
        self.skip()
        if new and self._on_lines:
            self._on_lines(new)


def _check_may_talk(player: Player, settings: Settings) -> None:
    check_may_chat(player, settings)
    if settings.talk == "off":
        raise Refusal(RefusalCode.FORBIDDEN, "Talk in the lobby is turned off on this server.")
    if settings.talk == "accounts" and player.guest:
        raise Refusal(RefusalCode.FORBIDDEN, "Only players with an SSH key talk in this lobby.")
    if not player.preferences.talk:
        raise Refusal(RefusalCode.FORBIDDEN, "You have turned the lobby's talk off in settings.")


def _store(tx: Transaction, txc: TransactionContext, caller: Caller, text: str) -> None:
    speaker_id = caller.player.id
    row = talk.TalkRow(
        id=new_id(),
        number=talk.next_number(tx),
        kind=talk.CHAT,
        player_id=speaker_id,
        bot=int(caller.bot),
        text=text,
        other_id=None,
        ending="",
        subject=None,
        said_at=txc.system_clock.wall(tx),
    )
    talk.add(tx, row)
    not_told = {speaker_id, *blocks.kept_apart_from(tx, speaker_id)}
    for account in mentioned_accounts(tx, text):
        if account.id not in not_told and decode_preferences(account.preferences).talk:
            # It quotes nothing, so that a block or the operator's mute leaves no copy behind.
            words = f"{labelled(NAME, bot=caller.bot)} mentioned you in the lobby's talk."
            subject = f"mention:{speaker_id}"
            give_notice(
                tx, txc, account.id, NoticeKind.MENTION, subject, words, other_id=speaker_id
            )
