"""A player's name, keys, preferences and blocks."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec

from sshgame.backend import codes, manners, names, presence
from sshgame.backend.player import Preferences
from sshgame.backend.refusal import Refusal, RefusalCode
from sshgame.backend.snapshot import Snapshot
from sshgame.backend.starting import LOBBY_LOCK, Moment
from sshgame.backend.wording import KEY_BENEFITS
from sshgame.store import Transaction
from sshgame.store.pubsub import LOBBY
from sshgame.store.queries import match_lists, matches, players, ratings, sessions

if TYPE_CHECKING:
    from sshgame.backend.backend import Backend
    from sshgame.backend.session import Session

LINK_CODE_MINUTES = 10
MOST_KEYS = 20


@dataclass(frozen=True, slots=True)
class AccountKey:
    fingerprint: str
    algorithm: str
    added_at: float
    in_use: bool
    """This connection logged in with it."""


def rename(tx: Transaction, player_id: int, typed: str) -> str:
    tx.lock(LOBBY_LOCK)
    name = names.check_name(typed)
    holder = players.by_name_key(tx, names.name_key(name))
    if holder and holder.id != player_id:
        raise Refusal(
            RefusalCode.FORBIDDEN, f"That name is taken, or looks too much like {holder.name}."
        )
    players.update(tx, player_id, name=name, name_key=names.name_key(name))
    for listed in match_lists.unfinished_of(tx, player_id):
        matches.touch(tx, listed.header.id)
    tx.publish(LOBBY)
    return name


async def erase(backend: "Backend", player_id: int, farewell: str) -> None:
    """Give up the player's unfinished matches, then erase all that is known of them."""

    def give_up(snapshot: Snapshot, now: float) -> Snapshot:
        seat = next((row.seat for row in snapshot.seats if row.player_id == player_id), None)
        if seat is None or snapshot.match.outcome:
            return snapshot
        return (manners.resign if snapshot.match.under_way else manners.abort)(snapshot, seat, now)

    def erase_if_idle(tx: Transaction) -> list[str]:
        tx.lock(LOBBY_LOCK)
        unfinished = [listed.header.id for listed in match_lists.unfinished_of(tx, player_id)]
        if not unfinished:
            presence.erase(tx, player_id, farewell)
        return unfinished

    while unfinished := await backend.write(erase_if_idle):
        for match_id in unfinished:
            async with backend.matches.open(match_id) as live:
                await live.change(give_up)


