"""One session's access to its player's notices."""

from collections.abc import Callable, Iterable
from typing import Protocol

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.notices import queries
from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.store import Transaction


class Recipient(Caller, Protocol):
    @property
    def notices(self) -> tuple[Notice, ...]: ...


class Inbox:
    """New notices come as the event NoticesArrived. A change that is not saved raises Refusal."""

    def __init__(self, recipient: Recipient) -> None:
        self._database = recipient.context.database
        self._recipient = recipient

    @property
    def all(self) -> tuple[Notice, ...]:
        """The oldest first."""
        return self._recipient.notices

    @property
    def unseen(self) -> tuple[Notice, ...]:
        """Those that wait only to be seen. The session's matches and challenges show the rest."""
        return tuple(notice for notice in self.all if not notice.standing)

    @property
    def mentions(self) -> tuple[Notice, ...]:
        """Reading the lobby's talk is seeing them."""
        mentions = (notice for notice in self.all if notice.kind is NoticeKind.MENTION)
        return tuple(notice for notice in mentions if not notice.competition)

    async def mark_seen(self, seen: Iterable[Notice]) -> None:
        """Remove them, for all the player's connections. A standing one stays."""
        waiting = {notice.id for notice in self.unseen}
        if ids := waiting.intersection(notice.id for notice in seen):
            player_id = self._recipient.player.id
            await self._recipient.transact(lambda tx, _: queries.remove_by_id(tx, player_id, ids))

    def mark_seen_later(self, seen: Iterable[Notice]) -> None:
        """As `mark_seen`, in the background. It is stored even if the session ends first."""
        player_id = self._recipient.player.id
        if ids := [notice.id for notice in seen if not notice.standing]:
            self._write_later(lambda tx: queries.remove_by_id(tx, player_id, ids))

    def mark_result_seen(self, match_id: str) -> None:
        """In the background. For a front end that has shown how the match ended."""
        self.mark_seen_later(notice for notice in self.unseen if notice.match_id == match_id)

    def mark_competition_seen(self, code: str) -> None:
        """In the background. For a front end that has shown its page. `code` is as it is shown."""
        self.mark_seen_later(notice for notice in self.unseen if notice.competition == code)

    def mark_start_seen(self, code: str) -> None:
        """In the background. For a front end that has seated the player in that competition."""
        news = (notice for notice in self.unseen if notice.kind is NoticeKind.COMPETITION)
        self.mark_seen_later(notice for notice in news if notice.competition == code)

    def mark_delivered_later(self, shown: Iterable[Notice]) -> None:
        """They still wait, but are no longer new to the command `wait`."""
        if ids := [notice.id for notice in shown if not notice.delivered]:
            player_id = self._recipient.player.id
            self._write_later(lambda tx: queries.mark_delivered(tx, player_id, ids))

    async def mark_delivered(self, shown: Iterable[Notice]) -> None:
        """For a command that is about to exit, and may at once be run again."""
        if ids := [notice.id for notice in shown if not notice.delivered]:
            player_id = self._recipient.player.id
            await self._database.write(lambda tx: queries.mark_delivered(tx, player_id, ids))

    def _write_later(self, work: Callable[[Transaction], None]) -> None:
        database = self._database
        database.retry_until_stored(lambda: database.write(work))
