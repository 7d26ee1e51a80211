"""Two players press keys, click, paste and resize at random. `screens` fails if an app crashes."""

import math
from contextlib import suppress
from random import Random

import pytest

from sshgame.backend.core.errors import Refusal
from sshgame.tui.host.input import held_enter
from sshgame.tui.screens.lobby import LobbyScreen
from sshgame.tui.screens.match import MatchScreen
from tests.support.competitions import begin, organise
from tests.support.tui.client import KEYS
from tests.support.tui.duel import Duel, handle_of
from tests.support.tui.games import keys_for

NAMED = ["enter"] * 6 + ["up", "down", "down", "left", "right", "tab", "space", "backspace"]
STAYING = [*(KEYS[name] for name in NAMED), *"?abcdefghijlmnoprstuvwxyz0123,.<@"]
PASTES = ["", "b7\r", "[/b] 海戦 👍🏽", "\x1b[A\tq\n" * 40]
ESCAPE = "\x1b\x1b[0n"


@pytest.fixture(autouse=True)
def _no_enter_is_held(monkeypatch):
    monkeypatch.setattr(held_enter, "FIRST_REPEAT_SECONDS", -math.inf)


def send_at_random(client, random, presses):
    for key in random.choices(presses, k=random.randint(1, 3)):
        client.send(key)
    if random.random() < 0.2:
        # Presses, releases and the wheel, alone or in pairs, inside the screen and beyond it.
        for _ in range(random.randint(1, 2)):
            x, y = (random.randint(1, random.choice([n, n, 400])) for n in (80, 24))
            button = random.choice([0, 0, 0, 2, 64, 65])
            for final in random.choice(["Mm", "Mm", "M", "m"]):
                client.send(f"\x1b[<{button};{x};{y}{final}")
    if random.random() < 0.05:
        client.send(f"\x1b[200~{random.choice(PASTES)}\x1b[201~")
    if random.random() < 0.05:
        client.listener.resized(random.randint(38, 140), random.randint(19, 40))


async def back_out(screens, client):
    """Press Esc as far as the lobby or a board. Each screen on the way must answer it."""
    app = client.listener
    await client.resize(80, 24)
    for _ in range(20):
        await screens.settle()
        await client.until(lambda: not app.guarding_input)
        screen, focused = app.screen, app.focused
        assert focused is not None or not screen.focus_chain, f"No focus on:\n{client.text}"
        if isinstance(screen, LobbyScreen):
            return
        if isinstance(screen, MatchScreen) and focused is screen.panel:
            return
        before = client.text
        await screens.press(client, "escape")
        changed = (app.screen, app.focused, client.text) != (screen, focused, before)
        assert changed, f"Esc does nothing on:\n{before}"
    raise AssertionError(f"There is no way out of:\n{client.text}")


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
        send_at_random(client, random, presses)
        if random.random() < 0.05:
            # Random keys seldom find their way out of a match.
            for handle in list(client.session.handles.values()):
                with suppress(Refusal):
                    await handle.resign()
        await (screens.settle() if random.random() < 0.5 else client.settle())
    await screens.settle()
    for client in clients.values():
        if client.session.end_reason is None:
            await back_out(screens, client)
            await screens.press(client, "?")
            assert "The aim" in client.text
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


@pytest.mark.parametrize("seed", range(4))
async def test_after_any_run_of_input_a_typed_square_and_enter_still_fire(screens, seed):
    duel, random = Duel(screens), Random(seed)
    await duel.battle(clock="none")
    # These two open the menu, from which the match could be ended.
    presses = [key for key in STAYING if key not in "mw"]
    for _ in range(4):
        for _ in range(12):
            send_at_random(random.choice(duel.seats), random, presses)
            await screens.settle()
        seat, move = duel.next_move()
        client, shots = duel.seats[seat], len(duel.view().events)
        await back_out(screens, client)
        await screens.press(client, *keys_for(duel.view(seat), move))
        # Squares that were queued out of turn may follow it.
        shot = handle_of(client).view.game.events[shots]
        assert (shot.seat, shot.square) == (seat, move.squares[0])
