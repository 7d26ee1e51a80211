"""A queue of moves and reviews, served by worker processes that come and go with the need."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, replace

from sshgame.ai.jobs import LEVELS, Analyse, Choose, Fault, Request, Unfinished
from sshgame.ai.process import WorkerProcess
from sshgame.ai.review import Review
from sshgame.games import Options, View

log = logging.getLogger(__name__)

ATTEMPTS = 3
FULL_EFFORT_MOVES_PER_CORE = 4
"""With more moves than this waiting, each gets a smaller budget."""
LEAST_EFFORT = 0.05
MOVES_PER_REVIEW_SLICE = 4


class ThinkingFailed(Exception):
    """Every attempt at a move or a review failed, or the pool was closed."""


@dataclass(slots=True)
class _Job:
    request: Choose | Analyse
    answer: asyncio.Future[object]
    failures: int = 0


@dataclass(slots=True, eq=False)
class _Lane:
    """One worker's place in the pool, which outlives a worker that dies."""

    worker: WorkerProcess | None = None
    review: _Job | None = None
    """Begun in this worker, and continued between moves."""
    moves_since_slice: int = 0


class Pool:
    """`cores` may be set at any time. A fraction makes workers rest between jobs."""

    def __init__(self, cores: float, *, idle_seconds: float = 30, hung_seconds: float = 30) -> None:
        self.cores = cores
        self._idle_seconds = idle_seconds
        self.hung_seconds = hung_seconds
        self._moves: deque[_Job] = deque()
        self._reviews: deque[_Job] = deque()
        self._unanswered: set[asyncio.Future[object]] = set()
        self._lanes: dict[_Lane, asyncio.Task[None]] = {}
        self._retiring: set[_Lane] = set()
        self._work_arrived = asyncio.Event()
        self._closed = asyncio.Event()

    @property
    def workers(self) -> int:
        return sum(1 for lane in self._lanes if lane.worker and lane.worker.alive)

    async def choose(self, view: View, level: str, seed: int) -> str:
        """A move in the notation, set-ups included, for the seat whose view this is."""
        if level not in LEVELS:
            raise ValueError(f"The levels are {', '.join(LEVELS)}, not {level!r}.")
        move = await self._submit(Choose(view, level, seed))
        assert isinstance(move, str)
        return move

    async def review(
        self, game: str, options: Options, moves: Sequence[tuple[int, str]], seat: int
    ) -> Review:
        """Analyse a finished match for one seat, from its (seat, notation) moves and set-ups."""
        review = await self._submit(Analyse(game, dict(options), tuple(moves), seat))
        assert isinstance(review, Review)
        return review

    async def close(self) -> None:
        self._closed.set()
        self._work_arrived.set()
        for answer in self._unanswered:
            if not answer.done():
                answer.set_exception(ThinkingFailed("The computer players have stopped."))
        for lane in self._lanes:
            if lane.worker:
                lane.worker.kill()
        await asyncio.gather(*self._lanes.values(), return_exceptions=True)

    async def _submit(self, request: Choose | Analyse) -> object:
        if self._closed.is_set():
            raise ThinkingFailed("The computer players have stopped.")
        job = _Job(request, asyncio.get_running_loop().create_future())
        self._unanswered.add(job.answer)
        self._queue_of(job).append(job)
        if self._serving() < min(math.ceil(self.cores), len(self._unanswered)):
            lane = _Lane()
            # A fresh context, so that the lane does not keep its first caller's screen alive.
            self._lanes[lane] = asyncio.create_task(self._serve(lane), context=Context())
        self._work_arrived.set()
        try:
            return await job.answer
        finally:
            self._unanswered.remove(job.answer)

    def _queue_of(self, job: _Job) -> deque[_Job]:
        return self._moves if isinstance(job.request, Choose) else self._reviews

    def _serving(self) -> int:
        return len(self._lanes) - len(self._retiring)

    async def _serve(self, lane: _Lane) -> None:
        try:
            while not self._closed.is_set():
                if self._serving() > math.ceil(self.cores) and not lane.review:
                    break
                if job := self._next_job(lane):
                    await self._attempt(lane, job)
                    continue
                self._work_arrived.clear()
                woken = await _happens_within(self._work_arrived, self._idle_seconds)
                if not (woken or self._moves or self._reviews):
                    break
        finally:
            self._retiring.add(lane)
            await self._end_worker(lane)
            del self._lanes[lane]
            self._retiring.remove(lane)

    def _next_job(self, lane: _Lane) -> _Job | None:
        """Moves go first, but not so many in a row that a review never ends."""
        for queue in (self._moves, self._reviews):
            while queue and queue[0].answer.done():
                queue.popleft()
        if lane.review and lane.review.answer.done():
            lane.review = None
        review_is_due = not self._moves or lane.moves_since_slice >= MOVES_PER_REVIEW_SLICE
        if review_is_due and (lane.review or self._reviews):
            lane.moves_since_slice = 0
            return lane.review or self._reviews.popleft()
        lane.moves_since_slice += 1
        return self._moves.popleft() if self._moves else None

    def _request_for(self, lane: _Lane, job: _Job) -> Request:
        if job is lane.review:
            return Unfinished()
        if isinstance(job.request, Analyse):
            return job.request
        effort = (
            FULL_EFFORT_MOVES_PER_CORE * self.cores / (1 + len(self._moves)) / (1 + job.failures)
        )
        return replace(job.request, effort=min(1.0, max(LEAST_EFFORT, effort)))

    async def _attempt(self, lane: _Lane, job: _Job) -> None:
        try:
            lane.worker = lane.worker or await WorkerProcess.start()
            if self._closed.is_set():
                return
            async with asyncio.timeout(self.hung_seconds):
                reply = await lane.worker.ask(self._request_for(lane, job))
        except Exception as error:  # Whatever went wrong, the caller must not wait for ever.
            self._retry(lane, job, repr(error))
            await self._end_worker(lane)
            return
        if isinstance(reply.result, Fault):
            self._retry(lane, job, reply.result.traceback)
        elif isinstance(reply.result, Unfinished):
            lane.review = job
        elif not job.answer.done():
            job.answer.set_result(reply.result)
        if rest := reply.cpu_seconds * (math.ceil(self.cores) / self.cores - 1):
            await _happens_within(self._closed, rest)

    def _retry(self, lane: _Lane, job: _Job, cause: str) -> None:
        if job is lane.review:
            lane.review = None
        if job.answer.done():
            return
        job.failures += 1
        log.warning("Thinking failed, attempt %d of %d: %s", job.failures, ATTEMPTS, cause)
        if job.failures < ATTEMPTS:
            self._queue_of(job).appendleft(job)
            self._work_arrived.set()
        else:
            job.answer.set_exception(ThinkingFailed(f"The computer failed {ATTEMPTS} times."))

    async def _end_worker(self, lane: _Lane) -> None:
        if lane.review:
            self._reviews.appendleft(lane.review)
            lane.review = None
        if lane.worker:
            await lane.worker.end()
            lane.worker = None


async def _happens_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
        return True
    return False
