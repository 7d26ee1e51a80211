"""What a session can see of other players, and do about them, outside a match."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import Protocol

import msgspec

from sshgame.backend.accounts.caller import Caller
from sshgame.backend.accounts.names import (
    MAX_NAME_LENGTH,
    folded,
    is_guest_name,
    name_key,
    starts_with,
)
from sshgame.backend.accounts.player import KEY_BENEFITS, encode_preferences
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.sessions import bots_among
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import REPEATS
from sshgame.backend.people import contacts
from sshgame.backend.people.lookup import Reading, bare_name, player_named, readings
from sshgame.backend.people.roster import Activity, Person, Roster
from sshgame.backend.rating.records import WinLossRecord
from sshgame.backend.talk.talk import Talk
from sshgame.backend.visibility import blocks
from sshgame.backend.visibility.blocks import block_player
from sshgame.backend.visibility.rule import read_viewer
from sshgame.store import Transaction

MAX_FOLLOWED = 100
MAX_BLOCKED = 1000
MAX_FOUND = 200
ACCOUNTS_SEARCHED = 60


class Acquaintance(Caller, Protocol):
    @property
    def contacts(self) -> tuple[int, ...]:
        """Those whom the player follows, then their recent opponents."""


class People:
    """Nobody is shown here whom the caller's `viewer` does not see."""

    def __init__(self, caller: Acquaintance) -> None:
        self._context = caller.context
        self._caller = caller
        self._roster = caller.context.shared(Roster)
        self._talk = Talk(caller)

    @property
    def count(self) -> int:
        """How many `here` yields."""
        here = self._roster.here
        return len(here) - sum(each in here for each in self._caller.viewer.hidden)

    def here(self) -> Iterator[Person]:
        """Yield who is here as last read, contacts first, and this player among them."""
        known = {person.player_id: person for person in self.contacts_here()}
        others = (each for each in self._roster.here.values() if each.player_id not in known)
        return chain(known.values(), self._seen(others))

    def contacts_here(self) -> Iterator[Person]:
        here = self._roster.here
        return self._seen(here[each] for each in self._caller.contacts if each in here)

    def people_here(self) -> Iterator[Person]:
        return self._seen(takewhile(lambda each: not each.bot, self._roster.here.values()))

    def bots_here(self) -> Iterator[Person]:
        """Yield those that have an account to be challenged by."""
        return self._seen(bot for bot in self._roster.bots if not bot.guest)

    def _seen(self, persons: Iterable[Person]) -> Iterator[Person]:
        viewer = self._caller.viewer
        return (person.seen_by(viewer) for person in persons if viewer.sees(person.player_id))

    def complete(self, typed: str) -> str:
        """Return the rest of a name that starts so: of someone who is here, or has talked."""
        own_name = self._caller.player.name
        here = (person.name for person in islice(self.here(), MAX_FOUND))
        spoke = (line.name for line in reversed(self._talk.lines) if line.name)
        if not 0 < len(typed) < MAX_NAME_LENGTH:
            return ""
        wanted, names = folded(typed), (name for name in chain(here, spoke) if name != own_name)
        return next((name for name in names if folded(name[: len(typed)]) == wanted), "")[
            len(typed) :
        ]

    async def readings(self, line: str) -> list[Reading]:
        """Return the ways in which a line may begin with a name. Raises Refusal."""
        return await self._caller.work.look_up(lambda tx: readings(tx, line))

    async def everyone_here(self) -> list[Person]:
        """As `here`, read afresh. Raises Refusal if the store is unavailable."""
        await self._roster.refresh()
        return list(self.here())

    async def find(self, start: str = "", limit: int = MAX_FOUND) -> list[Person]:
        """Return other players whose names start so, each with this player's score against them.

        Contacts come first, here or not, then who is here, then, with a `start`, whoever else has
        talked or has an account. Raises Refusal.
        """
        await self._roster.refresh()
        caller, here = self._caller, self._roster.here
        own_id, start = caller.player.id, bare_name(start)[:100]
        lines = await self._talk.read() if start else []
        speakers = {line.player_ids[0]: line.name or "" for line in lines if line.is_chat}

        def read(tx: Transaction) -> list[Person]:
            followed = contacts.followed_by(tx, own_id)
            known = followed | contacts.recent_opponents(tx, own_id)
            names = {each: known[each] for each in sorted(known, key=lambda each: each not in here)}
            names |= {each: person.name for each, person in here.items() if each not in names}
            if start:
                names = {**names, **speakers} | _accounts_from(tx, name_key(start))
            wanted = (
                here.get(each) or Person(each, name, guest=is_guest_name(name))
                for each, name in names.items()
                if each != own_id and (not start or starts_with(name, start))
            )
            return _as_known_to(tx, own_id, list(islice(self._seen(wanted), min(limit, MAX_FOUND))))

        return await caller.work.look_up(read)

    async def look_again(self, person: Person) -> Person:
        """Return them as they are now, with the score. Raises Refusal if they have been erased."""
        await self._roster.refresh()
        own_id, present = self._caller.player.id, self._roster.here.get(person.player_id)

        def read(tx: Transaction) -> Person:
            if (row := players.by_id(tx, person.player_id)) is None:
                raise Refusal(RefusalCode.NOT_FOUND, f"{person.name} has gone.")
            absent = Person(row.id, row.name, guest=bool(row.guest))
            return _as_known_to(tx, own_id, [(present or absent).seen_by(self._caller.viewer)])[0]

        return await self._caller.work.look_up(read)

    async def follow(self, name: str, followed: bool = True) -> str:
        """Return their name. Raises Refusal for a guest on either side, or past MAX_FOLLOWED."""
        own = self._caller.player
        if own.guest:
            raise Refusal(RefusalCode.FORBIDDEN, f"A guest follows nobody. {KEY_BENEFITS}")

        def work(tx: Transaction, _txc: TransactionContext) -> str:
            other = player_named(tx, name)
            if followed:
                _check_may_follow(tx, own.id, other)
            contacts.set_followed(tx, own.id, other.id, followed)
            return other.name

        return await self._caller.transact(work)

    async def block(self, name: str) -> str:
        """Return their name. `People.unblock` undoes it. Raises Refusal."""
        own_id = self._caller.player.id

        def work(tx: Transaction, _txc: TransactionContext) -> str:
            other = player_named(tx, name)
            if other.id == own_id:
                raise Refusal(RefusalCode.ILLEGAL, "You cannot block yourself.")
            if len(blocks.blocked_by(tx, own_id)) >= MAX_BLOCKED:
                raise Refusal(RefusalCode.LIMIT, f"A player may block {MAX_BLOCKED} others.")
            block_player(tx, own_id, other.id)
            return other.name

        with self._context.quotas.spend(REPEATS, self._caller.work.owner, "block by name"):
            return await self._caller.transact(work)

    async def blocked(self) -> dict[int, str]:
        """Return the names of the players whom this one blocks, by id."""
        return await self._caller.work.look_up(
            lambda tx: blocks.blocked_by(tx, self._caller.player.id)
        )

    async def unblock(self, player_id: int) -> None:
        """It is no error if they were not blocked."""
        await self._caller.transact(
            lambda tx, _: blocks.set_blocked(tx, self._caller.player.id, player_id, False)
        )

    async def unblock_by_name(self, typed: str) -> str:
        """Return their name. Raises Refusal. Guests who share the name are all unblocked."""
        blocked = await self.blocked()
        named = [each for each, name in blocked.items() if name_key(name) == name_key(typed)]
        if not named:
            raise Refusal(RefusalCode.NOT_FOUND, "You block nobody of that name.")
        for player_id in named:
            await self.unblock(player_id)
        return blocked[named[0]]

    async def set_invisible(self, invisible: bool) -> None:
        """Raises Refusal if the store is unavailable."""
        own = self._caller.player
        text = encode_preferences(msgspec.structs.replace(own.preferences, invisible=invisible))
        await self._caller.transact(lambda tx, _: players.update(tx, own.id, preferences=text))


