"""What the operator can do about players: look them up, sanction them, and help them back in."""

from collections import defaultdict

from sshgame.backend.accounts import player_data
from sshgame.backend.accounts.erasure import erase_player
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.recovery import revoke_key, save_recovery_code
from sshgame.backend.accounts.rename import rename_player
from sshgame.backend.core.codes import LINK_CODE_LENGTH, format_code, new_code
from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import Record
from sshgame.backend.moderation.bans import add_ban, remove_ban
from sshgame.backend.moderation.kicks import kick
from sshgame.backend.moderation.queries import operator, reports
from sshgame.backend.moderation.records import (
    ban_record,
    chat_record,
    find_report,
    report_record,
)
from sshgame.backend.moderation.targets import find_key, find_player, find_target
from sshgame.backend.visibility import bans
from sshgame.dates import timestamp
from sshgame.store import Transaction
from sshgame.text import sanitize

MAX_MESSAGE_LENGTH = 200
MAX_LISTED_REPORTS = 10_000


class OperatorModeration:
    """Every method raises Refusal for a player who is not known, or if the store is unavailable."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def who(self) -> list[Record]:
        """Return every session, on every server."""

        def work(tx: Transaction) -> list[Record]:
            playing = defaultdict(list)
            for session_id, match_id in operator.seats_in_play(tx):
                playing[session_id].append(match_id)
            return [
                {
                    "name": each.name,
                    "id": str(each.session.player_id),
                    "guest": bool(each.guest),
                    "muted": bool(each.silenced),
                    "front": each.session.front,
                    "address": each.session.address,
                    "key": each.session.fingerprint,
                    "since": timestamp(each.session.began_at),
                    "matches": sorted(playing[each.session.id]),
                    "server": each.site,
                }
                for each in operator.connected(tx)
            ]

        return await self._context.database.read(work)

    async def kick(self, target: str, reason: str = "") -> Record:
        """End the target's sessions, and return how many. Refused if it has none."""
        reason = checked_message(reason)

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            found = find_target(tx, target)
            return {"target": found.label, "sessions": kick(tx, found, reason)}

        return await self._context.database.write(work)

    async def ban(self, target: str, seconds: float | None = None, reason: str = "") -> Record:
        """Return the ban, and how many sessions it ended. With no `seconds` it never expires."""
        reason = checked_message(reason)
        txc = await self._context.for_transaction()

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            found = find_target(tx, target)
            expires_at = None if seconds is None else self._context.system_clock.wall(tx) + seconds
            ban, ended = add_ban(tx, txc, found, reason, expires_at)
            return ban_record(tx, ban) | {"sessions": ended}

        return await self._context.database.write(work)

    async def unban(self, target: str) -> Record:
        """Return whose ban was lifted. Refused if they had none."""
        found = await self._context.database.write(lambda tx: remove_ban(tx, target))
        return {"kind": found.kind, "target": found.label}

    async def bans(self) -> list[Record]:
        """Return the bans in force."""

        def work(tx: Transaction) -> list[Record]:
            now = self._context.system_clock.wall(tx)
            return [ban_record(tx, ban) for ban in operator.bans_in_force(tx, now)]

        return await self._context.database.read(work)

    async def rename(self, player: str, name: str) -> Record:
        """Return the old name and the new. Refused for a guest, or a name not allowed."""

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            if row.guest:
                raise Refusal(
                    RefusalCode.ILLEGAL, f"{row.name} is a guest. Only accounts have names."
                )
            return {"was": row.name, "name": rename_player(tx, row.id, name)}

        return await self._context.database.write(work)

    async def mute(self, player: str, muted: bool = True) -> Record:
        """Turn a player's chat off or on, and return their name."""

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            players.update(tx, row.id, silenced=int(muted))
            return {"name": row.name, "muted": muted}

        return await self._context.database.write(work)

    async def mutes(self) -> list[Record]:
        """Return the players whose chat is turned off."""
        rows = await self._context.database.read(operator.silenced)
        return [
            {"name": row.name, "id": str(row.id), "seen": timestamp(row.seen_at)} for row in rows
        ]

    async def player(self, player: str) -> Record:
        """Return what is known of a player, connected or not. It holds no chat and no set-up."""

        def work(tx: Transaction) -> Record:
            wall = self._context.system_clock.wall(tx)
            return player_data.for_operator(tx, find_player(tx, player), wall)

        return await self._context.database.slow_read(work)

    async def reports(self, closed_too: bool = False) -> list[Record]:
        """Return the open reports, or with `closed_too` the latest of all. The oldest is first."""
        rows = await self._context.database.slow_read(
            lambda tx: reports.latest(tx, MAX_LISTED_REPORTS, closed_too=closed_too)
        )
        return [report_record(row) for row in rows]

    async def close_reports(self, numbers: list[str]) -> list[Record]:
        """Close all of them and return them, or none if one is unknown."""

        def work(tx: Transaction) -> list[Record]:
            tx.lock(LOBBY_LOCK)
            for typed in numbers:
                reports.close(
                    tx, find_report(tx, typed).number, self._context.system_clock.wall(tx)
                )
            return [report_record(find_report(tx, typed)) for typed in numbers]

        return await self._context.database.write(work)

    async def chat(self, report: str) -> Record:
        """Return a report with its match's chat. Refused for a match that nobody has reported."""
        return await self._context.database.slow_read(
            lambda tx: chat_record(tx, find_report(tx, report))
        )

    async def recover(self, player: str) -> Record:
        """Return a code that adds one key to the account. Refused for a guest."""
        code = new_code(LINK_CODE_LENGTH)

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            expires_at = save_recovery_code(tx, row, code, self._context.system_clock.wall(tx))
            return {"name": row.name, "code": format_code(code), "until": timestamp(expires_at)}

        return await self._context.database.write(work)

    async def revoke(self, key: str, player: str = "") -> Record:
        """Remove a key, and return how many are left. Refused if it is not this `player`'s."""

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            owner, fingerprint = find_key(tx, key)
            if player and find_player(tx, player).id != owner.id:
                raise Refusal(RefusalCode.ILLEGAL, f"That key belongs to {owner.name}.")
            keys_left = revoke_key(tx, owner.id, fingerprint)
            return {"name": owner.name, "key": fingerprint, "keys_left": keys_left}

        return await self._context.database.write(work)

    async def forget(self, player: str) -> Record:
        """Erase a player and any ban on their account, and return the name that they had."""
        row = await self._context.database.read(lambda tx: find_player(tx, player))
        farewell = "The operator has erased your account."
        await erase_player(self._context, row.id, farewell)
        await self._context.database.write(
            lambda tx: operator.remove_ban(tx, bans.ACCOUNT, str(row.id))
        )
        return {"name": row.name}


def checked_message(typed: str) -> str:
    text = sanitize(typed)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal(RefusalCode.LIMIT, f"A message has at most {MAX_MESSAGE_LENGTH} characters.")
    return text
