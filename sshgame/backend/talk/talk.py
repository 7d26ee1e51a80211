"""What a session hears in a place, and may say there. The rules are the same in all."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.names import MAX_NAME_LENGTH, folded, name_key
from sshgame.backend.accounts.player import decode_preferences
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.accounts.summary import labelled
from sshgame.backend.core.codes import format_code
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.match.chat import CHAT_LINES, check_may_chat, clean_line
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.notices.giving import give_notice
from sshgame.backend.notices.notice import IN_LOBBY, NoticeFact, NoticeKind, Other
from sshgame.backend.talk import places, queries
from sshgame.backend.talk.feed import TALK_KEPT_DAYS, TalkFeeds, TalkLine
from sshgame.durations import MINUTE
from sshgame.store import Transaction

SPEAKERS_PER_ADDRESS = 20
"""An address may talk as fast as this many players who never pause."""
MENTIONS_PER_LINE = 3
OUT_OF_ORDER_SECONDS = 10
"""A line may be stored this long after one that was said later."""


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
    code: str = ""

    def words(self, other: Other) -> str:
        where = f"the talk of {format_code(self.code)}" if self.code else "the lobby's talk"
        return f"{labelled(other.name, bot=self.bot)} mentioned you in {where}."


class Talk:
    """The lobby's. `of_competition` and `of_watchers` return the others."""

    def __init__(self, caller: Caller, place: str = places.LOBBY) -> None:
        self._context = caller.context
        self._caller = caller
        self.feed = caller.context.shared(TalkFeeds).of(place)

    def of_competition(self, code: str) -> "Talk":
        """The caller has found that the player knows this code. It is as it is stored."""
        return _CompetitionTalk(self._caller, code)

    def of_watchers(self, handle: MatchHandle) -> "Talk":
        return _WatchersTalk(self._caller, handle)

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
            self._check_may_talk()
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
        self._check_may_talk()
        text = clean_line(typed, settings.limits)
        quotas, owner = self._context.quotas, caller.work.owner
        with quotas.spend(CHAT_LINES, owner), quotas.spend(LINES, owner):
            await caller.transact(lambda tx, txc: self._store(tx, txc, text))
        # The line is stored, and a failure to show it at once must not look like a refusal.
        with suppress(Refusal):
            await self.feed.read()

    def _check_may_talk(self) -> None:
        player, settings = self._caller.player, self._context.settings
        check_may_chat(player, settings)
        if settings.talk == "off":
            raise Refusal(RefusalCode.FORBIDDEN, "Talk is turned off on this server.")
        if settings.talk == "accounts" and player.guest:
            raise Refusal(RefusalCode.FORBIDDEN, "Only players with an SSH key talk here.")
        if not player.preferences.talk:
            raise Refusal(RefusalCode.FORBIDDEN, "You have turned talk off in settings.")

    def _store(self, tx: Transaction, txc: TransactionContext, text: str) -> None:
        speaker_id, wall = self._caller.player.id, txc.system_clock.wall(tx)
        row = queries.new_row(tx, self.feed.place, queries.CHAT, speaker_id, wall)
        queries.add(tx, row._replace(bot=int(self._caller.bot), text=text))
        for account in mentioned_accounts(tx, text):
            if account.id != speaker_id and decode_preferences(account.preferences).talk:
                self._tell_mentioned(tx, txc, account.id)

    def _tell_mentioned(self, tx: Transaction, txc: TransactionContext, player_id: int) -> None:
        speaker_id, fact = self._caller.player.id, Mentioned(self._caller.bot)
        give_notice(tx, txc, player_id, f"{IN_LOBBY}{speaker_id}", fact, other_id=speaker_id)


class _CompetitionTalk(Talk):
    def __init__(self, caller: Caller, code: str) -> None:
        super().__init__(caller, places.competition_place(code))
        self._code = code

    def _tell_mentioned(self, tx: Transaction, txc: TransactionContext, player_id: int) -> None:
        """Only an entrant is told, since the notice gives the code away."""
        if queries.is_entrant(tx, self._code, player_id):
            fact = Mentioned(self._caller.bot, self._code)
            give_notice(tx, txc, player_id, self._code, fact, other_id=self._caller.player.id)


class _WatchersTalk(Talk):
    """It is closed to the match's players until the end, even on a connection that only watches."""

    def __init__(self, caller: Caller, handle: MatchHandle) -> None:
        super().__init__(caller, places.match_place(handle.id))
        self._handle = handle

    @property
    def _closed(self) -> bool:
        view, own_id = self._handle.view, self._caller.player.id
        return not view.game.outcome and any(each.player_id == own_id for each in view.players)

    @property
    def lines(self) -> list[TalkLine]:
        return [] if self._closed else super().lines

    def _check_may_talk(self) -> None:
        if self._closed:
            text = "The watchers' talk opens to you when your match is over."
            raise Refusal(RefusalCode.FORBIDDEN, text)
        super()._check_may_talk()

    def _tell_mentioned(self, tx: Transaction, txc: TransactionContext, player_id: int) -> None:
        """Nobody is told, since a notice could be a signal to a player."""


class TalkListener:
    """Passes on each line once, for a front end that prints them as they come."""

    def __init__(self, source: Talk) -> None:
        self.talk = source
        self._on_lines: Callable[[list[TalkLine]], None] | None = None
        self._heard: dict[int, float] = {}
        """When the latest lines were said, by id."""
        self._since = 0.0
        """An older line is not new, even if a mute or its end has only now brought it in sight."""

    def start(self, on_lines: Callable[[list[TalkLine]], None]) -> None:
        """Listen for what comes after the last reading."""
        self._on_lines = on_lines
        self.skip()
        self.talk.feed.listen(self.catch_up)

    def stop(self) -> None:
        if self._on_lines:
            self._on_lines = None
            self.talk.feed.unlisten(self.catch_up)

    def skip(self) -> None:
        heard = self._heard | {line.id: line.at for line in self.talk.feed.lines}
        self._since = max(heard.values(), default=0) - OUT_OF_ORDER_SECONDS
        self._heard = {line_id: at for line_id, at in heard.items() if at >= self._since}

    def catch_up(self) -> None:
        recent = (line for line in self.talk.lines if line.at >= self._since)
        new = [line for line in recent if line.id not in self._heard]
        self.skip()
        if new and self._on_lines:
            self._on_lines(new)


def _readings(text: str) -> Iterator[list[str]]:
    """Yield for each @ the names that it may begin, the longest first. A name may have spaces."""
    for mark in islice(re.finditer(r"(?<!\w)@(?=\w)", text), MENTIONS_PER_LINE):
        rest = text[mark.end() :][: MAX_NAME_LENGTH + 1]
        ends = [word.end() for word in re.finditer(r"[^\W_]+", rest)]
        yield [rest[:end] for end in reversed(ends) if end <= MAX_NAME_LENGTH]


def mentions_name(text: str, name: str) -> bool:
    return any(folded(each) == folded(name) for names in _readings(text) for each in names)


def mentioned_accounts(tx: Transaction, text: str) -> list[PlayerRow]:
    found: dict[int, PlayerRow] = {}
    for names in _readings(text):
        for name in names:
            account = players.by_name_key(tx, name_key(name))
            if account and folded(account.name) == folded(name):
                found[account.id] = account
                break
    return list(found.values())
