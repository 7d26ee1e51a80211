"""What one visitor can use up, with the default settings."""

import asyncio
import itertools
import shutil
from types import SimpleNamespace

import psutil
import pytest
from msgspec.structs import replace

from sshgame.addresses import THIS_MACHINE, address_group
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.core.errors import Refusal
from sshgame.backend.core.quotas import REPEATS, STORAGE
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.match.create import MATCHES
from sshgame.backend.people.people import People
from sshgame.backend.talk.talk import Talk
from sshgame.config import Limits, Settings
from sshgame.durations import DAY, HOUR, MINUTE
from tests.support import pests
from tests.support.backend import World, until
from tests.support.competitions import organise, table
from tests.support.refusals import refused

FAR, ELSEWHERE = "192.0.2.7", "198.51.100.9"


@pytest.fixture
async def sqlite_world(open_sqlite):
    world = World(open_sqlite, Settings())
    pests.skip_waits(await world.start())
    yield world
    await world.stop()


def count(world, table):
    return world.backend.store.read(lambda tx: tx.value(f"SELECT COUNT(*) FROM {table}"))


def computer(world, session):
    return session.lobby.play_computer(world.backend.match_config("battleship"), "cadet")


def note_charges(world):
    """Return a list that gains the bytes of each charge to STORAGE."""
    charged, count_really = [], world.backend.context.quotas.count

    def noting(quota, *more, times=1):
        if quota is STORAGE:
            charged.append(times)
        count_really(quota, *more, times=times)

    world.backend.context.quotas.count = noting
    return charged


async def test_a_loop_of_aborts_is_refused_and_leaves_nothing(world):
    guest = await world.enter(address=FAR)
    for _ in range(30):
        await (await computer(world, guest)).abort()
    with refused("limit", "too fast"):
        await computer(world, guest)
    await (await computer(world, await world.enter("cy", address=FAR))).abort()
    guest.end("Gone.")
    # Cy's match stays while it is on her screen.
    for _ in range(2):
        await world.wait(HOUR + 1)
    assert [await count(world, table) for table in ("matches", "seats", "players")] == [1, 2, 1]


async def test_rematches_count_as_matches(sqlite_world):
    world, guest = sqlite_world, await sqlite_world.enter(address=FAR)
    handle = await computer(world, guest)
    with refused("limit", "too fast"):
        for _ in range(31):
            await world.play([handle], 2)
            await handle.resign()
            await handle.rematch()
            await world.settle()
            handle = next(each for each in guest.handles.values() if each.view.playing)


async def test_a_match_with_a_move_or_from_before_the_upgrade_is_kept(world, ada, handles):
    await handles[0].resign()
    await (await computer(world, ada)).abort()
    await world.backend.store.write(lambda tx: tx.run("DELETE FROM unplayed_matches"))
    moved = await computer(world, ada)
    await world.play([moved], 2)
    await moved.resign()
    await world.wait(400 * DAY)
    assert await count(world, "matches") == 3


async def test_a_bot_is_slowed_and_not_refused(sqlite_world):
    world, bot = sqlite_world, await sqlite_world.enter("robo", FrontEnd.API)
    for _ in range(40):
        await (await computer(world, bot)).resign()
    assert world.clock.elapsed == pytest.approx(20, abs=1)


async def test_a_bot_leaves_its_addresss_people_their_share(sqlite_world):
    world = sqlite_world
    bot, person = await world.enter("robo", FrontEnd.API), await world.enter("ada")
    world.backend.context.quotas.count(STORAGE, bot.work.owner, times=1_500_000)
    await computer(world, person)
    assert world.clock.elapsed == 0
    await computer(world, bot)
    assert world.clock.elapsed > 0


async def test_with_its_storage_spent_an_address_finishes_its_match_and_begins_none(sqlite_world):
    world, ada = sqlite_world, await sqlite_world.enter("ada")
    handle = await computer(world, ada)
    world.backend.context.quotas.count(STORAGE, ada.work.owner, times=2_000_000)
    with refused("limit", "Your address"):
        await computer(world, ada)
    await world.play([handle], 2)
    assert world.clock.elapsed > 0
    await computer(world, await world.enter("bob", address=ELSEWHERE))


