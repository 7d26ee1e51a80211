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
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.records import Record, command, reads, writes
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


@reads("who", moderators=True)
def _who(tx: Transaction, context: Context) -> list[Record]:
    """Return every session, on every server."""
    playing = defaultdict(list)
    for session_id, match_id in tx.rows(
        "SELECT session_id, match_id FROM seats WHERE session_id IS NOT NULL AND ended_at IS NULL"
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


@reads("players", moderators=True)
def _players(tx: Transaction, context: Context) -> list[Record]:
    """Return every account, by name."""
    anyone, here = read_viewer(tx, None), {each.session.player_id for each in connected(tx)}
    keys = defaultdict(list)
    for player_id, *key in tx.rows("SELECT player_id, fingerprint, algorithm FROM player_keys"):
        keys[player_id].append(key[1] if key[1].startswith(LOGIN_PREFIX) else key[0])
    accounts = tx.select(PlayerRow, "SELECT * FROM players WHERE guest = 0")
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


@writes("kick", moderators=True)
def _kick(tx: Transaction, txc: TransactionContext, target: str, reason: str = "") -> Record:
    """End the target's sessions, and return how many. Refused if it has none."""
    reason = checked_message(reason)
    found = find_target(tx, target)
    farewell = "The operator disconnected you" + (f": {reason}" if reason else ".")
    if not (ended := dismiss_sessions(tx, found, farewell)):
        raise Refusal(RefusalCode.NOT_FOUND, f"{found.label} is not connected.")
    return {"target": found.label, "sessions": ended}


@writes("ban", moderators=True)
def _ban(
    tx: Transaction,
    txc: TransactionContext,
    target: str,
    seconds: float | None = None,
    reason: str = "",
) -> Record:
    """Return the ban, and how many sessions it ended. With no `seconds` it never expires."""
    reason = checked_message(reason)
    found = find_target(tx, target)
    expires_at = None if seconds is None else txc.system_clock.wall(tx) + seconds
    ban, ended = add_ban(tx, txc, found, reason, expires_at)
    return ban_record(tx, ban) | {"sessions": ended}


@writes("unban", moderators=True)
def _unban(tx: Transaction, txc: TransactionContext, target: str) -> Record:
    """Return whose ban was lifted. Refused if they had none."""
    found = remove_ban(tx, target, txc.system_clock.wall(tx))
    return {"kind": found.kind, "target": found.label}


@reads("bans", moderators=True)
def _bans(tx: Transaction, context: Context) -> list[Record]:
    """Return the bans in force."""
    now = context.system_clock.wall(tx)
    return [ban_record(tx, ban) for ban in bans.in_force(tx, now)]


@writes("rename", moderators=True)
def _rename(tx: Transaction, txc: TransactionContext, player: str, name: str) -> Record:
    """Return the old name and the new, which is held until released. Refused for a guest."""
    row = find_player(tx, player)
    if row.guest:
        raise Refusal(RefusalCode.ILLEGAL, f"{row.name} is a guest. Only accounts have names.")
    given = rename_player(tx, row.id, name)
    sanctions.hold_name(tx, row.id, given)
    return {"was": row.name, "name": given}


@writes("release_name", moderators=True)
def _release_name(tx: Transaction, txc: TransactionContext, player: str) -> Record:
    """Let a player who was renamed choose their own name again."""
    row = find_player(tx, player)
    if not sanctions.release_name(tx, row.id):
        raise Refusal(RefusalCode.ILLEGAL, f"{row.name} may choose their name already.")
    return {"name": row.name}


@writes("mute", moderators=True)
def _mute(
    tx: Transaction,
    txc: TransactionContext,
    player: str,
    muted: bool = True,
    seconds: float | None = None,
) -> Record:
    """Turn a player's chat off or on. With no `seconds` a mute never expires."""
    if not muted and sanctions.unmute_without_player(tx, typed := sanitize(player)):
        return {"name": typed, "muted": False, "until": None}
    row, wall = find_player(tx, player), txc.system_clock.wall(tx)
    until = wall + seconds if muted and seconds is not None else None
    if muted:
        sanctions.mute(tx, row.id, until)
        exempt = txc.settings.limits.exempt_addresses
        sanctions.mute_addresses(tx, row.id, wall, until, exempt)
    else:
        sanctions.unmute(tx, row.id)
    return {"name": row.name, "muted": muted, "until": timestamp(until)}


@reads("mutes", moderators=True)
def _mutes(tx: Transaction, context: Context) -> list[Record]:
    """Return the muted players and addresses, and the keys and logins of deleted accounts."""

    def record(mute: sanctions.Mute) -> Record:
        row = None if mute.label else players.by_id(tx, int(mute.subject))
        return {
            "name": row.name if row else mute.label,
            "id": mute.subject if row else None,
            "seen": timestamp(row.seen_at if row else None),
            "until": timestamp(mute.expires_at),
        }

    return sorted(map(record, sanctions.mutes(tx)), key=lambda each: each["name"])


@reads("player", moderators=True)
def _player(tx: Transaction, context: Context, player: str) -> Record:
    """Return what is known of a player, connected or not. It holds no chat and no set-up."""
    wall = context.system_clock.wall(tx)
    return player_data.for_operator(tx, find_player(tx, player), wall)


@reads("reports", moderators=True)
def _reports(tx: Transaction, context: Context, closed_too: bool = False) -> list[Record]:
    """Return the open reports, or with `closed_too` the latest of all. The oldest is first."""
    rows = queries.latest(tx, MAX_LISTED_REPORTS, closed_too=closed_too)
    return [report_record(row) for row in rows]


@writes("close_reports", moderators=True)
def _close_reports(tx: Transaction, txc: TransactionContext, numbers: list[str]) -> list[Record]:
    """Close all of them and return them, or none if one is unknown."""
    wall = txc.system_clock.wall(tx)
    found = [find_report(tx, typed) for typed in numbers]
    for row in found:
        queries.close(tx, row.number, wall)
    return [report_record(row._replace(closed_at=row.closed_at or wall)) for row in found]


@reads("chat", moderators=True, logged=True)
def _chat(tx: Transaction, context: Context, report: str) -> Record:
    """Return a report with its match's chat. Refused for a match that nobody has reported."""
    return chat_record(tx, find_report(tx, report))


@writes("recover")
def _recover(tx: Transaction, txc: TransactionContext, player: str) -> Record:
    """Return a code that adds one key to the account. Refused for a guest."""
    code = new_code(LINK_CODE_LENGTH)
    row = find_player(tx, player)
    expires_at = save_recovery_code(tx, row, code, txc.system_clock.wall(tx))
    return {"name": row.name, "code": format_code(code), "until": timestamp(expires_at)}


@writes("revoke")
def _revoke(tx: Transaction, txc: TransactionContext, key: str, player: str = "") -> Record:
    """Remove a key, and return how many are left. Refused if it is not this `player`'s."""
    owner, fingerprint = find_key(tx, key)
    if player and find_player(tx, player).id != owner.id:
        raise Refusal(RefusalCode.ILLEGAL, f"That key belongs to {owner.name}.")
    keys_left = revoke_key(tx, owner.id, fingerprint)
    return {"name": owner.name, "key": fingerprint, "keys_left": keys_left}


@command("forget")
async def _forget(context: Context, player: str) -> Record:
    """Erase a player, with the reports of them and any ban on their account."""
    row = await context.database.read(lambda tx: find_player(tx, player))
    await context.database.write(lambda tx: sanctions.release_name(tx, row.id))
    await erase_player(context, row.id, "The operator has erased your account.")

    def clear(tx: Transaction) -> None:
        tx.run("DELETE FROM reports WHERE reported_id = ?", row.id)
        bans.remove(tx, bans.ACCOUNT, str(row.id))

    await context.database.write(clear)
    return {"name": row.name}


def checked_message(typed: str) -> str:
    text = sanitize(typed)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal(RefusalCode.LIMIT, f"A message has at most {MAX_MESSAGE_LENGTH} characters.")
    return text
