"""Bans, by account, by key or by network: who is kept out, and what they are told."""

from sshgame.addresses import in_networks
from sshgame.backend.accounts.hooks import ENTERING, PLAYER_BANNED, PLAYER_SHUT_OUT
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.visitor import Visitor
from sshgame.backend.core.context import Context, TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.hooks import TICK
from sshgame.backend.moderation.kicks import dismiss_sessions
from sshgame.backend.moderation.queries import operator
from sshgame.backend.moderation.targets import ModerationTarget, find_target
from sshgame.backend.visibility import bans
from sshgame.dates import date_and_time
from sshgame.store import Transaction
from sshgame.text import sanitize


@ENTERING.subscribe
def check_not_banned(tx: Transaction, visitor: Visitor, player_id: int, wall: float) -> None:
    """Raise Refusal if a ban covers the visitor's key or address, or this player."""
    fingerprint = visitor.key.fingerprint if visitor.key else ""
    for ban in bans.relevant(tx, fingerprint, player_id, wall):
        if ban.kind != bans.NETWORK or in_networks(visitor.address, [ban.subject]):
            raise Refusal(RefusalCode.FORBIDDEN, describe_ban(ban))


def describe_ban(ban: bans.BanRow) -> str:
    """Return the sentence that the banned player sees."""
    text = "You are banned from this server"
    if ban.expires_at:
        text += f" until {date_and_time(ban.expires_at)}"
    return f"{text}: {ban.reason}" if ban.reason else f"{text}."


def add_ban(
    tx: Transaction,
    txc: TransactionContext,
    target: ModerationTarget,
    reason: str,
    expires_at: float | None,
) -> tuple[bans.BanRow, int]:
    """Return the ban, and how many sessions it ended. The caller holds LOBBY_LOCK."""
    ban = bans.BanRow(target.kind, target.subject, reason, expires_at)
    operator.add_ban(tx, ban)
    for player_id in _players_covered(tx, target):
        for withdraw in PLAYER_SHUT_OUT:
            withdraw(tx, player_id)
    if target.kind == bans.ACCOUNT:
        for subscriber in PLAYER_BANNED:
            subscriber(tx, txc, int(target.subject))
    return ban, dismiss_sessions(tx, target, describe_ban(ban))


def _players_covered(tx: Transaction, target: ModerationTarget) -> set[int]:
    """Those whom the ban keeps from the matches that their seeks would begin."""
    if target.kind == bans.ACCOUNT:
        return {int(target.subject)}
    if target.kind == bans.KEY:
        owner = players.by_key(tx, target.subject)
        return {owner.id} if owner else set()
    addresses = operator.absent_seekers(tx)
    addresses += [(each.session.player_id, each.session.address) for each in operator.connected(tx)]
    return {player_id for player_id, address in addresses if in_networks(address, [target.subject])}


def remove_ban(tx: Transaction, typed: str) -> ModerationTarget:
    """Return whose ban was lifted. Raises Refusal if they had none."""
    # A banned player who has since been erased is known only by the id in the ban.
    player_id = sanitize(typed)
    if operator.remove_ban(tx, bans.ACCOUNT, player_id):
        return ModerationTarget(bans.ACCOUNT, player_id, player_id)
    target = find_target(tx, typed)
    if not operator.remove_ban(tx, target.kind, target.subject):
        raise Refusal(RefusalCode.NOT_FOUND, f"{target.label} has no ban. See: sshgame admin bans")
    return target


@TICK.subscribe
async def _lift_expired_bans(context: Context) -> None:
    wall = context.system_clock.wall
    due = "SELECT 1 FROM bans WHERE expires_at <= ?"
    if await context.database.read(lambda tx: tx.row(due, wall(tx))):
        await context.database.write(lambda tx: bans.remove_expired(tx, wall(tx)))