@pytest.mark.parametrize("way", pests.WAYS)
async def test_an_address_is_charged_for_what_it_stores(sqlite_world, way):
    """So the rates of STORAGE bound it."""
    world, charged = sqlite_world, note_charges(sqlite_world)
    before = await pests.database_bytes(world)
    while sum(charged) < 60_000:
        assert await pests.as_a_new_guest(world, way)
    assert await pests.database_bytes(world) - before < sum(charged)


async def test_notes_are_charged_as_they_grow(sqlite_world):
    world, ada = sqlite_world, await sqlite_world.enter("ada")
    handle = await computer(world, ada)
    for _ in range(500):
        for text in ("x" * 4000, ""):
            handle.save_notes(pencil=text)
    with refused("limit", "Your address"):
        await computer(world, ada)


async def test_a_class_of_forty_meets_no_limit(sqlite_world):
    world, teacher = sqlite_world, await sqlite_world.enter("teacher", address=FAR)
    pupils = await asyncio.gather(*(world.enter(f"pupil{n}", address=FAR) for n in range(40)))
    slow = world.backend.match_config("salvo", clock="1d")
    for pupil in pupils:
        with refused("not_found"):
            await pupil.lobby.join("222-222")
        await pupil.use(Talk).say("hello")
        await pupil.lobby.challenge("teacher", slow)
        for _ in range(3):
            await (await computer(world, pupil)).abort()
    await world.settle()
    assert (len(teacher.challenges), world.clock.elapsed) == (40, 0)


async def test_a_class_that_plays_and_chats_for_an_hour_every_day_meets_no_limit(sqlite_world):
    """What one pupil's match is charged is measured, and then repeated for all, for a year."""
    world, quotas = sqlite_world, sqlite_world.backend.context.quotas
    pupil, charged = await world.enter("ada", address=FAR), note_charges(world)
    handle = await computer(world, pupil)
    for _ in range(46):
        await world.play([handle], 1)
    for _ in range(3):
        await pupil.use(Talk).say("Who is next? I am nearly done here.")
    match_bytes = sum(charged)
    for _day in range(365):
        for _five_minutes in range(12):
            quotas.count(STORAGE, pupil.work.owner, times=40 * match_bytes)
            assert quotas.objection(MATCHES, pupil.work.owner) is None
            world.clock.elapsed += 5 * MINUTE
        world.clock.elapsed += 23 * HOUR


def test_an_address_may_store_under_5_mb_in_ten_minutes_and_100_in_a_month():
    def most(seconds):
        return min(rate.count * (1 + seconds / rate.seconds) for rate in STORAGE.rates)

    assert most(10 * MINUTE) < 5_000_000
    assert most(30 * DAY) < 100_000_000


async def test_right_codes_at_one_moment_are_not_refused_as_guesses(world, ada):
    code = await organise(ada, public=False)
    pupils = [await world.enter(address=FAR) for _ in range(40)]
    for pupil in pupils:
        with refused("not_found"):
            await pupil.use(Competitions).enter("2222-2222")
    await asyncio.gather(*(pupil.use(Competitions).enter(code) for pupil in pupils))
    assert len(await table(ada, code)) == 40


async def test_wrong_codes_at_one_moment_are_all_paid_for(sqlite_world):
    world = sqlite_world
    world.backend.settings = replace(world.settings, limits=Limits(wrong_codes_per_minute=2))
    guessers = [await world.enter(address=FAR) for _ in range(6)]
    await asyncio.gather(*(each.lobby.join("222-222") for each in guessers), return_exceptions=True)
    await world.wait(2 * MINUTE)
    with refused("limit", "wrong codes"):
        await guessers[0].lobby.join("222-222")
    await world.wait(MINUTE)
    with refused("not_found"):
        await guessers[0].lobby.join("222-222")


