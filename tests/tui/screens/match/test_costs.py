"""Guards on what a screen costs to serve. Time and memory are measured in benchmarks/."""

import asyncio
import gc
import weakref
from functools import partial
from itertools import cycle
from unittest.mock import Mock

import msgspec
import pytest
from textual.events import Resize
from textual.geometry import Size

from sshgame.backend.core.note_saver import NoteSaver
from sshgame.config import Limits, Settings
from sshgame.games import GAMES, all_squares
from sshgame.tui.host.output.repaint_queue import RepaintQueue
from sshgame.tui.screens.match import boards
from tests.support.backend import until
from tests.support.tui.client import KEYS, SIZES, Client
from tests.support.tui.duel import Duel, handle_of
from tests.support.tui.games import DRIVERS
from tests.support.tui.screens import Screens
from tests.support.tui.snapshots import describe

SWEEP = [key for way in ("right", "left") * 5 for key in (*[way] * 9, "down")]


def gone_without_a_full_collection(references):
    """Textual's layout leaves young garbage, which the server collects all the time."""
    gc.collect(1)
    return not any(reference() for reference in references)


async def sent_for(client, key):
    before = len(client.output), client.writes
    await client.press(key)
    return len(client.output) - before[0], client.writes - before[1]


@pytest.mark.parametrize(("look", "mean", "most"), [("256", 90, 150), ("truecolor", 105, 170)])
@pytest.mark.parametrize("game", GAMES)
async def test_bytes_for_a_screen_and_for_a_key(duel, game, look, mean, most):
    await duel.battle(game)
    await duel.play(DRIVERS[game].mid_game)
    client = await duel.reconnect(0, Client(look=look))
    assert len(client.output) <= 8000
    await client.press(DRIVERS[game].top_left)
    costs = [await sent_for(client, key) for key in SWEEP]
    sizes = [size for size, _ in costs if size]
    assert max(sizes) <= most
    assert sum(sizes) / len(sizes) <= mean
    assert max(writes for _, writes in costs) == 1
    # Drawing only the cursor's squares leaves the screen as a whole redraw would.
    before = client.writes
    client.listener.call(client.listener.screen.panel.redraw)
    await client.settle()
    assert client.writes == before


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("game", GAMES)
async def test_the_short_cut_shows_what_the_compositor_would(duel, game, size):
    first, _ = await duel.battle(game, clients=[Client(size), Client(size)])
    app = first.listener
    for keys in (["b2"], ["right", "down"], ["t"], ["escape", "up"], ["m"], ["escape"], ["o"]):
        await first.press(*keys)
        await duel.play(3)
        shown, writes = describe(first), first.writes
        for screen in app.screen_stack:
            for widget in screen.walk_children(with_self=True):
                app.call(widget.refresh)
        app.settler.hold()
        await first.settle()
        assert (describe(first), first.writes) == (shown, writes)


async def test_an_idle_screen_sends_only_the_digits_of_its_clock(duel):
    first, _ = await duel.battle(clock="1.25+0")
    await duel.play(2)
    app, timers = first.listener, []
    app.settler.call_in = lambda *timer: timers.append(timer) or Mock()
    app.call(app.screen.follow_match)
    before, readings = len(first.output), []
    for _ in range(3):
        seconds, ring = timers.pop()
        duel.screens.world.clock.elapsed += seconds
        app.call(ring)
        await first.settle()
        readings.append(first.lines[0].split()[0])
    assert readings == ["▸1:10", "▸1:00", "▸0:59"]
    assert len(first.output) - before < 120


async def test_without_a_clock_an_idle_screen_has_no_timer(duel):
    first, _ = await duel.battle(clock="none")
    await duel.play(4)
    timers = asyncio.get_running_loop()._scheduled
    # Textual's timers wait out one period before they notice that they are paused.
    await first.until(lambda: all(timer.cancelled() for timer in timers))


async def test_keys_in_one_packet_and_keys_to_a_congested_client_share_a_frame(duel):
    first, _ = await duel.battle()
    assert (await sent_for(first, KEYS["left"] * 3))[1] == 1
    first.congested = True
    before = first.writes
    await duel.press(first, "up", "up", "enter")
    assert first.writes == before
    first.congested = False
    first.listener.drained()
    await first.sees("You fired at B3")
    assert first.writes == before + 1


async def test_keys_that_come_too_fast_are_slowed_and_none_is_lost(tmp_path):
    async with Screens(tmp_path, settings=Settings(limits=Limits(keys_per_second=40))) as screens:
        first, _ = await Duel(screens).battle()
        first.send("hl" * 15)
        assert not first.paused
        first.send("hl" * 20 + "b9")
        assert first.paused
        await first.until(lambda: not first.paused)
        assert "B9" in first.text


@pytest.mark.parametrize("motion", [True, False])
async def test_motion_is_brief_and_optional(duel, splash, monkeypatch, motion):
    # A frame that is over before a busy machine paints it is never sent.
    monkeypatch.setattr(boards, "SPLASH_SECONDS", 0.6)
    first, _ = await duel.battle()
    preferences = msgspec.structs.replace(first.session.player.preferences, motion=motion)
    await first.session.account.set_preferences(preferences)
    before = len(first.output)
    await handle_of(first).move(f"fire {duel.view(1).layouts[1][0][0]}")
    await first.sees("You fired")
    await first.until(lambda: "~" not in first.text)
    assert (b"~" in first.output[before:]) == motion