def _accounts_from(tx: Transaction, key: str) -> dict[int, str]:
    """Return the names of the first accounts whose keys are not before this one."""
    sql = "SELECT id, name FROM players WHERE name_key >= ? ORDER BY name_key LIMIT ?"
    return dict(tx.rows(sql, key, ACCOUNTS_SEARCHED))


def _check_may_follow(tx: Transaction, own_id: int, other: players.PlayerRow) -> None:
    if other.id == own_id:
        raise Refusal(RefusalCode.ILLEGAL, "That is your own name.")
    if other.guest:
        raise Refusal(RefusalCode.FORBIDDEN, "A guest has no account to follow.")
    if not read_viewer(tx, own_id).sees(other.id):
        raise Refusal(RefusalCode.FORBIDDEN, f"{other.name} cannot be followed.")
    followed = contacts.followed_by(tx, own_id)
    if other.id not in followed and len(followed) >= MAX_FOLLOWED:
        raise Refusal(RefusalCode.LIMIT, f"A player may follow {MAX_FOLLOWED} others.")


def _as_known_to(tx: Transaction, own_id: int, found: list[Person]) -> list[Person]:
    followed = contacts.followed_by(tx, own_id)
    rows = contacts.scores_against(tx, own_id, [person.player_id for person in found])
    scores = {each: WinLossRecord(row.wins, row.draws, row.losses) for each, row in rows.items()}
    absent_bots = bots_among(tx, (each.player_id for each in found if each.status is Activity.AWAY))
    return [
        person._replace(
            bot=person.bot or person.player_id in absent_bots,
            followed=person.player_id in followed,
            score=scores.get(person.player_id),
        )
        for person in found
    ]