class Account:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._backend = session.backend
        self._id = session.player.id

    def _require_account(self) -> None:
        if self._session.player.guest:
            raise Refusal(RefusalCode.FORBIDDEN, f"You are a guest. {KEY_BENEFITS}")

    async def rename(self, name: str) -> None:
        self._require_account()
        await self._session.transact(lambda tx, _: rename(tx, self._id, name))

    async def set_preferences(self, preferences: Preferences) -> None:
        text = msgspec.json.encode(preferences).decode()
        # What cannot be read back must never be stored.
        try:
            msgspec.json.decode(text, type=Preferences)
        except msgspec.ValidationError as error:
            raise Refusal(RefusalCode.MALFORMED, f"That is not a preference: {error}.") from None
        await self._session.transact(lambda tx, _: players.update(tx, self._id, preferences=text))

    async def keys(self) -> list[AccountKey]:
        rows = await self._backend.read(lambda tx: players.keys_of(tx, self._id))
        own = self._session.row.fingerprint
        return [
            AccountKey(r.fingerprint, r.algorithm, r.added_at, r.fingerprint == own) for r in rows
        ]

    async def remove_key(self, fingerprint: str) -> None:
        """Connections that logged in with it are ended, this one included."""

        def work(tx: Transaction, _moment: Moment) -> None:
            held = [key.fingerprint for key in players.keys_of(tx, self._id)]
            if fingerprint not in held:
                raise Refusal(RefusalCode.NOT_FOUND, "Your account has no such key.")
            if len(held) == 1:
                raise Refusal(
                    RefusalCode.ILLEGAL, "That is your only key. Delete the account instead."
                )
            players.remove_key(tx, fingerprint)
            for session in sessions.of_player(tx, self._id):
                if session.fingerprint == fingerprint:
                    sessions.dismiss(tx, session, "This key was removed from your account.")

        await self._session.transact(work)

    async def new_link_code(self) -> str:
        """A code for `link`, good once and for LINK_MINUTES."""
        self._require_account()
        code = codes.new_code(codes.LINK)

        def work(tx: Transaction, moment: Moment) -> None:
            expires = moment.system_clock.wall(tx) + LINK_CODE_MINUTES * 60
            players.update(tx, self._id, code_hash=codes.hash_code(code), code_expires_at=expires)

        await self._session.transact(work)
        return codes.show_code(code)

    async def link(self, code: str) -> None:
        """Move this connection's key to the account that made the code, and become that player.

        If the key was its account's last, that account's matches, record and blocks go with it.
        """
        self._require_account()
        with self._backend.guessing(self._session.visitor.address):
            await self._session.transact(lambda tx, moment: self._link(tx, moment, code))

    def _link(self, tx: Transaction, moment: Moment, code: str) -> None:
        wall, own = moment.system_clock.wall(tx), self._session.row
        heir = players.by_code(tx, codes.hash_code(code))
        if heir is None or (heir.code_expires_at or 0) < wall:
            raise Refusal(RefusalCode.NOT_FOUND, "That link code is unknown, used or too old.")
        if heir.id == self._id:
            raise Refusal(RefusalCode.ILLEGAL, "Type the code while connected with your other key.")
        if match_lists.count_unfinished_of(tx, self._id):
            raise Refusal(RefusalCode.ILLEGAL, "Finish this key's matches before you link it.")
        if len(players.keys_of(tx, heir.id)) >= MOST_KEYS:
            raise Refusal(RefusalCode.LIMIT, f"An account may have {MOST_KEYS} keys.")
        presence.refuse_banned(tx, self._session.visitor, heir.id, wall)
        keys = players.keys_of(tx, self._id)
        key = next(key for key in keys if key.fingerprint == own.fingerprint)
        players.remove_key(tx, key.fingerprint)
        players.add_key(tx, key._replace(player_id=heir.id, added_at=wall))
        silenced = int(heir.silenced or self._session.player.silenced)
        players.update(tx, heir.id, code_hash=None, code_expires_at=None, silenced=silenced)
        presence.release(tx, own.id, moment.play_time)
        sessions.reassign(tx, own.id, heir.id)
        farewell = f"This key now belongs to {heir.name}. Connect again."
        for session in sessions.of_player(tx, self._id):
            if session.fingerprint == key.fingerprint:
                sessions.dismiss(tx, session, farewell)
        if len(keys) == 1:
            matches.inherit_seats(tx, heir.id, self._id)
            players.inherit_blocks(tx, heir.id, self._id)
            for record in ratings.records_of(tx, self._id):
                ratings.add_to_record(tx, record._replace(player_id=heir.id))
            presence.erase(tx, self._id, farewell)

    async def resume_as_guest(self, code: str) -> None:
        """Become the guest who was given this code. Then resume `session.live_match`, if any."""
        session = self._session

        def work(tx: Transaction, moment: Moment) -> None:
            guest = presence.guest_with_code(tx, code)
            presence.refuse_banned(tx, session.visitor, guest.id, moment.system_clock.wall(tx))
            if guest.id != self._id:
                presence.release(tx, session.id, moment.play_time)
                sessions.reassign(tx, session.id, guest.id)
                players.remove_if_unused_guest(tx, self._id)

        with self._backend.guessing(session.visitor.address):
            await session.transact(work)
        session.resume_code = codes.show_code(codes.read_code(code))

    async def delete(self) -> None:
        """Resign what is unfinished and erase the player. The session ends."""
        await erase(self._backend, self._id, "Your account is deleted.")
        await self._session.refresh()

    async def blocked(self) -> dict[int, str]:
        """The names of the players whom this one blocks, by id."""
        return await self._backend.read(lambda tx: players.blocked_by(tx, self._id))

    async def unblock(self, player_id: int) -> None:
        await self._session.transact(
            lambda tx, _: players.set_blocked(tx, self._id, player_id, False)
        )