async def test_a_crowded_server_shows_the_shot_without_its_splash(duel, splash, monkeypatch):
    first, _ = await duel.battle()
    monkeypatch.setattr(RepaintQueue, "crowded", True)
    before = len(first.output)
    await handle_of(first).move(f"fire {duel.view(1).layouts[1][0][0]}")
    await first.sees("You fired")
    assert b"~" not in first.output[before:]


async def test_matches_are_freed_without_the_collector(duel):
    gc.collect()
    gc.disable()
    try:
        players = await duel.battle()
        match = weakref.ref(handle_of(players[0])._live)
        for player in players:
            await player.press("ctrl+c")
            await player.task
            player.listener = None
        await duel.screens.world.backend.shared(NoteSaver).save()
        await until(lambda: match() is None, timeout=15)
    finally:
        gc.enable()


async def test_a_match_is_four_widgets_and_an_app_is_freed_without_a_full_collection(duel):
    gc.disable()
    try:
        first, _ = await duel.battle("salvo")
        await duel.play(3)
        app = first.listener
        assert [len(screen.walk_children()) for screen in app.screen_stack] == [4]
        await first.press("t", "hello")
        gc.collect()
        references = [weakref.ref(part) for part in (app, *app.screen_stack, app.screen.panel)]
        await first.press("ctrl+c")
        await first.task
        first.listener = first.task = app = None
        duel.screens.clients.remove(first)
        await duel.screens.settle()
        await first.until(partial(gone_without_a_full_collection, references), seconds=15)
    finally:
        gc.enable()


async def test_a_closed_page_is_freed_without_a_full_collection(duel):
    gc.disable()
    try:
        first, _ = await duel.battle()
        references = [weakref.ref(first.listener.screen), weakref.ref(first.listener.screen.panel)]
        await first.press("?")
        gc.collect()
        references.append(weakref.ref(first.listener.screen))
        await handle_of(first).resign()
        first.listener.call(first.listener.screen_stack[0].close)
        await first.until(partial(gone_without_a_full_collection, references), seconds=15)
        await first.sees("2 here")
    finally:
        gc.enable()


async def test_pages_cannot_be_opened_faster_than_they_are_removed(duel):
    first, _ = await duel.battle()
    counts = []

    def count_tasks(loop, work, **options):
        counts.append(len(asyncio.all_tasks(loop)))
        return asyncio.Task(work, loop=loop, **options)

    asyncio.get_running_loop().set_task_factory(count_tasks)
    first.send("??" * 12 + "b9")
    await first.sees("B9")
    assert max(counts) - min(counts) < 60


async def test_a_resize_that_is_overtaken_by_a_smaller_one_is_passed_over(duel):
    first, _ = await duel.battle()
    app = first.listener
    app.screen.post_message(Resize(Size(140, 40), Size(140, 40)))
    await first.settle()
    await first.resize(60, 22)
    await first.press("b9")
    assert "B9" in first.text


async def test_each_look_is_a_saved_preference_away(screens):
    client = await screens.connect("Ada", Client())
    wanted = msgspec.structs.replace(
        client.session.player.preferences, colours="16", glyphs="ascii"
    )
    before = len(client.output)
    await client.session.account.set_preferences(wanted)
    await client.until(lambda: len(client.output) > before)
    later = await screens.connect("Ada", Client())
    for output in (client.output[client.output.rindex(b"\x1b[2J") :], later.output):
        assert output.isascii()
        assert b"38;" not in output


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=str)
async def test_a_line_of_chat_scrolls_as_it_is_typed_with_no_new_layout(duel, monkeypatch, size):
    first, _ = await duel.battle("battleship", clients=[Client(size), Client()])
    await first.press("t", "start ")
    screen = first.listener.screen
    layouts = Mock(wraps=screen._refresh_layout)
    with monkeypatch.context() as patch:
        patch.setattr(screen, "_refresh_layout", layouts)
        await first.press("of a line")
    assert not layouts.called
    await first.press(" that goes on" * 7, " to its end")
    assert "to its end" in first.text
    assert "start of" not in first.text
    await first.press("home")
    assert "start of" in first.text


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_drawing_only_what_a_shot_changed_leaves_the_screen_right(duel, size):
    first, _ = await duel.battle(clients=[Client(size), Client()], clock="none")
    for seat, move in zip(cycle((0, 1)), moves_with_sinkings(duel)):
        await handle_of(duel.seats[seat]).move(move)
        await duel.screens.settle()
        writes = first.writes
        first.listener.call(first.listener.screen.panel.redraw)
        await first.settle()
        assert first.writes == writes, move


def moves_with_sinkings(duel):
    """For each side in turn: a miss, a hit, a miss, a sinking, and two more misses."""
    plans = []
    for target in (1, 0):
        ships = duel.view(target).layouts[target]
        water = [at for at in all_squares(10) if not any(at in ship for ship in ships)]
        plans.append([water[0], ships[-1][0], water[1], ships[-1][1], *water[2:4]])
    return [f"fire {square}" for pair in zip(*plans, strict=True) for square in pair]
