"""One address that tries to fill the disk, with matches, chat, accounts and log lines at once."""

import asyncio
import json
import sqlite3
from contextlib import closing
from functools import partial
from random import Random
from typing import Any

from benchmarks.abuse.floods import code_guessing
from benchmarks.abuse.scenario import ONE_ADDRESS, Finding, Setup, repeat_for
from tests.support.openssh import asyncssh, connect

MOST_DATABASE_BYTES, MOST_LOG_BYTES = 5_000_000, 1_000_000
"""In ten minutes."""
SQUARES = [f"{column}{row}" for column in "ABCDEFGHIJ" for row in range(1, 11)]
PAUSE = 0.02


def _connect(setup: Setup, **how: Any) -> Any:
    return connect(setup.server, local_addr=(ONE_ADDRESS, 0), **how)


async def _type(setup: Setup, command: str, lines: list[str]) -> None:
    """As a new guest, without waiting for any answer."""
    async with _connect(setup, user="guest") as connection:
        process = await connection.create_process(command, stdout=asyncssh.DEVNULL)
        for line in lines:
            process.stdin.write(f"{line}\n")
            await asyncio.sleep(PAUSE)


async def _aborts(setup: Setup) -> None:
    await _type(setup, "plain", ["computer cadet", "abort"] * 30)


async def _plays(setup: Setup) -> None:
    shots = Random().sample(SQUARES, len(SQUARES))
    await _type(setup, "plain", ["computer cadet", "place random", *shots, "resign", "yes"])


async def _chats(setup: Setup) -> None:
    talk = [f"say {chr(0x1F6A2) * 200}"] * 12
    await _type(setup, "plain", ["play salvo", *[""] * 20, "place random", "A1", *talk, "abort"])


async def _bot(setup: Setup) -> None:
    moves = [{"type": "move", "move": move} for move in ("place random", "fire A1")]
    match = [{"type": "computer", "game": "battleship", "level": "cadet"}, *moves]
    await _type(setup, "api", [json.dumps(each) for each in [*match, {"type": "resign"}]] * 30)


async def _signs_up(setup: Setup) -> None:
    key = asyncssh.generate_private_key("ssh-ed25519")
    async with _connect(setup, client_keys=[key]) as connection:
        await connection.run("status")


def _sizes(setup: Setup) -> tuple[int, int]:
    with closing(sqlite3.connect(f"file:{setup.database}?mode=ro", uri=True)) as database:
        sizes = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return database.execute(sizes).fetchone()[0], setup.log.stat().st_size


async def filling(setup: Setup) -> Finding:
    clients = [partial(kind, setup) for kind in (_aborts, _plays, _chats, _bot) * 4 * setup.of_each]
    clients += [partial(_signs_up, setup), partial(code_guessing, setup.server, ONE_ADDRESS)]
    before = _sizes(setup)
    await repeat_for(setup.seconds, clients)
    database, log = (now - then for now, then in zip(_sizes(setup), before, strict=True))
    periods = max(1, setup.seconds / 600)
    met = database <= MOST_DATABASE_BYTES * periods and log <= MOST_LOG_BYTES * periods
    return Finding(f"{database / 1e6:.1f} MB of database, {log / 1e6:.2f} MB of log", met)
