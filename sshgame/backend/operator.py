"""What the operator can do. It all goes through the store, so it reaches every server.

Results are plain data, which `sshgame admin --json` prints as it is.
"""

import math
from collections import defaultdict

from sshgame.backend.accounts.erasure import erase_player
from sshgame.backend.accounts.queries import players, sessions
from sshgame.backend.accounts.records import player_record
from sshgame.backend.accounts.recovery import revoke_key, save_recovery_code
from sshgame.backend.accounts.rename import rename_player
from sshgame.backend.competition.lifecycle import cancel_waiting_for
from sshgame.backend.competition.operator import OperatorCompetitions
from sshgame.backend.core.codes import LINK_CODE_LENGTH, format_code, new_code
from sshgame.backend.core.context import LOBBY_LOCK
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.match.queries import match_lists
from sshgame.backend.moderation.bans import add_ban, remove_ban
from sshgame.backend.moderation.kicks import kick
from sshgame.backend.moderation.queries import bans, operator, reports
from sshgame.backend.moderation.records import (
    Record,
    ban_record,
    chat_record,
    find_report,
    report_record,
)
from sshgame.backend.moderation.targets import find_key, find_player, find_target
from sshgame.backend.services import BackendServices
from sshgame.dates import timestamp
from sshgame.store import Transaction, service
from sshgame.text import sanitize

MAX_MESSAGE_LENGTH = 200
MAX_LISTED_MATCHES = 10_000
MAX_LISTED_REPORTS = 10_000
RECENT_MATCHES = 10


