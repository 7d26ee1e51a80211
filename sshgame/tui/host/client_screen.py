"""The base of our own screens."""

import math
import time
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar, cast

from textual import events, on
from textual.geometry import Size

from sshgame.backend.core.errors import Refusal
from sshgame.tui.host.client_app import ClientApp
from sshgame.tui.host.internals import HostedScreen

T = TypeVar("T")
ResultT = TypeVar("ResultT")

RESULT_SECONDS = 0.5


class ClientScreen(HostedScreen[ResultT], Generic[ResultT]):
    """A screen that is rendered once for each input, and freed as soon as it closes."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-medium"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]

    def __init__(self) -> None:
        super().__init__()
        self.client = cast(ClientApp, self.app)
        """This screen's own app. `app` is whichever app is running at the moment."""
        self.gone = False
        self.acting = 0
        """How many calls of `act` are under way."""
        self._acted_at = -math.inf
        # Textual would set these only after a first layout without them.
        self.add_class(*self._size_classes(self.client.size), update=False)
        self.client.charge_for_screen()
        self.client.hold_input()

    def _size_classes(self, size: Size) -> list[str]:
        axes = (self.HORIZONTAL_BREAKPOINTS or [], self.VERTICAL_BREAKPOINTS or [])
        return [
            max(point for point in breakpoints if point[0] <= extent)[1]
            for breakpoints, extent in zip(axes, size, strict=True)
            if breakpoints
        ]

    def should_wait(self) -> bool:
        return self.client.holding and self.is_active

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
        self.client.hold_input()

    def on_unmount(self) -> None:
        self.gone = True

    def refuse(self, text: str) -> None:
        """Show why something could not be done."""
        raise NotImplementedError

    def act(self, work: Coroutine[Any, Any, T], then: Callable[[T], object] | None = None) -> None:
        """Await the backend without holding up keys.

        `then` gets the result, and `refuse` a refusal, unless the screen has closed meanwhile. So
        widgets are touched in `then`, and not in `work`.
        """

        async def run() -> None:
            try:
                result = await work
            except Refusal as refusal:
                self._finish(self.refuse, str(refusal))
            except Exception as error:
                self.client.crashed(error)
            else:
                if then:
                    self._finish(then, result)
            self.acting -= 1
            self._acted_at = time.monotonic()

        self.acting += 1
        self.client.spawn(run())

    @property
    def awaits_result(self) -> bool:
        """Whether what happens now is likely to be the result of this screen's last `act`."""
        return bool(self.acting) or time.monotonic() - self._acted_at < RESULT_SECONDS

    def _finish(self, callback: Callable[[T], object], value: T) -> None:
        if not self.gone and self in self.client.screen_stack:
            self.client.call(callback, value)
            self.client.hold_input()

    def close(self) -> None:
        """Close this screen and any above it. Closing the last one leaves the game."""
        if self.client.screen_stack[:1] == [self]:
            self.client.leave()
            return
        while self in self.client.screen_stack:
            self.client.pop_screen()
        self.client.hold_input()
