"""Whether a match ten times as long as usual costs more than ten times as much, or so."""

import time
import tracemalloc
from collections.abc import AsyncIterator, Awaitable, Callable

from benchmarks.speed import servers
from benchmarks.speed.report import Row, kb, ms
from sshgame.ai.players import analyse
from sshgame.backend.core.work.loop_turns import run_at_once
from sshgame.backend.history.export import format_export
from sshgame.backend.session.session import Session
from sshgame.store.sqlite import SqliteStore
from tests.support.backend import World
from tests.support.long_match import LONG, USUAL, store_match

MOST_RATIO = 12
ROUNDS = 3

Job = Callable[[Session, str], Awaitable[None]]


async def _replay(session: Session, match_id: str) -> None:
    replay = await session.history.play_through(await session.history.replay(match_id))
    assert replay.positions(0)[-1].events


async def _review(session: Session, match_id: str) -> None:
    """In this process, where its cost can be seen."""
    replay = await session.history.replay(match_id)
    run_at_once(analyse(replay.config.game.name, replay.config.options, replay.moves, 0))


async def _watch(session: Session, match_id: str) -> None:
    handle = await session.lobby.watch(match_id)
    assert handle.view.game.events
    handle.leave()


async def _export(session: Session, match_id: str) -> None:
    format_export(await session.history.replay(match_id))


JOBS: dict[str, Job] = {"Replay": _replay, "Review": _review, "Watch": _watch, "Export": _export}


async def _cost(job: Job, session: Session, match_id: str) -> tuple[float, int]:
    """Return the least CPU time of a few runs, and the peak of memory in one more."""
    times = []
    for _ in range(ROUNDS):
        began = time.process_time()
        await job(session, match_id)
        times.append(time.process_time() - began)
    tracemalloc.start()
    try:
        await job(session, match_id)
        return min(times), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


async def length() -> AsyncIterator[Row]:
    with servers.scratch() as folder:

        async def open_store() -> SqliteStore:
            return SqliteStore(folder / "long.db")

        world = await World(open_store).start()
        usual, long = await store_match(world, USUAL), await store_match(world, LONG)
        session = await world.enter()
        for name, job in JOBS.items():
            usual_seconds, usual_bytes = await _cost(job, session, usual)
            seconds, size = await _cost(job, session, long)
            slower, larger = seconds / usual_seconds, size / usual_bytes
            yield Row(
                f"{name} of {LONG:,} moves of Flagship, against {USUAL}",
                f"{ms(seconds)}, {slower:.1f}x; {kb(size)}, {larger:.1f}x",
                f"≤ {MOST_RATIO}x",
                max(slower, larger) <= MOST_RATIO,
            )
        await world.stop()
