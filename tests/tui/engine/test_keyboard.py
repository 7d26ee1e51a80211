"""Metering by CPU, on a clock that moves only when a key is taken."""

import pytest

from sshgame.config import Limits
from sshgame.tui.engine import keyboard
from tests.support.screen import Client


class CostlyScreen:
    def __init__(self):
        self.client, self.turns, self.cpu = Client(), [], 0
        limits = Limits(keys_per_second=1000, paste_bytes=200)
        self.keyboard = keyboard.Keyboard(self.client, limits, self._take, lambda: True)

    def _take(self, inputs):
        self.turns.append([])
        for item in inputs:
            self.turns[-1].append(item)
            self.cpu += 1

    @property
    def taken(self):
        return [item for turn in self.turns for item in turn]


@pytest.fixture
async def screen(monkeypatch):
    screen = CostlyScreen()
    monkeypatch.setattr(keyboard, "thread_time", lambda: screen.cpu)
    monkeypatch.setattr(keyboard, "TURN_SECONDS", 3)
    monkeypatch.setattr(keyboard, "KEY_SECONDS", 1)
    yield screen
    screen.keyboard.close()


async def test_costly_keys_are_taken_in_turns_in_order_and_before_leaving(screen):
    screen.keyboard.received(b"abcde")
    screen.keyboard.received(b"fg")
    screen.keyboard.ended()
    assert screen.turns == [list("abc")]
    await screen.client.until(lambda: "ctrl+c" in screen.taken)
    assert screen.turns == [list("abc"), list("def"), ["g", "ctrl+c"]]


async def test_ctrl_c_does_not_wait_its_turn(screen):
    screen.keyboard.received(b"abcde")
    screen.keyboard.received(b"\x03")
    assert screen.taken == [*"abc", "ctrl+c"]


async def test_one_very_costly_key_pauses_the_client(screen, monkeypatch):
    screen.keyboard.received(b"a")
    assert not screen.client.paused
    monkeypatch.setattr(keyboard, "KEY_SECONDS", 1 / 2000)
    screen.keyboard.received(b"b")
    assert screen.client.paused


@pytest.mark.parametrize(("more", "kept"), [(3, 3), (4, 3)])
async def test_no_more_than_a_paste_of_keys_may_wait(screen, more, kept):
    screen.keyboard.received(b"a" * 200)
    screen.keyboard.received(b"b" * more)
    screen.keyboard.ended()
    await screen.client.until(lambda: "ctrl+c" in screen.taken)
    assert screen.taken.count("b") == kept
