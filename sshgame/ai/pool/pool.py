"""Fair queues of moves and reviews, served by worker processes that come and go with the need."""

import asyncio
import itertools
import logging
import math
from collections.abc import Container, Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field, replace

from sshgame.ai.levels import LEVELS
from sshgame.ai.pool.messages import (
    Failure,
    MoveRequest,
    PuzzleRequest,
    Request,
    ReviewRequest,
    ReviewSlice,
    Unfinished,
)
from sshgame.ai.pool.process import WorkerProcess
from sshgame.ai.registry import find_computer
from sshgame.ai.review import Review
from sshgame.fair_queue import FairQueue, Owner
from sshgame.games import Options, View
from sshgame.games.puzzle.puzzle import Puzzle

log = logging.getLogger(__name__)

ATTEMPTS = 3
FULL_EFFORT_MOVES_PER_CORE = 4
"""A move whose fair share of a core is less than one in this many gets a smaller budget."""
LEAST_EFFORT = 0.05
MOVES_PER_REVIEW_SLICE = 4
REVIEWS_PER_WORKER = 4
HALF_LIFE_SECONDS = 10.0
ANYONE: Owner = ("anyone",)


class ThinkingFailed(Exception):
    """Every attempt at a move or a review failed, or the pool was closed."""


@dataclass(slots=True, eq=False)
class _Job:
    number: int
    owner: Owner
    request: MoveRequest | ReviewRequest | PuzzleRequest
    answer: asyncio.Future[object]
    failures: int = 0


@dataclass(slots=True, eq=False)
class _WorkerSlot:
    """One worker's place in the pool, which outlives a worker that dies."""

    worker: WorkerProcess | None = None
    reviews: list[_Job] = field(default_factory=list)
    """Begun in this worker, and continued in turn between moves. No two share an address."""
    moves_since_slice: int = 0


