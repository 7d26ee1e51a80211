"""Real Chromium, in front of the real server."""

import json
import shutil
import time
from contextlib import contextmanager

import pyte
import pytest
from playwright.sync_api import sync_playwright

from tests.support.server import PATIENCE, Server, reserve_port

DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}


class WebServer(Server):
    """With the web on."""

    def __init__(self, folder, *, arguments=(), **how):
        self.web_port = reserve_port()
        self.url = f"http://127.0.0.1:{self.web_port}"
        super().__init__(folder, arguments=[*arguments, "--web-port", self.web_port], **how)


@contextmanager
def chromium(*flags):
    if not (path := shutil.which("chromium")):
        pytest.skip("Chromium is not installed (Debian: apt install chromium)")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", *flags]
        with playwright.chromium.launch(executable_path=path, args=flags) as browser:
            yield browser


class Tab:
    """A browser of its own. The page draws on a canvas, so its frames are also read into pyte."""

    def __init__(self, browser, device=DESKTOP, **options):
        self.context = browser.new_context(**device, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.touch = device.get("has_touch", False)
        self.page = self.context.new_page()
        self.errors = []
        self.sockets = 0
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.page.on("websocket", self._opened)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.context.close()
        assert failure or not self.errors

    def _opened(self, websocket):
        self.sockets += 1
        self.screen.reset()
        websocket.on("framesent", self._sent)
        websocket.on("framereceived", self._received)

    def _sent(self, text):
        match json.loads(text):
            case ["hello", _, [columns, rows], *_] | ["resize", [columns, rows]] if columns:
                self.screen.resize(rows, columns)

    def _received(self, frame):
        if isinstance(frame, bytes):
            self._stream.feed(frame)

    def open(self, url):
        self.page.goto(url)
        self.button("#start")

    def button(self, selector):
        (self.page.tap if self.touch else self.page.click)(selector)

    @property
    def lines(self):
        return self.screen.display

    @property
    def text(self):
        return "\n".join(self.lines)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"Timed out.\n{self.text}\n{self.errors}"
            self.page.wait_for_timeout(20)
        return found

    def sees(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def says(self, text, selector="#words"):
        """Wait for words on the page itself."""
        self.until(lambda: text in self.page.inner_text(selector))

    def press(self, *keys):
        """A key's name, such as Enter, or else text to type."""
        for key in keys:
            named = key.startswith("Arrow") or key in ("Enter", "Escape", "Tab")
            (self.page.keyboard.press if named else self.page.keyboard.type)(key)

    def find(self, text):
        """Return the column and row where the text is last shown."""
        self.sees(text)
        return max((y, line.index(text)) for y, line in enumerate(self.lines) if text in line)[::-1]

    def tap(self, place):
        """Tap a cell, or some words."""
        column, row = self.find(place) if isinstance(place, str) else place
        # The page may not yet have acted on the frame that asks for the mouse.
        box = self.page.locator(".enable-mouse-events .xterm-screen").bounding_box()
        x = box["x"] + (column + 0.5) * box["width"] / self.screen.columns
        y = box["y"] + (row + 0.5) * box["height"] / self.screen.lines
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)
