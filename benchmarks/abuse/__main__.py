"""python -m benchmarks.abuse [--seconds 60] [--of-each 1]

Linux only. Exits with 1 if memory is not bounded, or the honest players' key p99 is over 100 ms.
"""

import argparse
import asyncio
import multiprocessing
import re
import resource
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import uvloop

from benchmarks.abuse.clients import misbehave
from benchmarks.speed.duel import in_matches, play
from benchmarks.speed.report import mb, ms, p99
from benchmarks.speed.servers import Running, scratch
from sshgame.server.tuning import raise_descriptor_limit
from tests.support.server import Server

CAP = 512 * 1024 * 1024
MOST_KEY_SECONDS = 0.1
MOST_LATE_GROWTH = 1.1
LIMITS = {"connections": 500, "output_bytes": 262_144, "exempt_addresses": ["127.0.0.1/32"]}


def cap_memory() -> None:
    """The kernel refuses any allocation beyond it, touched or not."""
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


async def measure(server: Running, seconds: float, of_each: int) -> bool:
    duels, memory = await in_matches([server], 2), [server.memory()]

    async def watch_memory() -> None:
        while True:
            await asyncio.sleep(0.1)
            memory.append(server.memory())

    watching, cpu = asyncio.create_task(watch_memory()), server.cpu()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        sent = asyncio.wrap_future(other.submit(misbehave, server, seconds, of_each))
        keys, shots = await play(duels, seconds, key_every=0.1, shot_every=max(4, seconds / 15))
        watching.cancel()
        busy = (server.cpu() - cpu) / seconds
        print("Sent:", ", ".join(f"{count:,} {what}" for what, count in (await sent).items()))
    early, late = max(memory[: len(memory) // 2]), max(memory[len(memory) // 2 :])
    print(f"Memory: {mb(memory[0])} before, at most {mb(early)} in the first half, then {mb(late)}")
    print(f"Server CPU: {busy:.0%} of a core")
    print(f"Honest keys: {len(keys)}, median {ms(median(keys))}, p99 {ms(p99(keys))}")
    print(f"Honest shots: {len(shots)}, slowest {ms(max(shots))}")
    return p99(keys) < MOST_KEY_SECONDS and late <= early * MOST_LATE_GROWTH


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--of-each", type=int, default=1, choices=range(1, 21), metavar="N")
    arguments = parser.parse_args()
    raise_descriptor_limit()
    with scratch() as folder:
        server = Server(folder, settings={"limits": LIMITS}).start(preexec_fn=cap_memory)
        try:
            running = Running(server.pid, server.port)
            met = uvloop.run(measure(running, arguments.seconds, arguments.of_each))
            sound = server.stop() == 0 and "Traceback" not in server.log()
        finally:
            server.kill()
        refusals = Counter(re.findall(r" refused address=\S+ reason=(\w+)", server.log()))
    print("Refused:", ", ".join(f"{count:,} {reason}" for reason, count in refusals.items()))
    print("The targets are met." if met and sound else "A target is missed, or the server failed.")
    return 0 if met and sound else 1


if __name__ == "__main__":
    sys.exit(main())
