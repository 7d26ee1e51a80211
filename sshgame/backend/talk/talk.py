"""What a session hears in the lobby, and may say there."""

from collections.abc import Callable
from contextlib import suppress

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.player import Player, decode_preferences
from sshgame.backend.accounts.summary import labelled
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.match.chat import CHAT_LINES, check_may_chat, clean_line
from sshgame.backend.notices.giving import give_notice
from sshgame.backend.notices.notice import NoticeFact, NoticeKind, Other
from sshgame.backend.talk import queries
from sshgame.backend.talk.feed import TALK_KEPT_DAYS, TalkFeed, TalkLine
from sshgame.backend.talk.mentions import mentioned_accounts, mentions_name
from sshgame.config import Settings
from sshgame.durations import MINUTE
from sshgame.store import Transaction

SPEAKERS_PER_ADDRESS = 20
"""An address may talk as fast as this many players who never pause."""
LINES = Quota(
    "lines of talk",
    (
        Rate(
            lambda limits: SPEAKERS_PER_ADDRESS * limits.chat_lines_per_minute,
            MINUTE,
            Per.ADDRESS,
            "Too much is being said from your address. Wait a few seconds.",
        ),
    ),
    kept_days=TALK_KEPT_DAYS,
)


class Mentioned(NoticeFact, frozen=True, tag="mentioned"):
    kind = NoticeKind.MENTION
    bot: bool

    def words(self, other: Other) -> str:
        return f"{labelled(other.name, bot=self.bot)} mentioned you in the lobby's talk."


class Talk:
    def __init__(self, caller: Caller) -> None:
        self._context = caller.context
        self._caller = caller
        self.feed = caller.context.shared(TalkFeed)

    @property
    def lines(self) -> list[TalkLine]:
        """As last read, the oldest first, less what a block or a setting keeps from this player."""
        settings, viewer = self._context.settings, self._caller.viewer
        chat = settings.chat and settings.talk != "off" and self._caller.player.preferences.talk
        return [
            line
            for line in self.feed.lines
            if (chat or not line.is_chat) and line.is_shown_to(viewer)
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
        quotas, owner = self._context.quotas, caller.work.owner
        with quotas.spend(CHAT_LINES, owner), quotas.spend(LINES, owner):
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
    row = queries.new_row(tx, queries.CHAT, speaker_id, txc.system_clock.wall(tx))
    queries.add(tx, row._replace(bot=int(caller.bot), text=text))
    for account in mentioned_accounts(tx, text):
        if account.id != speaker_id and decode_preferences(account.preferences).talk:
            subject = f"mention:{speaker_id}"
            give_notice(tx, txc, account.id, subject, Mentioned(caller.bot), other_id=speaker_id)
