"""The base of our own screens."""

import asyncio
from typing import Any, Generic, TypeVar, cast

from textual import events, on
from textual.await_complete import AwaitComplete
from textual.geometry import Size
from textual.notifications import SeverityLevel

from sshgame.tui.drawing import ACCENT, BAD, TEXT, Ink
from sshgame.tui.host.client_app import ClientApp
from sshgame.tui.host.internals import HostedScreen

ResultT = TypeVar("ResultT")

RESULT_SECONDS = 0.5


class ClientScreen(HostedScreen[ResultT], Generic[ResultT]):
    """A screen that is rendered once for each input, and freed as soon as it closes."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-medium"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]

    def __init__(
        self, name: str | None = None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(name, id, classes)
        self.client = cast(ClientApp, self.app)
        """This screen's own app. `app` is whichever app is running at the moment."""
        # Textual would set these only after a first layout without them.
        self.add_class(*self._size_classes(self.client.size), update=False)
        self.client.dispatcher.charge_for_screen()

    def _size_classes(self, size: Size) -> list[str]:
        axes = (self.HORIZONTAL_BREAKPOINTS or [], self.VERTICAL_BREAKPOINTS or [])
        return [
            max(point for point in breakpoints if point[0] <= extent)[1]
            for breakpoints, extent in zip(axes, size, strict=True)
            if breakpoints
        ]

    def should_wait(self) -> bool:
        return self.client.settler.holding and self.is_active

    async def on_event(self, event: events.Event) -> None:
        # Textual mounts no widget once the app is exiting, so these handlers would find none.
        if not (self.client.closing and isinstance(event, events.Mount | events.ScreenResume)):
            await super().on_event(event)

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        # Textual would match every rule again. A change of theme already reaches covered screens.
        event.refresh_styles = False

    @on(events.Resize)
    def _wait_for_size_classes(self) -> None:
        # Textual lays the screen out once with the old size's classes, and then changes them.
        self.client.settler.hold()

    def notify(self, message: str, *, severity: SeverityLevel = "information", **_: Any) -> None:
        """Show it until the next key. It is never read as markup."""
        if self.client.closing:
            return
        if not self.is_mounted:
            self.call_later(self.notify, message, severity=severity)
        elif severity == "error":
            self.refuse(message)
        else:
            self.say(message, ACCENT if severity == "warning" else TEXT)

    def say(self, text: str, ink: Ink = TEXT) -> None:
        """How this screen shows a notice."""
        raise NotImplementedError

    def refuse(self, text: str) -> None:
        """How it shows an error, such as the `Refusal` of one of its workers."""
        self.say(text, BAD)

    @property
    def busy(self) -> bool:
        """Whether a worker of this screen, or of one of its widgets, is under way."""
        jobs = self.client.workers.jobs
        return any(job.screen is self and not job.executing for job in jobs)

    @property
    def awaits_result(self) -> bool:
        """Whether what happens now is likely to be the result of a key on this screen."""
        jobs = self.client.workers.jobs
        lately = asyncio.get_running_loop().time() - self.worked_at < RESULT_SECONDS
        return lately or any(job.screen is self and job.input_number for job in jobs)

    def close(self) -> None:
        """Close this screen and any above it. Closing the last one leaves the game."""
        if self.client.screen_stack[:1] == [self]:
            self.client.leave()
        else:
            self.client.stacks.close(self)

    def dismiss(self, result: ResultT | None = None) -> AwaitComplete:
        """Textual would close whichever screen is on top, which may by now be a match."""
        while self in self.client.screen_stack[1:-1]:
            self.client.screen.dismiss()
        if self in self.client.screen_stack[1:]:
            return super().dismiss(result)
        self.close()
        return AwaitComplete()
