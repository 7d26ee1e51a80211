"""Two players press keys and resize at random. `screens` fails the test if an app crashes."""

import math
from contextlib import suppress
from random import Random

import pytest

from sshgame.backend import Refusal
from sshgame.tui.host.input import held_enter
from tests.support.tui.client import KEYS

NAMED = ["enter"] * 6 + ["up", "down", "down", "left", "right", "tab", "space"]
PRESSES = [*(KEYS[name] for name in NAMED), *"?abcefghjlmnoprstuwxy123", *["\x1b\x1b[0n"] * 5]


@pytest.mark.parametrize("seed", range(3))
async def test_no_run_of_keys_crashes_a_screen(screens, monkeypatch, seed):
    monkeypatch.setattr(held_enter, "FIRST_REPEAT_SECONDS", -math.inf)
    random, names, pages = Random(seed), ["Ada", "Grace"], set()
    clients = {name: await screens.connect(name) for name in names}
    for _ in range(300):
        name = random.choice(names)
        client = clients[name]
        if client.session.end_reason is not None:
            await client.task
            client = clients[name] = await screens.connect(name)
        pages.add(type(client.listener.screen))
        for key in random.choices(PRESSES, k=random.randint(1, 3)):
            client.send(key)
        if random.random() < 0.1:
            x, y = random.randint(1, 80), random.randint(1, 24)
            client.send(f"\x1b[<{random.choice([0, 0, 64, 65])};{x};{y}M")
        if random.random() < 0.05:
            client.listener.resized(random.randint(38, 140), random.randint(19, 40))
        if random.random() < 0.05:
            # Random keys seldom find their way out of a match.
            for handle in list(client.session.handles.values()):
                with suppress(Refusal):
                    await handle.resign()
        await (screens.settle() if random.random() < 0.5 else client.settle())
    assert len(pages) > 2
