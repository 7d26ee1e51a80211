"""Clients of the line front ends, on channels in memory."""

import asyncio
import json
import re
from pathlib import Path

from jsonschema import Draft202012Validator
from msgspec.structs import replace

from sshgame import api, plain
from sshgame.backend.accounts.visitor import FrontEnd, Visitor
from sshgame.games import GAMES, Phase
from sshgame.plain.text.words import WIDTH
from tests.support.backend import key_of, until

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = json.loads((DOCS / "protocol.schema.json").read_text())
RELEASED_SCHEMAS = [
    json.loads(file.read_text())
    for file in sorted((DOCS.parent / "tests/fixtures").glob("protocol-*.schema.json"))
]
GAME_NAMES = list(GAMES)


def closed_schema(schema):
    """The published schema allows keys to come. The server must send none that it does not list."""
    if isinstance(schema, list):
        return [closed_schema(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: closed_schema(value) for key, value in schema.items()}
    return closed | {"additionalProperties": False} if "properties" in schema else closed


def validators_of(whole_schema, direction):
    """One for each type of message, which is much quicker than trying them all."""
    definitions, validators = whole_schema["$defs"], {}
    for option in definitions[direction]["anyOf"]:
        schema = definitions[option["$ref"].rpartition("/")[2]]
        kind = schema["properties"]["type"]
        for name in kind.get("enum") or [kind["const"]]:
            validators[name] = Draft202012Validator(schema | {"$defs": definitions})
    return validators


FROM_SERVER = validators_of(closed_schema(SCHEMA), "from_server")
FROM_CLIENT = validators_of(closed_schema(SCHEMA), "from_client")
RELEASED_FROM_SERVER = [validators_of(schema, "from_server") for schema in RELEASED_SCHEMAS]


def checked(line):
    """Every message must fit today's schema exactly, and the released ones but for added keys."""
    message = json.loads(line)
    FROM_SERVER[message["type"]].validate(message)
    for released in RELEASED_FROM_SERVER:
        if message["type"] in released:
            released[message["type"]].validate(message)
    return message


class MemoryChannel:
    def __init__(self, terminal=None):
        self.terminal = terminal
        self.congested = self.paused = False
        self.listener = None
        self.output = bytearray()
        self.errors = bytearray()

    def attach(self, listener):
        self.listener = listener

    def write(self, data):
        self.output += data

    def write_error(self, data):
        self.errors += data

    def pause_input(self):
        self.paused = True

    def resume_input(self):
        self.paused = False


class Client(MemoryChannel):
    def __init__(self, club, session, terminal):
        super().__init__(terminal)
        self.club, self.session = club, session
        self.task = None
        self._read = 0

    @property
    def idle(self):
        stream = self.listener
        waiting = stream and any(not waiter.done() for waiter in stream._woken._waiters)
        return self.task.done() or (waiting and (self.congested or not stream._unread))

    @property
    def handle(self):
        return [*self.session.watching.values(), *self.session.handles.values()][-1]

    def fresh(self):
        """The bytes that came since the last call."""
        data, self._read = bytes(self.output[self._read :]), len(self.output)
        return data

    async def feed(self, data):
        self.listener.received(data)
        await self.club.settle()
        return self.heard()

    async def hang_up(self):
        self.listener.input_ended()
        await self.task
        self.session.end("Goodbye.")
        await self.club.settle()
        return self.heard()


class Bot(Client):
    front = FrontEnd.API

    def heard(self):
        return [checked(line) for line in self.fresh().splitlines()]

    async def send(self, kind, **keys):
        return await self.feed(json.dumps({"type": kind, **keys}).encode() + b"\n")

    async def ask(self, kind, **keys):
        """The first answer to a message that must also fit the schema."""
        FROM_CLIENT[kind].validate({"type": kind, **keys})
        self.heard()
        return (await self.send(kind, **keys))[0]

    async def move(self, text):
        return await self.send("move", move=text)


class Reader(Client):
    front = FrontEnd.PLAIN

    def heard(self):
        """With the lines joined, so that a test need not know where they break."""
        text = self.fresh().decode()
        if not self.terminal:
            assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", text)
            assert all(len(line) <= WIDTH or ": place" in line for line in text.splitlines())
        return " ".join(text.splitlines())

    async def type(self, *typed):
        """Return what was said since the last line but one was answered."""
        for line in typed:
            self.heard()
            said = await self.feed(line.encode() + b"\n")
        return said

    move = type


class Club:
    """A `World`, and the clients that are connected to it."""

    def __init__(self, world):
        self.world = world
        self.clients = []

    def configure(self, limits=(), **settings):
        old = self.world.backend.settings
        self.world.backend.settings = replace(
            old, limits=replace(old.limits, **dict(limits)), **settings
        )

    async def _enter(self, front, name):
        key = key_of(name) if name else None
        return await self.world.backend.enter(Visitor(front, "127.0.0.1", key, name or "play"))

    async def connect(self, kind, name=None, terminal=None, **start):
        client = kind(self, await self._enter(kind.front, name), terminal)
        run = api.run_api if kind.front is FrontEnd.API else plain.run_plain
        client.task = asyncio.create_task(run(client, client.session, **start))
        self.clients.append(client)
        await self.settle()
        client.greeting = client.heard()
        return client

    async def command(self, name, *words):
        channel, session = MemoryChannel(), await self._enter(FrontEnd.COMMAND, name)
        status = await plain.run_command(channel, session, words[0], words[1:])
        session.end("Done.")
        return status, channel.output.decode(), channel.errors.decode()

    async def settle(self):
        def idle():
            return all(client.idle for client in self.clients)

        # Each side can give the other more to do.
        await self.world.settle()
        while not idle():
            await until(idle)
            await self.world.settle()
        for client in self.clients:
            if client.task.done():
                client.task.result()

    async def pair(self, kind, game="battleship", options=None, clock=None, *, placed=True):
        """Ada and Grace at a public match, in the order of their seats."""
        pair = [await self.connect(kind, name) for name in ("Ada", "Grace")]
        await self.world.pair(*(client.session for client in pair), game, options, clock)
        pair.sort(key=lambda client: client.handle.seat)
        if placed:
            for client in pair:
                await client.move(SETUPS[game][client.handle.seat])
            for client in pair:
                client.heard()
        return pair

    async def play_out(self, pair, write=str):
        """Random moves, leaning to attacks, each sent as `write` puts it. Yield each answer."""
        while (view := pair[0].handle.view.game).phase is not Phase.OVER:
            mover = pair[view.to_move[0]]
            yield mover, await mover.move(write(bold_move(mover.handle.view, self.world.random)))

    async def close(self):
        self.world.backend.end_sessions()
        await asyncio.gather(*(client.task for client in self.clients))
        await self.world.stop()


def bold_move(view, random):
    moves = [view.config.game.random_move(view.game, random) for _ in range(8)]
    if view.game.game != "flagship" or not view.game.turn:
        return moves[0]
    return max(moves, key=lambda move: (move.attacks, move.end.row * (1, -1)[view.game.seat]))


def deployment(rows, values="10 8 6 6 5 5 4 4 4 3 3 3 2 2 2 2 1 1 1 1"):
    squares = [f"{column}{row}" for row in rows for column in "ABCDEFGH"]
    return "place " + " ".join(map("=".join, zip(squares, values.split(), strict=False)))


FLEET = "place A1-E1 A2-D2 A3-C3 A4-B4"
SETUPS = {
    "battleship": (FLEET, FLEET),
    "salvo": (FLEET, FLEET),
    # Red's front row is A3 to D3, all Submarines. Blue's Flagship is on A6.
    "flagship": (deployment("123"), deployment("678")),
}
