"""Textual's workers, made safe for calling the backend."""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from typing import Any

from textual.app import App
from textual.screen import Screen
from textual.worker import Worker, active_worker
from textual.worker_manager import WorkerManager

from sshgame.backend.core.errors import Refusal
from sshgame.tui.host.context import NO_CONTEXT


class Job:
    """Runs a worker so that cancelling it never interrupts the backend.

    Textual cancels a worker when its screen closes. That is often in the middle of a call, such as
    the one that starts a match. The call then finishes, and the rest of the worker is dropped.
    """

    def __init__(self, worker: Worker[Any], on_end: Callable[["Job"], None]) -> None:
        node = worker.node
        self.screen = None if isinstance(node, App) else node.screen
        self.mode = node.app.current_mode
        self.error: Exception | None = None
        """A refusal, or an error that must end the app."""
        self.input_number: int | None = None
        """Which of the player's keys and clicks set it off, if any did."""
        self.started = self.executing = self.cancelled = False
        self._worker, self._on_end = worker, on_end
        self._work: Coroutine[Any, Any, Any] | None = None
        vars(worker).update(run=self._run, cancel=self.cancel)

    @property
    def backend_call(self) -> Coroutine[Any, Any, Any] | None:
        """The call that the worker is waiting for, if it is one of the backend's."""
        awaited: Any = self._work
        while frame := getattr(awaited, "cr_frame", None):
            if frame.f_globals["__name__"].startswith("sshgame.backend."):
                return awaited  # type: ignore[no-any-return]
            awaited = awaited.cr_await
        return None

    def cancel(self) -> None:
        self.cancelled = True
        if self.started and not (self.executing or self.backend_call):
            Worker.cancel(self._worker)

    async def _run(self) -> Any:
        self.started, worker = True, self._worker
        task = asyncio.current_task()
        assert task
        task.add_done_callback(lambda _: self._on_end(self), context=NO_CONTEXT)
        self._work = Worker.run(worker)
        try:
            result = await self
        except Exception as error:
            if not (worker.exit_on_error or isinstance(error, Refusal)):
                raise
            self.error = error
            raise asyncio.CancelledError from None
        finally:
            self._work.close()
            # Each of these is a reference cycle.
            del worker.run, worker.cancel
            active_worker.set(None)  # type: ignore[arg-type]
        return result

    def __await__(self) -> Generator[Any, None, Any]:
        """As `await self._work`, except that once cancelled only its backend call goes on."""
        thrown: BaseException | None = None
        while part := self.backend_call if self.cancelled else self._work:
            self.executing = True
            try:
                future = part.throw(thrown) if thrown else part.send(None)
            except StopIteration as finished:
                if part is self._work:
                    return finished.value
                break
            finally:
                self.executing, thrown = False, None
            if self.cancelled and not self.backend_call:
                break
            try:
                yield future
            except BaseException as error:
                thrown = error
        raise asyncio.CancelledError


class Workers(WorkerManager):
    """Runs each worker as a `Job`, and calls `on_end` once Textual has finished with it."""

    def __init__(self, app: App[Any], on_end: Callable[[Job], None]) -> None:
        super().__init__(app)
        self.jobs: list[Job] = []
        self.input_number = 0
        """How many keys and clicks the player has sent."""
        self.answering = False
        """Whether what happens now was set off by the last of them."""
        self._on_end = on_end

    @property
    def executing(self) -> Job | None:
        """The job whose code is running at this moment."""
        return next((job for job in self.jobs if job.executing), None)

    def add_worker(self, worker: Worker[Any], start: bool = True, exclusive: bool = True) -> None:
        job, parent = Job(worker, self._ended), self.executing
        if parent or self.answering:
            job.input_number = parent.input_number if parent else self.input_number
        self.jobs.append(job)
        super().add_worker(worker, start, exclusive)

    def work_for_last_input(self, screen: Screen[Any]) -> bool:
        """Whether a job that it started is under way, for this screen."""
        jobs = (job for job in self.jobs if job.input_number == self.input_number)
        return any(job.screen is screen and not job.cancelled for job in jobs)

    def cancel_for(self, screens: list[Screen[Any]]) -> None:
        """Textual would let them go on until the screen is unmounted."""
        for job in self.jobs:
            if job.started and job.screen in screens:
                job.cancel()

    def _ended(self, job: Job) -> None:
        self.jobs.remove(job)
        self._on_end(job)
