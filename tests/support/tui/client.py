"""A client in memory: a channel whose output goes to a terminal emulator."""

import asyncio
from functools import cache

import pyte

from sshgame.channel import Terminal, clamp_size
from tests.support.simulated_time import come_to_rest

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "enter": "\r",
    "delete": "\x1b[3~",
    "shift+tab": "\x1b[Z",
    "space": " ",
    "tab": "\t",
    "escape": "\x1b",
    "backspace": "\x7f",
    "ctrl+c": "\x03",
}
STRAY_REPORT = "\x1b[9;9R"
SIZES = [(40, 20), (80, 24), (120, 36), (200, 50)]
TERMINALS = {
    "truecolor": {"term": "xterm-256color", "colorterm": "truecolor"},
    "256": {"term": "xterm-256color"},
    "16": {"term": "xterm"},
    "none": {"term": "xterm-256color", "no_color": True},
    "ascii": {"term": "vt100"},
}


@cache
def _as_seen(cell):
    """A blank shows neither its colour nor its weight."""
    if cell.data == " " and not cell.underscore:
        return cell._replace(fg="default", bold=False)
    return cell


class Client:
    def __init__(self, size=(80, 24), look="truecolor", **terminal):
        self.terminal = Terminal(size=clamp_size(*size), **(terminal or TERMINALS[look]))
        self.congested = self.paused = False
        self.output = bytearray()
        self.writes = 0
        self.listener = self.task = None
        self._screen = pyte.Screen(*self.terminal.size)
        self._stream = pyte.ByteStream(self._screen)
        self._fed = 0
        self._lines = {}
        self._early = []

    def attach(self, listener):
        self.listener = listener
        for data in self._early:
            listener.received(data)

    def write(self, data):
        self.output += data
        self.writes += 1

    write_error = write

    def pause_input(self):
        self.paused = True

    def resume_input(self):
        self.paused = False

    @property
    def frames(self):
        """What was sent, less the questions to the terminal that come first."""
        return self.output.partition(b"\x1b[2J")[2]

    @property
    def screen(self):
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        return self._screen

    @property
    def lines(self):
        screen = self.screen
        # Tests read this in a loop, and building every row each time is most of their work.
        for y in screen.dirty:
            row = screen.buffer[y]
            self._lines[y] = "".join([row[x].data for x in range(screen.columns)])
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def prose(self):
        """The text, and then again what stands beside a board at 80x24, with its lines joined."""
        return f"{self.text}\n{' '.join(word for line in self.lines for word in line[45:].split())}"

    @property
    def cells(self):
        """Every character with its colours and attributes."""
        screen = self.screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return [[_as_seen(row[x]) for x in range(screen.columns)] for row in rows]

    def find(self, text):
        """The column and row at which text begins."""
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def send(self, data):
        """Raw input, in one packet."""
        data = data.encode() if isinstance(data, str) else data
        if self.listener:
            self.listener.received(data)
        else:
            self._early.append(data)

    async def press(self, *keys):
        """Each is the name of a key, or text to type."""
        for key in keys:
            # What follows shows that an Esc stood alone, and that an Enter was not held down.
            self.send(KEYS.get(key, key))
            if key in ("escape", "enter"):
                self.send(STRAY_REPORT)
            await self.settle()

    async def click(self, x, y):
        await self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.listener.resized(*clamp_size(columns, rows))
        before = len(self.output)
        await self.until(lambda: b"\x1b[2J" in self.output[before:])
        await self.settle()

    @property
    def idle(self):
        """Whether the app has acted on all input so far, and has sent the result."""
        app = self.listener
        if app.closing:
            return True
        working = any(job.backend_call or not job.started for job in app.workers.jobs)
        if working or app.settler.removals.under_way or app.frames.due:
            return False
        return app.dispatcher.meter.idle and app.settler.takes_input()

    async def settle(self):
        """Wait until the app has acted on every key, and has sent the result."""
        await come_to_rest()
        while not self.idle:
            await self.until(lambda: self.idle)
            await come_to_rest()

    async def until(self, condition, seconds=30):
        clock = asyncio.get_running_loop().time
        deadline = clock() + seconds
        while not condition():
            assert not (self.task and self.task.done()), f"The app has ended on:\n{self.text}"
            assert clock() < deadline, f"Timed out on this screen:\n{self.text}"
            await asyncio.sleep(0.001)

    async def sees(self, text):
        await self.until(lambda: text in self.prose)
        await self.settle()

    async def loses_sight_of(self, text):
        await self.until(lambda: text not in self.prose)
        await self.settle()
