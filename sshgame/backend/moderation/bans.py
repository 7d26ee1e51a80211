"""Kicks, and bans by account, by key or by network: who is kept out, and what they are told."""

from datetime import UTC

from sshgame.addresses import covered_by
from sshgame.backend.accounts.hooks import ENTERING, PLAYER_BANNED, PLAYER_SHUT_OUT
from sshgame.backend.accounts.player import Player
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.visitor import LOGIN_PREFIX, Visitor
from sshgame.backend.core.context import LOBBY_LOCK, Context, TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import TICK
from sshgame.backend.core.records import Record
from sshgame.backend.moderation.targets import ModerationTarget, connected, find_target
from sshgame.backend.visibility import bans, sanctions
from sshgame.backend.visibility.rule import read_viewer
from sshgame.dates import date_and_time, timestamp
from sshgame.store import Transaction
from sshgame.text import sanitize


@ENTERING.subscribe
def check_not_banned(tx: Transaction, visitor: Visitor, player_id: int, wall: float) -> None:
    """Raise Refusal if a ban covers the visitor's key or address, or this player."""
    fingerprint = visitor.key.fingerprint if visitor.key else ""
    for ban in bans.relevant(tx, fingerprint, player_id, wall):
        if ban.kind != bans.NETWORK or covered_by(visitor.address, ban.subject):
            raise Refusal(RefusalCode.FORBIDDEN, describe_ban(tx, ban, player_id))


def describe_ban(tx: Transaction, ban: bans.BanRow, player_id: int) -> str:
    """Return the sentence that the banned player sees."""
    text = "You are banned from this server"
    if ban.expires_at:
        player = players.by_id(tx, player_id)
        zone = Player.of(player).zone if player else UTC
        text += f" until {date_and_time(ban.expires_at, zone)}"
    return f"{text}: {ban.reason}" if ban.reason else f"{text}."


def add_ban(
    tx: Transaction,
    txc: TransactionContext,
    target: ModerationTarget,
    reason: str,
    expires_at: float | None,
) -> tuple[bans.BanRow, int]:
    """Return the ban, and how many sessions it ended. The caller holds LOBBY_LOCK."""
    login = target.label if target.label.startswith(LOGIN_PREFIX) else None
    ban = bans.BanRow(target.kind, target.subject, reason, expires_at, login)
    bans.add(tx, ban)
    for player_id in _players_covered(tx, target):
        for withdraw in PLAYER_SHUT_OUT:
            withdraw(tx, player_id)
        if not read_viewer(tx, None).sees(player_id):
            wall, exempt = txc.system_clock.wall(tx), txc.settings.limits.exempt_addresses
            sanctions.mute_addresses(tx, player_id, wall, expires_at, exempt)
            for subscriber in PLAYER_BANNED:
                subscriber(tx, txc, player_id)
    return ban, dismiss_sessions(tx, target, ban)


def dismiss_sessions(tx: Transaction, target: ModerationTarget, why: str | bans.BanRow) -> int:
    """End every session that the target covers, on any server, and return how many there were."""
    covered = [each.session for each in connected(tx) if target.covers(each.session)]
    for session in covered:
        farewell = why if isinstance(why, str) else describe_ban(tx, why, session.player_id)
        sessions.dismiss(tx, session, farewell)
    return len(covered)


def _players_covered(tx: Transaction, target: ModerationTarget) -> set[int]:
    """Those whom the ban keeps from the matches that their seeks would begin."""
    if target.kind == bans.ACCOUNT:
        return {int(target.subject)}
    if target.kind == bans.KEY:
        owner = players.by_key(tx, target.subject)
        return {owner.id} if owner else set()
    absent_seekers = tx.rows(
        "SELECT id, address FROM players WHERE address IS NOT NULL"
        " AND id IN (SELECT player_id FROM seeks WHERE lasting = 1)"
    )
    addresses = [(player_id, address) for player_id, address in absent_seekers]
    addresses += [(each.session.player_id, each.session.address) for each in connected(tx)]
    return {player_id for player_id, address in addresses if covered_by(address, target.subject)}


def ban_record(tx: Transaction, ban: bans.BanRow) -> Record:
    player = players.by_id(tx, int(ban.subject)) if ban.kind == bans.ACCOUNT else None
    return {
        "kind": ban.kind,
        "target": player.name if player else ban.login or ban.subject,
        "until": timestamp(ban.expires_at),
        "reason": ban.reason,
    }


def remove_ban(tx: Transaction, typed: str, wall: float) -> ModerationTarget:
    """Return whose ban was lifted. Raises Refusal if they had none."""
    # An erased account, or a login that has left the machine, is known only from its ban.
    text = sanitize(typed)
    listed = [ban for ban in bans.in_force(tx, wall) if text in (ban.subject, ban.login)]
    targets = [ModerationTarget(ban.kind, ban.subject, text) for ban in listed]
    for target in targets or [find_target(tx, typed)]:
        if not bans.remove(tx, target.kind, target.subject):
            raise Refusal(
                RefusalCode.NOT_FOUND, f"{target.label} has no ban. See: sshgame admin bans"
            )
        if target.kind != bans.NETWORK:
            for player_id in _players_covered(tx, target):
                if not sanctions.is_muted(tx, player_id):
                    sanctions.unmute_addresses(tx, player_id)
    return target


@TICK.subscribe
async def _lift_expired(context: Context) -> None:
    wall = context.system_clock.wall
    due = "SELECT 1 FROM bans WHERE expires_at <= ? UNION SELECT 1 FROM mutes WHERE expires_at <= ?"

    def lift(tx: Transaction) -> None:
        tx.lock(LOBBY_LOCK)
        bans.remove_expired(tx, wall(tx))
        sanctions.lift_expired_mutes(tx, wall(tx))

    if await context.database.read(lambda tx: tx.row(due, *[wall(tx)] * 2)):
        await context.database.write(lift)
