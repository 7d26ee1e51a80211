"""One client's display: the frame that it should show, and sending what has changed."""

import re
from collections.abc import Iterable
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.geometry import Offset, Region, Size

from sshgame.channel import Channel, Terminal, clamp_size
from sshgame.tui.drawing import ACCENT, Canvas, wrap
from sshgame.tui.host.input.parser import CursorReport, Report
from sshgame.tui.host.internals import ComposedRow
from sshgame.tui.host.output.capabilities import detect_capabilities
from sshgame.tui.host.output.painter import Painter
from sshgame.tui.host.output.strips import copy_strips
from sshgame.tui.host.output.window import Window
from sshgame.tui.themes import Palette

SMALLEST = Size(40, 20)
WIDTH_PROBE = "─▌·←"
"""Some terminals draw these two columns wide. Where the cursor ends up tells whether this does."""

# Alternate screen, hidden cursor, no line wrap, mouse clicks, marked pastes.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
# The screen is cleared for terminals that have no alternate one.
_LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
# The first frame clears whatever a terminal prints of a question that it does not know.
_ASK_WIDTH = f"\x1b[H{WIDTH_PROBE}\x1b[6n"
# Set a 24-bit colour and ask what was kept (DECRQSS), and ask for the capability Tc (XTGETTCAP).
_ASK_DEPTH = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m\x1bP+q5463\x1b\\"
_HAS_TRUECOLOR = re.compile(r"P[01]\$r.*48[:;]2[:;](\d*:)?1[:;]2[:;]3\D|P1\+r5463")
# Textual sets the mouse pointer's shape with this, and older terminals print it as text.
_POINTER_SHAPE = "\x1b]22;"


class Display:
    def __init__(self, channel: Channel, palette: Palette) -> None:
        terminal = channel.terminal or Terminal()
        self.size = Size(*clamp_size(*terminal.size))
        self.detected = detect_capabilities(terminal)
        """What the terminal seems able to show. The painter has what it is sent."""
        self.painter = Painter(self.detected, palette)
        self.window = Window(terminal.term)
        self.plain_command = ""
        """Offered to a terminal that is too small."""
        self.channel, self._term = channel, terminal.term.lower()
        self._frame = Canvas(0, 0)
        self._opening: str | None = None
        self._measuring = False

    # The terminal

    def open(self) -> None:
        """Nothing waits for the terminal's answers: they come among its keys."""
        self._measuring = self.painter.capabilities.unicode
        self._opening = _ENTER + _ASK_WIDTH * self._measuring
        # GNU screen passes the question on to the terminal outside it, which is not the one to ask.
        passes_on = self._term.startswith("screen")
        if self._measuring and self.detected.depth in ("256", "16") and not passes_on:
            self._opening += _ASK_DEPTH

    def read_answer(self, answer: CursorReport | Report) -> None:
        if isinstance(answer, Report):
            if self.detected.depth != "none" and _HAS_TRUECOLOR.match(answer.text):
                self.detected = self.detected._replace(depth="truecolor")
        elif self._measuring and answer.y == 0:
            self._measuring = False
            if len(WIDTH_PROBE) < answer.x <= 2 * len(WIDTH_PROBE):
                self.detected = self.detected._replace(wide_symbols=True)

    def write(self, data: str) -> None:
        if data and self._opening is not None:
            # The opening goes with the first frame, to save a packet.
            self.channel.write((self._opening + data).encode())
            self._opening = ""

    def close(self) -> None:
        if self._opening == "":
            self.write(self.window.restore() + _LEAVE)
        self._opening = None

    # Frames

    @property
    def layout_size(self) -> Size:
        """The size at which screens are laid out."""
        return Size(max(self.size.width, SMALLEST.width), max(self.size.height, SMALLEST.height))

    @property
    def too_small(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    def copy_composed(self, size: Size | None, rows: Iterable[ComposedRow]) -> None:
        """Take what the compositor has rendered: a whole screen of this size, or a part."""
        if size is not None and size != (self._frame.width, self._frame.height):
            self._frame = Canvas(size.width, size.height)
        for x, y, strips in rows:
            copy_strips(self._frame, x, y, strips, self.painter.palette)

    def copy_drawn(self, region: Region, canvas: Canvas) -> None:
        """Take the rows that a widget has drawn on since the last time."""
        for y in canvas.touched:
            self._frame.stamp(region.x, region.y + y, canvas.rows[y], canvas.inks[y])
        canvas.touched.clear()

    def send(self, cursor: Offset | None) -> None:
        """Bring the terminal up to date. No frame is sent until one fits its size."""
        data = ""
        if self.too_small:
            data = self.painter.paint(self._notice())
        elif self.size == (self._frame.width, self._frame.height):
            data = self.painter.paint(self._frame, cursor)
        self.write(data + self.window.changes(self.painter.capabilities.unicode))

    def _notice(self) -> Canvas:
        text = f"More room, please: {SMALLEST.width}x{SMALLEST.height} or larger. Nothing is lost."
        if self.size.width >= SMALLEST.width:
            text += " Hold a phone upright."
        if self.plain_command:
            text += f"\n\nPlain mode fits any size:\n{self.plain_command}"
        text += "\n\nPress q to quit."
        canvas = Canvas(*self.size)
        top = max(canvas.height - len(wrap(text, canvas.width)), 0) // 2
        canvas.paragraph(canvas.region, top, text, ACCENT, align="center")
        return canvas


class DisplayDriver(Driver):
    """Textual's way to the display."""

    def __init__(self, display: Display, app: App[Any], **arguments: Any) -> None:
        super().__init__(app, **arguments)
        self._client_display = display

    def write(self, data: str) -> None:
        if not data.startswith(_POINTER_SHAPE):
            self._client_display.write(data)

    def start_application_mode(self) -> None:
        self._client_display.open()

    def stop_application_mode(self) -> None:
        self._client_display.close()

    def disable_input(self) -> None:
        """Input never passes through the driver."""

    def open_url(self, *args: Any, **kwargs: Any) -> None:
        """The stock driver would open a browser on the server."""

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        """The stock driver would write a file on the server."""
