"""Fitting the process to thousands of connections on one event loop."""

import asyncio
import gc
import resource
import sys
import time
from collections.abc import Callable
from contextlib import suppress

# macOS reports no hard limit, and yet refuses a soft one above its own maximum.
DESCRIPTOR_LIMITS = (1 << 20, 1 << 16, 10_240)

NEVER = 2**30
FULL_COLLECTION_SECONDS = 3600
PLAYER_SECONDS_PER_COLLECTION = 200
HEAP_CHECK_SECONDS = 5
MOST_GROWTH, BLOCKS_PER_PLAYER = 1.5, 16_000
"""A heap that outgrows this, and what its players explain, gets a full collection at any cost.

A player in an arena's match, with the arena's page and the lobby behind it, has about 13,000.
"""
QUICK_COLLECTION_BLOCKS = 150_000
"""A full collection of a heap that has grown by no more than this takes under 50 ms."""
SHORTEST_WAIT, LONGEST_WAIT = 0.1, 10.0


def raise_descriptor_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for most in DESCRIPTOR_LIMITS:
        wanted = most if hard == resource.RLIM_INFINITY else min(most, hard)
        if wanted <= soft or soft == resource.RLIM_INFINITY:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return


def tune_interpreter() -> None:
    """Call once everything that lasts has been imported and built."""
    gc.collect()
    gc.freeze()
    # The older generations are left to collect_garbage_periodically.
    gc.set_threshold(10_000, NEVER, NEVER)
    # The store's threads give up the interpreter at each statement, and wait this long for it.
    sys.setswitchinterval(0.0005)


async def collect_garbage_periodically(players: Callable[[], int]) -> None:
    """Collect young objects by the clock, so that each pause is short.

    Python counts objects made less objects freed. Screens replace theirs one for one, so the count
    stands still while hundreds of thousands gather, to be examined in one long pause. Connections
    break their own cycles, which leaves little for a full collection to find. That stops everyone
    for as long as it takes, so it waits for a quiet hour unless memory is being lost.
    """
    last_full = last_heap_check = time.monotonic()
    at_start = after_last_full = sys.getallocatedblocks()
    while True:
        wait = PLAYER_SECONDS_PER_COLLECTION / max(players(), 1)
        await asyncio.sleep(min(max(wait, SHORTEST_WAIT), LONGEST_WAIT))
        gc.collect(1)
        now = time.monotonic()
        if now - last_heap_check < HEAP_CHECK_SECONDS:
            continue
        last_heap_check = now
        blocks = sys.getallocatedblocks()
        after_last_full = min(after_last_full, blocks)
        explained = MOST_GROWTH * at_start + BLOCKS_PER_PLAYER * players()
        losing_memory = blocks > max(explained, MOST_GROWTH * after_last_full)
        quick = blocks - at_start <= QUICK_COLLECTION_BLOCKS
        if losing_memory or (quick and now - last_full >= FULL_COLLECTION_SECONDS):
            gc.collect()
            last_full, after_last_full = now, sys.getallocatedblocks()
