"""A queue of moves and reviews, served by worker processes that come and go with the need."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, replace

from sshgame.ai.levels import LEVELS
from sshgame.ai.pool.messages import Failure, MoveRequest, Request, ReviewRequest, Unfinished
from sshgame.ai.pool.process import WorkerProcess
from sshgame.ai.registry import find_computer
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
    request: MoveRequest | ReviewRequest
    answer: asyncio.Future[object]
    failures: int = 0


@dataclass(slots=True, eq=False)
class _WorkerSlot:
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
        self._slots: dict[_WorkerSlot, asyncio.Task[None]] = {}
        self._retiring: set[_WorkerSlot] = set()
        self._work_arrived = asyncio.Event()
        self._closed = asyncio.Event()

    @property
    def workers(self) -> int:
        return sum(1 for slot in self._slots if slot.worker and slot.worker.alive)

    async def choose(self, view: View, level: str, seed: int) -> str:
        """Return a move or set-up in the notation, for the seat whose view this is.

        Raises ThinkingFailed, or ValueError for an unknown level.
        """
        if level not in LEVELS:
            raise ValueError(f"The levels are {', '.join(LEVELS)}, not {level!r}.")
        move = await self._submit(MoveRequest(find_computer(view.game), view, level, seed))
        assert isinstance(move, str)
        return move

    async def review(
        self, game: str, options: Options, moves: Sequence[tuple[int, str]], seat: int
    ) -> Review:
        """Return a seat's review of a match's (seat, notation) moves. Raises ThinkingFailed."""
        request = ReviewRequest(find_computer(game), dict(options), tuple(moves), seat)
        review = await self._submit(request)
        assert isinstance(review, Review)
        return review

    async def close(self) -> None:
        """End the workers. Whoever still waits gets ThinkingFailed."""
        self._closed.set()
        self._work_arrived.set()
        for answer in self._unanswered:
            if not answer.done():
                answer.set_exception(ThinkingFailed("The computer players have stopped."))
        for slot in self._slots:
            if slot.worker:
                slot.worker.kill()
        await asyncio.gather(*self._slots.values(), return_exceptions=True)

    async def _submit(self, request: MoveRequest | ReviewRequest) -> object:
        if self._closed.is_set():
            raise ThinkingFailed("The computer players have stopped.")
        job = _Job(request, asyncio.get_running_loop().create_future())
        self._unanswered.add(job.answer)
        self._queue_of(job).append(job)
        if self._serving() < min(math.ceil(self.cores), len(self._unanswered)):
            slot = _WorkerSlot()
            # A fresh context, so that the slot does not keep its first caller's screen alive.
            self._slots[slot] = asyncio.create_task(self._serve(slot), context=Context())
        self._work_arrived.set()
        try:
            return await job.answer
        finally:
            self._unanswered.remove(job.answer)

    def _queue_of(self, job: _Job) -> deque[_Job]:
        return self._moves if isinstance(job.request, MoveRequest) else self._reviews

    def _serving(self) -> int:
        return len(self._slots) - len(self._retiring)

    async def _serve(self, slot: _WorkerSlot) -> None:
        try:
            while not self._closed.is_set():
                if self._serving() > math.ceil(self.cores) and not slot.review:
                    break
                if job := self._next_job(slot):
                    await self._attempt(slot, job)
                    continue
                self._work_arrived.clear()
                woken = await _happens_within(self._work_arrived, self._idle_seconds)
                if not (woken or self._moves or self._reviews):
                    break
        finally:
            self._retiring.add(slot)
            await self._end_worker(slot)
            del self._slots[slot]
            self._retiring.remove(slot)

    def _next_job(self, slot: _WorkerSlot) -> _Job | None:
        """Moves go first, but not so many in a row that a review never ends."""
        for queue in (self._moves, self._reviews):
            while queue and queue[0].answer.done():
                queue.popleft()
        if slot.review and slot.review.answer.done():
            slot.review = None
        review_is_due = not self._moves or slot.moves_since_slice >= MOVES_PER_REVIEW_SLICE
        if review_is_due and (slot.review or self._reviews):
            slot.moves_since_slice = 0
            return slot.review or self._reviews.popleft()
        slot.moves_since_slice += 1
        return self._moves.popleft() if self._moves else None

    def _request_for(self, slot: _WorkerSlot, job: _Job) -> Request:
        if job is slot.review:
            return Unfinished()
        if isinstance(job.request, ReviewRequest):
            return job.request
        effort = (
            FULL_EFFORT_MOVES_PER_CORE * self.cores / (1 + len(self._moves)) / (1 + job.failures)
        )
        return replace(job.request, effort=min(1.0, max(LEAST_EFFORT, effort)))

    async def _attempt(self, slot: _WorkerSlot, job: _Job) -> None:
        try:
            slot.worker = slot.worker or await WorkerProcess.start()
            if self._closed.is_set():
                return
            async with asyncio.timeout(self.hung_seconds):
                reply = await slot.worker.ask(self._request_for(slot, job))
        except Exception as error:  # Whatever went wrong, the caller must not wait for ever.
            self._retry(slot, job, repr(error))
            await self._end_worker(slot)
            return
        if isinstance(reply.result, Failure):
            self._retry(slot, job, reply.result.traceback)
        elif isinstance(reply.result, Unfinished):
            slot.review = job
        elif not job.answer.done():
            job.answer.set_result(reply.result)
        if rest := reply.cpu_seconds * (math.ceil(self.cores) / self.cores - 1):
            await _happens_within(self._closed, rest)

    def _retry(self, slot: _WorkerSlot, job: _Job, cause: str) -> None:
        if job is slot.review:
            slot.review = None
        if job.answer.done():
            return
        job.failures += 1
        log.warning("Thinking failed, attempt %d of %d: %s", job.failures, ATTEMPTS, cause)
        if job.failures < ATTEMPTS:
            self._queue_of(job).appendleft(job)
            self._work_arrived.set()
        else:
            job.answer.set_exception(ThinkingFailed(f"The computer failed {ATTEMPTS} times."))

    async def _end_worker(self, slot: _WorkerSlot) -> None:
        if slot.review:
            self._reviews.appendleft(slot.review)
            slot.review = None
        if slot.worker:
            await slot.worker.end()
            slot.worker = None


async def _happens_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
        return True
    return False