class Operator(OperatorCompetitions):
    """Every method raises Refusal for a player who is not known, or if the store is unavailable."""

    def __init__(self, backend: BackendServices) -> None:
        super().__init__(backend.context)
        self._database = backend.context.database
        self._matches = backend.matches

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

        return await self._database.read(work)

    async def matches(self) -> list[Record]:
        """The unfinished ones. Neither a set-up nor a room's code is the operator's to see here."""

        def work(tx: Transaction) -> list[Record]:
            return [
                {
                    "id": match.id,
                    "game": match.config.game.name,
                    "options": dict(match.config.options),
                    "clock": str(match.config.clock),
                    "players": [player.label for player in match.players],
                    "present": [player.present for player in match.players],
                    "rated": match.rated,
                    "private": match.private,
                    "since": timestamp(match.began_at),
                }
                for match in map(MatchSummary.of, match_lists.unfinished(tx, MAX_LISTED_MATCHES))
            ]

        return await self._database.read(work)

    async def say(self, text: str) -> Record:
        """Show a message to everyone connected, and return how many they are."""
        if not (message := _message(text)):
            raise Refusal(RefusalCode.MALFORMED, "There is nothing to say in that.")

        def work(tx: Transaction) -> Record:
            service.post_notice(tx, message)
            return {"text": message, "sessions": sessions.count(tx)}

        return await self._database.write(work)

    async def kick(self, target: str, reason: str = "") -> Record:
        """End the target's sessions, and return how many. Refused if it has none."""
        reason = _message(reason)

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            found = find_target(tx, target)
            return {"target": found.label, "sessions": kick(tx, found, reason)}

        return await self._database.write(work)

    async def ban(self, target: str, seconds: float | None = None, reason: str = "") -> Record:
        """Return the ban, and how many sessions it ended. With no `seconds` it never expires."""
        reason = _message(reason)
        txc = await self._context.for_transaction()

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            found = find_target(tx, target)
            expires_at = None if seconds is None else self._context.system_clock.wall(tx) + seconds
            ban, ended = add_ban(tx, found, reason, expires_at)
            if found.kind == bans.ACCOUNT:
                cancel_waiting_for(tx, txc, int(found.subject))
            return ban_record(tx, ban) | {"sessions": ended}

        return await self._database.write(work)

    async def unban(self, target: str) -> Record:
        """Return whose ban was lifted. Refused if they had none."""
        found = await self._database.write(lambda tx: remove_ban(tx, target))
        return {"kind": found.kind, "target": found.label}

    async def bans(self) -> list[Record]:
        """Return the bans in force."""

        def work(tx: Transaction) -> list[Record]:
            now = self._context.system_clock.wall(tx)
            return [ban_record(tx, ban) for ban in operator.bans_in_force(tx, now)]

        return await self._database.read(work)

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

        return await self._database.write(work)

    async def mute(self, player: str, muted: bool = True) -> Record:
        """Turn a player's chat off or on, and return their name."""

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            players.update(tx, row.id, silenced=int(muted))
            return {"name": row.name, "muted": muted}

        return await self._database.write(work)

    async def mutes(self) -> list[Record]:
        """Return the players whose chat is turned off."""
        rows = await self._database.read(operator.silenced)
        return [
            {"name": row.name, "id": str(row.id), "seen": timestamp(row.seen_at)} for row in rows
        ]

    async def player(self, player: str) -> Record:
        """Return what is known of a player, connected or not. It holds no chat and no set-up."""

        def work(tx: Transaction) -> Record:
            row = find_player(tx, player)
            listed = match_lists.unfinished_of(tx, row.id)
            listed += match_lists.finished_of(tx, row.id, math.inf, RECENT_MATCHES)
            return player_record(tx, row, self._context.system_clock.wall(tx)) | {
                "matches": [
                    {
                        "id": match.id,
                        "game": match.config.game.name,
                        "opponent": match.opponent.name,
                        "since": timestamp(match.began_at),
                        "ended": timestamp(match.ended_at),
                    }
                    for match in (MatchSummary.of(each, row.id) for each in listed)
                ],
                "reports_against": [report_record(each) for each in reports.against(tx, row.id)],
                "reports_made": [report_record(each) for each in reports.made_by(tx, row.id)],
            }

        return await self._database.slow_read(work)

    async def reports(self, closed_too: bool = False) -> list[Record]:
        """Return the open reports, or with `closed_too` the latest of all. The oldest is first."""
        rows = await self._database.slow_read(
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

        return await self._database.write(work)

    async def chat(self, report: str) -> Record:
        """Return a report with its match's chat. Refused for a match that nobody has reported."""
        return await self._database.slow_read(lambda tx: chat_record(tx, find_report(tx, report)))

    async def recover(self, player: str) -> Record:
        """Return a code that adds one key to the account. Refused for a guest."""
        code = new_code(LINK_CODE_LENGTH)

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            expires_at = save_recovery_code(tx, row, code, self._context.system_clock.wall(tx))
            return {"name": row.name, "code": format_code(code), "until": timestamp(expires_at)}

        return await self._database.write(work)

    async def revoke(self, key: str, player: str = "") -> Record:
        """Remove a key, and return how many are left. Refused if it is not this `player`'s."""

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            owner, fingerprint = find_key(tx, key)
            if player and find_player(tx, player).id != owner.id:
                raise Refusal(RefusalCode.ILLEGAL, f"That key belongs to {owner.name}.")
            keys_left = revoke_key(tx, owner.id, fingerprint)
            return {"name": owner.name, "key": fingerprint, "keys_left": keys_left}

        return await self._database.write(work)

    async def forget(self, player: str) -> Record:
        """Erase a player and any ban on their account, and return the name that they had."""
        row = await self._database.read(lambda tx: find_player(tx, player))
        farewell = "The operator has erased your account."
        await erase_player(self._context, self._matches, row.id, farewell)
        await self._database.write(lambda tx: operator.remove_ban(tx, bans.ACCOUNT, str(row.id)))
        return {"name": row.name}

    async def drain(self, draining: bool = True, everywhere: bool = False) -> Record:
        """Stop new matches from beginning, and return `drain_status`.

        It lasts as long as the servers do, so the restart that it prepares for ends it.
        """
        site = None if everywhere else self._context.heartbeat.site
        await self._database.write(lambda tx: operator.set_draining(tx, site, draining))
        return await self.drain_status(everywhere)

    async def drain_status(self, everywhere: bool = False) -> Record:
        """Return whether this server is draining, and how many live matches remain."""
        heartbeat = self._context.heartbeat

        def work(tx: Transaction) -> Record:
            live = operator.count_live_matches_at(tx, None if everywhere else heartbeat.site)
            return {"draining": service.is_draining(tx, heartbeat.server_id), "live_matches": live}

        return await self._database.read(work)


def _message(typed: str) -> str:
    text = sanitize(typed)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal(RefusalCode.LIMIT, f"A message has at most {MAX_MESSAGE_LENGTH} characters.")
    return text