async def test_one_address_cannot_fill_a_players_challenges(sqlite_world):
    world, ada = sqlite_world, await sqlite_world.enter("ada")
    slow = world.backend.match_config("salvo", clock="1d")
    with refused("limit", "from your address"):
        for number in range(50):
            await (await world.enter(f"pest{number}", address=FAR)).lobby.challenge("ada", slow)
    await (await world.enter("friend", address=ELSEWHERE)).lobby.challenge("ada", slow)
    await world.settle()
    assert ada.challenges[-1].seeker.name == "friend"


async def test_one_address_cannot_fill_the_lobbys_list(world, ada):
    for minutes in range(1, 42):
        config = world.backend.match_config("salvo", clock=f"{minutes}+1")
        await (await world.enter(address=FAR)).lobby.seek(config)
    await world.wait(1)
    friend = await world.enter("friend", address=ELSEWHERE)
    await friend.lobby.seek(world.backend.match_config("flagship"))
    world.backend.shared(LobbyFeed).listen(lambda: None)
    await until(lambda: ada.lobby.open_seeks)
    assert ada.lobby.open_seeks[-1].seeker.name == "friend"


@pytest.mark.parametrize("exempt", [(), ("127.0.0.0/8", "::1/128")])
async def test_wrong_codes_from_the_machine_itself_are_limited_even_if_exempt(world, exempt):
    world.backend.settings = replace(world.settings, limits=Limits(exempt_addresses=exempt))
    guessers = [await world.enter(address=own) for own in ("127.0.0.1", "::1", "127.0.0.9")]
    answers = []
    for guesser in itertools.islice(itertools.cycle(guessers), 100):
        with pytest.raises(Refusal) as refusal:
            await guesser.lobby.join("222-222")
        answers.append(refusal.value.code)
    assert answers == ["not_found"] * 60 + ["limit"] * 40


async def test_right_codes_are_not_counted_as_guesses(world, ada, bob):
    world.backend.settings = replace(world.settings, limits=Limits(wrong_codes_per_minute=1))
    for _ in range(2):
        room = await ada.lobby.host(world.backend.match_config("salvo"))
        with refused("illegal"):
            await ada.lobby.join(room.code)
        await bob.lobby.join(room.code)


def test_the_machines_own_addresses_count_as_one():
    own = [
        each.address
        for interface in psutil.net_if_addrs().values()
        for each in interface
        if each.family.name.startswith("AF_INET") and not each.address.startswith("fe80")
    ]
    groups = {address_group(each, Limits().exempt_addresses) for each in [*own, "127.0.0.9", "::1"]}
    assert groups == {THIS_MACHINE}


async def test_only_an_account_that_came_once_and_did_nothing_expires(world):
    sessions = {name: await world.enter(name) for name in ("idle", "again", "active", "staying")}
    await sessions["active"].account.rename("busy")
    sessions["twice"] = await world.enter("again")
    del sessions["staying"]
    for session in sessions.values():
        session.end("Gone.")

    def names(tx):
        return tx.column("SELECT name FROM players ORDER BY name")

    await world.wait(89 * DAY)
    assert "idle" in await world.backend.store.read(names)
    await world.wait(2 * DAY)
    assert await world.backend.store.read(names) == ["again", "busy", "staying"]


async def test_a_low_disk_refuses_new_matches_and_spares_those_in_play(sqlite_world, monkeypatch):
    world = sqlite_world
    ada, bob = await world.enter("ada"), await world.enter("bob")
    handles = await world.pair(ada, bob)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=10_000_000))
    for ask in (computer(world, ada), ada.lobby.seek(world.backend.match_config("salvo"))):
        with refused("limit", "disk"):
            await ask
    await world.play(handles, 4)
    await handles[0].resign()
    await handles[0].rematch()
    with refused("limit", "disk"):
        await handles[1].rematch()
    monkeypatch.undo()
    await computer(world, ada)


async def test_what_is_refused_uses_up_no_quota(world, ada, bob):
    (rate,) = REPEATS.rates
    for _ in range(rate.count + 1):
        with refused("not_found", "No account"):
            await ada.use(People).block("a slip")
    assert await ada.use(People).block("bob") == bob.player.name
