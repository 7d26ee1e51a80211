"""One address that stores as much as it can, in each way that there is, on a simulated clock."""

import itertools
from contextlib import suppress
from types import SimpleNamespace

from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.quotas import Quotas
from sshgame.backend.people.people import People

ADDRESS = "198.51.100.7"
_numbers = itertools.count()


def skip_waits(world):
    """From now on, whoever a quota makes to wait moves the time on. A computer's pause does not."""

    async def pause(seconds):
        world.clock.elapsed += seconds

    clock = SimpleNamespace(monotonic=world.clock.monotonic, pause=pause)
    world.backend.context.quotas = Quotas(clock, lambda: world.backend.settings.limits)


async def _against_the_computer(world, session, game="battleship"):
    return await session.lobby.play_computer(world.backend.match_config(game), "cadet")


async def _move(world, handle):
    await world.settle()
    if handle.view.playing:
        await handle.move(str(handle.view.config.game.random_move(handle.view.game, world.random)))


async def abort_matches(world, guest):
    for _ in range(10):
        await (await _against_the_computer(world, guest)).abort()


async def resign_after_one_move(world, guest):
    handle = await _against_the_computer(world, guest)
    for _ in range(2):
        await _move(world, handle)
    await handle.resign()


async def play_out(world, guest, game="battleship"):
    handle = await _against_the_computer(world, guest, game)
    while handle.view.playing:
        await _move(world, handle)


async def play_out_flagship(world, guest):
    await play_out(world, guest, "flagship")


async def chat(world, guest):
    other = await world.enter(address=ADDRESS)
    try:
        handles = await world.pair(guest, other)
        await world.play(handles, 3)
        for handle in handles * world.settings.limits.chat_lines_per_minute:
            await handle.say("\N{SHIP}" * world.settings.limits.chat_length)
        await handles[0].resign()
    finally:
        other.end("Done.")


async def sign_up_and_follow(world, _guest):
    number = next(_numbers)
    account = await world.enter(f"pest{number}", address=ADDRESS)
    try:
        for other in range(max(0, number - 10), number):
            with suppress(Refusal):
                await account.use(People).follow(f"pest{other}")
    finally:
        account.end("Done.")


WAYS = (abort_matches, resign_after_one_move, play_out, play_out_flagship, chat, sign_up_and_follow)


async def as_a_new_guest(world, way):
    """Return whether it went unrefused."""
    guest = await world.enter(address=ADDRESS)
    try:
        await way(world, guest)
    except Refusal:
        return False
    finally:
        guest.end("Done.")
        await world.settle()
    return True


async def database_bytes(world):
    """Of an SQLite database's file, once its log has been written into it."""
    return await world.backend.store.read(
        lambda tx: tx.value("PRAGMA page_count") * tx.value("PRAGMA page_size")
    )
