"""Who is here, finding and following players, and being invisible."""

from msgspec import Struct

from sshgame.api.client import ApiClient, Request
from sshgame.api.protocol import Message, Score
from sshgame.backend.people.people import People
from sshgame.backend.people.roster import Activity, Person


class Present(Struct, frozen=True):
    name: str
    status: Activity
    bot: bool
    match: str | None


class WhoMessage(Message, frozen=True):
    players: list[Present]


class Acquaintance(Present, frozen=True):
    followed: bool
    score: Score | None


class FoundMessage(Message, frozen=True):
    players: list[Acquaintance]


class FollowedMessage(Message, frozen=True):
    name: str
    followed: bool


class VisibilityMessage(Message, frozen=True):
    invisible: bool


class Who(Request, frozen=True):
    async def answer(self, client: ApiClient) -> Message:
        return WhoMessage([*map(_present, await client.session.use(People).everyone_here())])


class Find(Request, frozen=True):
    name: str | None = None

    async def answer(self, client: ApiClient) -> Message:
        return FoundMessage([*map(_found, await client.session.use(People).find(self.name or ""))])


class Follow(Request, frozen=True):
    name: str

    async def answer(self, client: ApiClient) -> Message:
        return FollowedMessage(await client.session.use(People).follow(self.name, True), True)


class Unfollow(Request, frozen=True):
    name: str

    async def answer(self, client: ApiClient) -> Message:
        return FollowedMessage(await client.session.use(People).follow(self.name, False), False)


class Visibility(Request, frozen=True):
    invisible: bool

    async def answer(self, client: ApiClient) -> Message:
        await client.session.use(People).set_invisible(self.invisible)
        return VisibilityMessage(self.invisible)


def _present(person: Person) -> Present:
    return Present(person.name, person.status, person.bot, person.match_id)


def _found(person: Person) -> Acquaintance:
    score = Score(*person.score) if person.score else None
    return Acquaintance(
        person.name, person.status, person.bot, person.match_id, person.followed, score
    )
