"""What the operator can do. It all goes through the store, so it reaches every server.

Results are plain data, which `sshgame admin --json` prints as it is.
"""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from sshgame.backend import account, presence
from sshgame.backend.backend import Backend
from sshgame.backend.listings import MatchSummary
from sshgame.backend.refusal import Refusal, RefusalCode
from sshgame.backend.starting import LOBBY_LOCK
from sshgame.backend.targets import Target, find_player, find_target
from sshgame.store import Transaction
from sshgame.store.queries import bans, match_lists, operator, players, service, sessions
from sshgame.text import sanitize

LONGEST_MESSAGE = 200
MOST_MATCHES = 10_000

Record = dict[str, Any]


class Operator:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    async def who(self) -> list[Record]:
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
                    "since": _timestamp(each.session.began_at),
                    "matches": sorted(playing[each.session.id]),
                    "server": each.site,
                }
                for each in operator.connected(tx)
            ]

        return await self._backend.read(work)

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
                    "since": _timestamp(match.began_at),
                }
                for match in map(MatchSummary.of, match_lists.unfinished(tx, MOST_MATCHES))
            ]

        return await self._backend.read(work)

    async def say(self, text: str) -> Record:
        if not (message := _message(text)):
            raise Refusal(RefusalCode.MALFORMED, "There is nothing to say in that.")

        def work(tx: Transaction) -> Record:
            service.post_notice(tx, message)
            return {"text": message, "sessions": sessions.count(tx)}

        return await self._backend.write(work)

    async def kick(self, target: str, reason: str = "") -> Record:
        reason = _message(reason)
        farewell = "The operator disconnected you" + (f": {reason}" if reason else ".")

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            found = find_target(tx, target)
            if not (ended := _dismiss(tx, found, farewell)):
                raise Refusal(RefusalCode.NOT_FOUND, f"{found.label} is not connected.")
            return {"target": found.label, "sessions": ended}

        return await self._backend.write(work)

    async def ban(self, target: str, seconds: float | None = None, reason: str = "") -> Record:
        reason = _message(reason)

        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            found = find_target(tx, target)
            expires = None if seconds is None else self._backend.system_clock.wall(tx) + seconds
            ban = bans.BanRow(found.kind, found.subject, reason, expires)
            operator.add_ban(tx, ban)
            return _ban(tx, ban) | {"sessions": _dismiss(tx, found, presence.describe_ban(ban))}

        return await self._backend.write(work)

    async def unban(self, target: str) -> Record:
        def work(tx: Transaction) -> Record:
            # A banned player who has since been erased is known only by the id in the ban.
            if operator.remove_ban(tx, bans.ACCOUNT, sanitize(target)):
                return {"kind": bans.ACCOUNT, "target": sanitize(target)}
            found = find_target(tx, target)
            if not operator.remove_ban(tx, found.kind, found.subject):
                raise Refusal(
                    RefusalCode.NOT_FOUND, f"{found.label} has no ban. See: sshgame admin bans"
                )
            return {"kind": found.kind, "target": found.label}

        return await self._backend.write(work)

    async def bans(self) -> list[Record]:
        def work(tx: Transaction) -> list[Record]:
            now = self._backend.system_clock.wall(tx)
            return [_ban(tx, ban) for ban in operator.bans_in_force(tx, now)]

        return await self._backend.read(work)

    async def rename(self, player: str, name: str) -> Record:
        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            if row.guest:
                raise Refusal(
                    RefusalCode.ILLEGAL, f"{row.name} is a guest. Only accounts have names."
                )
            return {"was": row.name, "name": account.rename(tx, row.id, name)}

        return await self._backend.write(work)

    async def mute(self, player: str, muted: bool = True) -> Record:
        def work(tx: Transaction) -> Record:
            tx.lock(LOBBY_LOCK)
            row = find_player(tx, player)
            players.update(tx, row.id, silenced=int(muted))
            return {"name": row.name, "muted": muted}

        return await self._backend.write(work)

    async def forget(self, player: str) -> Record:
        row = await self._backend.read(lambda tx: find_player(tx, player))
        await account.erase(self._backend, row.id, "The operator has erased your account.")
        await self._backend.write(lambda tx: operator.remove_ban(tx, bans.ACCOUNT, str(row.id)))
        return {"name": row.name}

    async def drain(self, draining: bool = True, everywhere: bool = False) -> Record:
        """It lasts as long as the servers do, so the restart that it prepares for ends it."""
        site = None if everywhere else self._backend.site
        await self._backend.write(lambda tx: operator.set_draining(tx, site, draining))
        return await self.drain_status(everywhere)

    async def drain_status(self, everywhere: bool = False) -> Record:
        backend = self._backend

        def work(tx: Transaction) -> Record:
            live = operator.count_live_matches_at(tx, None if everywhere else backend.site)
            return {"draining": service.is_draining(tx, backend.server_id), "live_matches": live}

        return await backend.read(work)


def _message(typed: str) -> str:
    text = sanitize(typed)
    if len(text) > LONGEST_MESSAGE:
        raise Refusal(RefusalCode.LIMIT, f"A message has at most {LONGEST_MESSAGE} characters.")
    return text


def _timestamp(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _dismiss(tx: Transaction, target: Target, farewell: str) -> int:
    covered = [each.session for each in operator.connected(tx) if target.covers(each.session)]
    for session in covered:
        sessions.dismiss(tx, session, farewell)
    return len(covered)


def _ban(tx: Transaction, ban: bans.BanRow) -> Record:
    player = players.by_id(tx, int(ban.subject)) if ban.kind == bans.ACCOUNT else None
    return {
        "kind": ban.kind,
        "target": player.name if player else ban.subject,
        "until": None if ban.expires_at is None else _timestamp(ban.expires_at),
        "reason": ban.reason,
    }