class Pool:
    """`cores` may be set at any time. A fraction makes workers rest between jobs."""

    def __init__(self, cores: float, *, idle_seconds: float = 30, hung_seconds: float = 30) -> None:
        self.cores = cores
        self._idle_seconds = idle_seconds
        self.hung_seconds = hung_seconds
        self._moves: FairQueue[_Job] = FairQueue(HALF_LIFE_SECONDS)
        self._reviews: FairQueue[_Job] = FairQueue(HALF_LIFE_SECONDS)
        self._numbers = itertools.count()
        self._unanswered: set[asyncio.Future[object]] = set()
        self._slots: dict[_WorkerSlot, asyncio.Task[None]] = {}
        self._retiring: set[_WorkerSlot] = set()
        self._work_arrived = asyncio.Event()
        self._closed = asyncio.Event()

    @property
    def workers(self) -> int:
        return sum(1 for slot in self._slots if slot.worker and slot.worker.alive)

    async def choose(
        self,
        view: View,
        level: str,
        seed: int,
        owner: Owner = ANYONE,
        earlier_setups: tuple[str, ...] = (),
    ) -> str:
        """Return a move or set-up in the notation, for the seat whose view this is.

        Raises ThinkingFailed, or ValueError for an unknown level.
        """
        if level not in LEVELS:
            raise ValueError(f"The levels are {', '.join(LEVELS)}, not {level!r}.")
        request = MoveRequest(
            find_computer(view.game), view, level, seed, earlier_setups=earlier_setups
        )
        move = await self._submit(request, owner)
        assert isinstance(move, str)
        return move

    async def review(
        self,
        game: str,
        options: Options,
        moves: Sequence[tuple[int, str]],
        seat: int,
        owner: Owner = ANYONE,
    ) -> Review:
        """Return a seat's review of a match's (seat, notation) moves. Raises ThinkingFailed."""
        request = ReviewRequest(find_computer(game), dict(options), tuple(moves), seat)
        review = await self._submit(request, owner)
        assert isinstance(review, Review)
        return review

    async def make_puzzle(self, grade: int, seed: int, owner: Owner = ANYONE) -> Puzzle:
        """Return a new puzzle of a grade from 1 to 7. Raises ThinkingFailed."""
        puzzle = await self._submit(PuzzleRequest(grade, seed), owner)
        assert isinstance(puzzle, Puzzle)
        return puzzle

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

    async def _submit(
        self, request: MoveRequest | ReviewRequest | PuzzleRequest, owner: Owner
    ) -> object:
        if self._closed.is_set():
            raise ThinkingFailed("The computer players have stopped.")
        job = _Job(next(self._numbers), owner, request, asyncio.get_running_loop().create_future())
        self._unanswered.add(job.answer)
        self._queue_of(job).add(owner, job)
        if self._serving() < min(math.ceil(self.cores), len(self._unanswered)):
            slot = _WorkerSlot()
            # A fresh context, so that the slot does not keep its first caller's screen alive.
            self._slots[slot] = asyncio.create_task(self._serve(slot), context=Context())
        self._work_arrived.set()
        try:
            return await job.answer
        finally:
            self._unanswered.remove(job.answer)
            self._queue_of(job).discard(owner, job)

    def _queue_of(self, job: _Job) -> FairQueue[_Job]:
        return self._moves if isinstance(job.request, MoveRequest) else self._reviews

    def _serving(self) -> int:
        return len(self._slots) - len(self._retiring)

    async def _serve(self, slot: _WorkerSlot) -> None:
        try:
            while not self._closed.is_set():
                if self._serving() > math.ceil(self.cores) and not slot.reviews:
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
        slot.reviews = [job for job in slot.reviews if not job.answer.done()]
        if slot.moves_since_slice < MOVES_PER_REVIEW_SLICE and (move := _pop(self._moves)):
            slot.moves_since_slice += 1
            return move
        if review := self._next_review(slot):
            slot.moves_since_slice = 0
            return review
        return _pop(self._moves)

    def _next_review(self, slot: _WorkerSlot) -> _Job | None:
        """A short review from one address never waits for the end of a long one from another."""
        in_hand = {job.owner[:1] for job in slot.reviews}
        if len(slot.reviews) < REVIEWS_PER_WORKER and (new := _pop(self._reviews, in_hand)):
            return new
        return min(slot.reviews, key=lambda job: self._reviews.used(job.owner[:1]), default=None)

    def _request_for(self, slot: _WorkerSlot, job: _Job) -> Request:
        if not isinstance(job.request, MoveRequest):
            others = frozenset(review.number for review in slot.reviews)
            return ReviewSlice(job.number, others, None if job in slot.reviews else job.request)
        share = self.cores * self._moves.share(job.owner)
        effort = FULL_EFFORT_MOVES_PER_CORE * share / (1 + job.failures)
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
        self._queue_of(job).charge(job.owner, reply.cpu_seconds)
        if isinstance(reply.result, Failure):
            self._retry(slot, job, reply.result.traceback)
        elif isinstance(reply.result, Unfinished):
            if job not in slot.reviews:
                slot.reviews.append(job)
        elif not job.answer.done():
            job.answer.set_result(reply.result)
        if rest := reply.cpu_seconds * (math.ceil(self.cores) / self.cores - 1):
            await _happens_within(self._closed, rest)

    def _retry(self, slot: _WorkerSlot, job: _Job, cause: str) -> None:
        if job in slot.reviews:
            slot.reviews.remove(job)
        if job.answer.done():
            return
        job.failures += 1
        log.warning("Thinking failed, attempt %d of %d: %s", job.failures, ATTEMPTS, cause)
        if job.failures < ATTEMPTS:
            self._queue_of(job).add(job.owner, job)
            self._work_arrived.set()
        else:
            job.answer.set_exception(ThinkingFailed(f"The computer failed {ATTEMPTS} times."))

    async def _end_worker(self, slot: _WorkerSlot) -> None:
        while slot.reviews:
            job = slot.reviews.pop()
            self._reviews.add(job.owner, job)
        if slot.worker:
            await slot.worker.end()
            slot.worker = None


def _pop(queue: FairQueue[_Job], passing_over: Container[Owner] = ()) -> _Job | None:
    """Return the next job that is still wanted."""
    while waiting := queue.pop(passing_over=passing_over):
        _, job = waiting
        if not job.answer.done():
            return job
    return None


async def _happens_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
        return True
    return False
