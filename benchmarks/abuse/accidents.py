"""Nobody misbehaves here, and yet everyone could be held up."""

import asyncio
import sqlite3
import time
from contextlib import AsyncExitStack, closing

from benchmarks.abuse.scenario import ONE_ADDRESS, Finding, Setup
from benchmarks.speed.client import a_few_at_a_time
from tests.support.openssh import Light, asyncssh

OFFICE = 200
ERASED = "Forgettable"


async def reconnections(setup: Setup) -> Finding:
    """A crowd in matches at one address goes silent, and all connect again at once."""
    keys = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(OFFICE)]
    async with AsyncExitStack() as stack:

        async def connect(key: asyncssh.SSHKey, command: str) -> Light:
            client = Light(setup.server, command, key=key, local_addr=(ONE_ADDRESS, 0))
            return await stack.enter_async_context(client)

        async def come_back(key: asyncssh.SSHKey) -> None:
            await (await connect(key, "plain")).sees("Set up your fleet")

        office = await a_few_at_a_time(connect(key, "api") for key in keys)
        for person in office:
            person.send({"type": "seek", "game": "battleship"})
        for person in office:
            await person.expect("view")
            person.connection._transport.pause_reading()
        began = time.perf_counter()
        results = await asyncio.gather(*map(come_back, keys), return_exceptions=True)
        back, seconds = results.count(None), time.perf_counter() - began
    return Finding(f"{back} of {OFFICE} back in {seconds:.1f} s", back == OFFICE)


async def erasures(setup: Setup) -> Finding:
    """Accounts are erased one after another, while an outside reader holds the database."""
    erased, end = 0, time.monotonic() + setup.seconds - 2
    with closing(sqlite3.connect(setup.database, isolation_level=None)) as outsider:
        outsider.execute("BEGIN")
        outsider.execute("SELECT * FROM players").fetchall()
        while time.monotonic() < end:
            key = asyncssh.generate_private_key("ssh-ed25519")
            async with Light(setup.server, "plain", key=key, user=ERASED) as client:
                client.process.stdin.write(b"delete account\nyes\n")
                await client.sees("is deleted")
            erased += 1
            await asyncio.sleep(0.5)
    await asyncio.sleep(1)
    files = setup.database.parent.glob(f"{setup.database.name}*")
    kept = any(ERASED.encode() in file.read_bytes() for file in files)
    return Finding(f"{erased} erased, and the name is {'KEPT' if kept else 'gone'}", not kept)
