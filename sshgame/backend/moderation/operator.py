"""What the operator can do about players: look them up, sanction them, and help them back in."""

from collections import defaultdict

from sshgame.backend.accounts import player_data
from sshgame.backend.accounts.erasure import erase_player
from sshgame.backend.accounts.keys import revoke_key, save_recovery_code
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.accounts.rename import rename_player
from sshgame.backend.accounts.visitor import LOGIN_PREFIX
from sshgame.backend.core.codes import LINK_CODE_LENGTH, format_code, new_code
from sshgame.backend.core.context import LOBBY_LOCK, Context
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import Record, for_moderators, query
from sshgame.backend.moderation import queries
from sshgame.backend.moderation.bans import add_ban, ban_record, dismiss_sessions, remove_ban
from sshgame.backend.moderation.evidence import chat_record, find_report, report_record
from sshgame.backend.moderation.targets import connected, find_key, find_player, find_target
from sshgame.backend.visibility import bans, sanctions
from sshgame.backend.visibility.rule import read_viewer
from sshgame.dates import timestamp
from sshgame.store import Transaction
from sshgame.text import sanitize

MAX_MESSAGE_LENGTH = 200
MAX_LISTED_REPORTS = 10_000


class OperatorModeration:
    """Every method raises Refusal for a player who is not known, or if the store is unavailable."""

    def __init__(self, context: Context) -> None:
        self._context = context

    @query
    @for_moderators
    async def who(self) -> list[Record]:
        """Return every session, on every server."""

        def work(tx: Transaction) -> list[Record]:
            playing = defaultdict(list)
            for session_id, match_id in tx.rows(
                "SELECT session_id, match_id FROM seats WHERE session_id IS NOT NULL"
                " AND ended_at IS NULL"
            ):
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
                for each in connected(tx)
            ]

        return await self._context.database.read(work)

    @query
    @for_moderators
    async def players(self) -> list[Record]:
        """Return every account, by name."""

        def work(tx: Transaction) -> list[Record]:
            anyone, here = read_viewer(tx, None), {each.session.player_id for each in connected(tx)}
            keys = defaultdict(list)
            for player_id, *key in tx.rows(
                "SELECT player_id, fingerprint, algorithm FROM player_keys"
            ):
                keys[player_id].append(key[1] if key[1].startswith(LOGIN_PREFIX) else key[0])
            accounts = [PlayerRow(*row) for row in tx.rows("SELECT * FROM players WHERE guest = 0")]
            return [
                {
                    "name": row.name,
                    "id": str(row.id),
                    "created": timestamp(row.created_at),
                    "seen": timestamp(row.seen_at),
                    "connected": row.id in here,
                    "muted": bool(row.silenced),
                    "banned": not anyone.sees(row.id),
                    "keys": sorted(keys[row.id]),
                }
                for row in sorted(accounts, key=lambda row: row.name.casefold())
            ]

        return await self._context.database.slow_read(work)

    @for_moderators
    async def kick(self, target: str, reason: str = "") -> Record:
        """End the target's sessions, and return how many. Refused if it has none."""
        reason = checked_message(reason)

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            found = find_target(tx, target)
            farewell = "The operator disconnected you" + (f": {reason}" if reason else ".")
            if not (ended := dismiss_sessions(tx, found, farewell)):
                raise Refusal(RefusalCode.NOT_FOUND, f"{found.label} is not connected.")
            return {"target": found.label, "sessions": ended}

        return await self._context.database.write(work)

    @for_moderators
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

    @for_moderators
    async def unban(self, target: str) -> Record:
        """Return whose ban was lifted. Refused if they had none."""
        wall = self._context.system_clock.wall
        found = await self._context.database.write(lambda tx: remove_ban(tx, target, wall(tx)))
        return {"kind": found.kind, "target": found.label}

    @query
    @for_moderators
    async def bans(self) -> list[Record]:
        """Return the bans in force."""

        def work(tx: Transaction) -> list[Record]:
            now = self._context.system_clock.wall(tx)
            return [ban_record(tx, ban) for ban in bans.in_force(tx, now)]

        return await self._context.database.read(work)

    @for_moderators
    async def rename(self, player: str, name: str) -> Record:
        """Return the old name and the new, which is held until released. Refused for a guest."""

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            if row.guest:
                raise Refusal(
                    RefusalCode.ILLEGAL, f"{row.name} is a guest. Only accounts have names."
                )
            given = rename_player(tx, row.id, name)
            sanctions.hold_name(tx, row.id, given)
            return {"was": row.name, "name": given}

        return await self._context.database.write(work)

    @for_moderators
    async def release_name(self, player: str) -> Record:
        """Let a player who was renamed choose their own name again."""

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            if not sanctions.release_name(tx, row.id):
                raise Refusal(RefusalCode.ILLEGAL, f"{row.name} may choose their name already.")
            return {"name": row.name}

        return await self._context.database.write(work)

    @for_moderators
    async def mute(self, player: str, muted: bool = True, seconds: float | None = None) -> Record:
        """Turn a player's chat off or on. With no `seconds` a mute never expires."""

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            if not muted and sanctions.unmute_without_player(tx, typed := sanitize(player)):
                return {"name": typed, "muted": False, "until": None}
            row, wall = find_player(tx, player), self._context.system_clock.wall(tx)
            until = wall + seconds if muted and seconds is not None else None
            if muted:
                sanctions.mute(tx, row.id, until)
                exempt = self._context.settings.limits.exempt_addresses
                sanctions.mute_addresses(tx, row.id, wall, until, exempt)
            else:
                sanctions.unmute(tx, row.id)
            return {"name": row.name, "muted": muted, "until": timestamp(until)}

        return await self._context.database.write(work)

    @query
    @for_moderators
    async def mutes(self) -> list[Record]:
        """Return the muted players and addresses, and the keys and logins of deleted accounts."""

        def record(tx: Transaction, mute: sanctions.Mute) -> Record:
            row = None if mute.label else players.by_id(tx, int(mute.subject))
            return {
                "name": row.name if row else mute.label,
                "id": mute.subject if row else None,
                "seen": timestamp(row.seen_at if row else None),
                "until": timestamp(mute.expires_at),
            }

        found = await self._context.database.read(
            lambda tx: [record(tx, mute) for mute in sanctions.mutes(tx)]
        )
        return sorted(found, key=lambda each: each["name"])

    @query
    @for_moderators
    async def player(self, player: str) -> Record:
        """Return what is known of a player, connected or not. It holds no chat and no set-up."""

        def work(tx: Transaction) -> Record:
            wall = self._context.system_clock.wall(tx)
            return player_data.for_operator(tx, find_player(tx, player), wall)

        return await self._context.database.slow_read(work)

    @query
    @for_moderators
    async def reports(self, closed_too: bool = False) -> list[Record]:
        """Return the open reports, or with `closed_too` the latest of all. The oldest is first."""
        rows = await self._context.database.slow_read(
            lambda tx: queries.latest(tx, MAX_LISTED_REPORTS, closed_too=closed_too)
        )
        return [report_record(row) for row in rows]

    @for_moderators
    async def close_reports(self, numbers: list[str]) -> list[Record]:
        """Close all of them and return them, or none if one is unknown."""

        def work(tx: Transaction) -> list[Record]:
            tx.lock(LOBBY_LOCK)
            wall = self._context.system_clock.wall(tx)
            found = [find_report(tx, typed) for typed in numbers]
            for row in found:
                queries.close(tx, row.number, wall)
            return [report_record(row._replace(closed_at=row.closed_at or wall)) for row in found]

        return await self._context.database.write(work)

    @for_moderators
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
        """Erase a player, with the reports of them and any ban on their account."""
        row = await self._context.database.read(lambda tx: find_player(tx, player))
        await self._context.database.write(lambda tx: sanctions.release_name(tx, row.id))
        await erase_player(self._context, row.id, "The operator has erased your account.")

        def clear(tx: Transaction) -> None:
            tx.run("DELETE FROM reports WHERE reported_id = ?", row.id)
            bans.remove(tx, bans.ACCOUNT, str(row.id))

        await self._context.database.write(clear)
        return {"name": row.name}


def checked_message(typed: str) -> str:
    text = sanitize(typed)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal(RefusalCode.LIMIT, f"A message has at most {MAX_MESSAGE_LENGTH} characters.")
    return text
