"""Two players press keys and resize at random. `screens` fails the test if an app crashes."""

import math
from contextlib import suppress
from random import Random

import pytest

from sshgame.backend.core.errors import Refusal
from sshgame.tui.host.input import held_enter
from tests.support.competitions import begin, organise
from tests.support.tui.client import KEYS
from tests.support.tui.duel import Duel

NAMED = ["enter"] * 6 + ["up", "down", "down", "left", "right", "tab", "space", "backspace"]
STAYING = [*(KEYS[name] for name in NAMED), *"?abcdefghijlmnoprstuvwxyz0123,.<@"]
ESCAPE = "\x1b\x1b[0n"


@pytest.fixture(autouse=True)
def _no_enter_is_held(monkeypatch):
    monkeypatch.setattr(held_enter, "FIRST_REPEAT_SECONDS", -math.inf)


async def press_at_random(screens, clients, random, steps, presses):
    """Return the kinds of screen that were reached."""
    pages = set()
    for _ in range(steps):
        name = random.choice(list(clients))
        client = clients[name]
        if client.session.end_reason is not None:
            await client.task
            client = clients[name] = await screens.connect(name)
        pages.add(type(client.listener.screen).__name__)
        for key in random.choices(presses, k=random.randint(1, 3)):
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
    return pages


async def connect_two(screens):
    return {name: await screens.connect(name) for name in ("Ada", "Grace")}


@pytest.mark.parametrize("seed", range(2))
async def test_no_run_of_keys_crashes_a_screen(screens, seed):
    clients, presses = await connect_two(screens), [*STAYING, *[ESCAPE] * 5]
    assert len(await press_at_random(screens, clients, Random(seed), 300, presses)) > 2


async def in_the_lobby(screens):
    return await connect_two(screens)


async def before_an_arena(screens):
    clients = await connect_two(screens)
    await organise(clients["Ada"].session)
    await screens.world.wait(2)
    return clients


async def in_a_slow_league(screens):
    clients = await connect_two(screens)
    sessions = [clients["Ada"].session, *[await screens.world.enter(n) for n in ("Bob", "Cy")]]
    await begin(screens.world, sessions, "league", clock="3d")
    await screens.world.wait(2)
    for client in clients.values():
        client.listener.call(client.listener.return_to_lobby)
    await screens.settle()
    return clients


def playing(game, moves):
    async def prepare(screens):
        duel = Duel(screens)
        await (duel.battle(game) if moves else duel.begin(game))
        await duel.play(moves)
        return {client.session.player.name: client for client in duel.seats}

    return prepare


# Places that keys from the lobby seldom reach: how to get there, and the screen that must show.
STARTS = {
    "talk": (in_the_lobby, ["t"], "TabbedPage"),
    "people": (in_the_lobby, ["m"], "TabbedPage"),
    "you": (in_the_lobby, ["p"], "TabbedPage"),
    "form": (in_the_lobby, ["f"], "MatchForm"),
    "puzzle": (in_the_lobby, ["d", "enter"], "PuzzleScreen"),
    "organising": (in_the_lobby, ["v", "o"], "OrganiseForm"),
    "arena": (before_an_arena, ["v", "enter"], "CompetitionScreen"),
    "league": (in_a_slow_league, ["v", "enter"], "CompetitionScreen"),
    "set-ups": (playing("flagship", 0), ["v"], "CautiousMenu"),
    "salvo": (playing("salvo", 6), [], "MatchScreen"),
    "flagship": (playing("flagship", 30), [], "MatchScreen"),
}


@pytest.mark.parametrize("start", STARTS)
async def test_nor_does_one_that_starts_further_in(screens, start):
    prepare, keys, page = STARTS[start]
    clients = await prepare(screens)
    for client in clients.values():
        await screens.press(client, *keys)
    assert page in await press_at_random(screens, clients, Random(0), 25, [*STAYING, ESCAPE])
