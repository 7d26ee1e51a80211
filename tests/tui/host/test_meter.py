"""Metering by CPU, on a clock that moves only when a key is taken."""

import math

import pytest

from sshgame.backend.core.work import loop_turns
from sshgame.config import Limits
from sshgame.tui.host.input import meter
from sshgame.tui.host.input.held_enter import REPEAT_SECONDS, HeldEnterFilter
from sshgame.tui.host.input.meter import WholeLoop
from tests.support.tui.client import Client


class CostlyScreen:
    def __init__(self):
        self.client, self.turns, self.cpu = Client(), [], 0
        limits = Limits(keys_per_second=1000, paste_bytes=200)
        self.meter = meter.InputMeter(self.client, limits, self._take, lambda: True, WholeLoop())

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
    monkeypatch.setattr(meter, "thread_time", lambda: screen.cpu)
    monkeypatch.setattr(meter, "TURN_SECONDS", 3)
    monkeypatch.setattr(meter, "KEY_SECONDS", 1)
    yield screen
    screen.meter.close()


async def test_costly_keys_are_taken_in_turns_in_order_and_before_leaving(screen):
    screen.meter.received(b"abcde")
    screen.meter.received(b"fg")
    screen.meter.ended()
    assert screen.turns == [list("abc")]
    await screen.client.until(lambda: "ctrl+c" in screen.taken)
    assert screen.turns == [list("abc"), list("def"), ["g", "ctrl+c"]]


async def test_ctrl_c_does_not_wait_its_turn(screen):
    screen.meter.received(b"abcde")
    screen.meter.received(b"\x03")
    assert screen.taken == [*"abc", "ctrl+c"]


async def test_keys_wait_until_the_work_that_they_set_off_is_paid_for(screen):
    screen.meter.charge_work(1000 * meter.WORK_BURST_SECONDS - 100)
    screen.meter.received(b"a")
    assert screen.taken == ["a"]
    screen.meter.charge_work(300)
    screen.meter.received(b"b")
    assert screen.taken == ["a"]
    await screen.client.until(lambda: screen.taken == ["a", "b"])


@pytest.mark.parametrize(
    ("times", "acts"),
    [
        ([0, 0.5, *(0.5 + n / 30 for n in range(1, 60))], 1),
        ([0, 0.25, 0.34, 0.43, 0.52], 1),
        ([0, 1.0, 1.1, 1.2, 1.45, 1.48], 1),
        ([0, 0.2, 0.4], 3),
        ([0, 0.5, 0.53, 0.56, 1.0], 2),
        ([0, 2, 4], 3),
    ],
    ids=["held", "held on a Mac", "held on an uneven link", "tapped", "released", "slow"],
)
def test_a_held_enter_acts_once(times, acts):
    held, passed = HeldEnterFilter(), []
    for now, following in zip(times, [*times[1:], math.inf], strict=True):
        passed += held.filter(["enter"], now)
        if following - now > REPEAT_SECONDS:
            passed += held.release()
    assert passed == ["enter"] * acts


@pytest.mark.parametrize(("more", "kept"), [(3, 3), (4, 3)])
async def test_no_more_than_a_paste_of_keys_may_wait(screen, more, kept):
    screen.meter.received(b"a" * 200)
    screen.meter.received(b"b" * more)
    screen.meter.ended()
    await screen.client.until(lambda: "ctrl+c" in screen.taken)
    assert screen.taken.count("b") == kept


async def test_the_screens_of_a_busy_address_wait_their_turn(screens, monkeypatch):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    monkeypatch.setattr(loop_turns, "FREE_SECONDS", 1)
    ada.session.work.charge(1000)
    for client in (ada, grace):
        client.send("?")
    assert (ada.listener.settler.holding, grace.listener.settler.holding) == (False, True)
    await ada.sees("The aim")
