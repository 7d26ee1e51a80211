import asyncio

import pytest
from msgspec.structs import replace

from sshgame.backend.accounts.player import Preferences
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.errors import Refusal
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.operator import Operator
from sshgame.backend.people.people import People
from sshgame.backend.rating import queries as ratings
from sshgame.backend.session.events import MatchBegan
from tests.support.backend import until
from tests.support.refusals import refused


async def test_equal_seeks_pair_and_others_wait(world, ada, bob):
    cy = await world.enter("cy")
    await ada.lobby.seek(world.backend.match_config("salvo"))
    await cy.lobby.seek(world.backend.match_config("salvo", {"fleet": "five"}))
    await bob.lobby.seek(world.backend.match_config("SALVO", {"fleet": "classic"}, "10 + 20"))
    await world.settle()
    assert list(ada.handles) == list(bob.handles) != []
    assert [type(event) for event in ada.events].count(MatchBegan) == 1
    assert (ada.seeks, bob.seeks, len(cy.seeks), cy.handles) == ((), (), 1, {})


async def test_seats_are_drawn_by_lot(world, ada, bob):
    seats = set()
    for _ in range(8):
        first, _ = await world.pair(ada, bob)
        seats.add(ada.handles[first.id].seat)
    assert seats == {0, 1}


async def test_nobody_is_paired_with_themselves(world, ada):
    again = await world.enter("ada")
    for session in (ada, again):
        await session.lobby.seek(world.backend.match_config("battleship"))
    await world.wait(60)
    assert ada.handles == again.handles == {}
    assert ada.lobby.waiting_for_self and again.lobby.waiting_for_self
    room = await ada.lobby.host(world.backend.match_config("battleship"))
    with refused("illegal", "guest"):
        await again.lobby.join(room.code)


@pytest.mark.parametrize("how", ["cancel", "vanish"])
async def test_nobody_is_paired_with_someone_who_has_gone(world, ada, bob, how):
    await ada.lobby.seek(world.backend.match_config("battleship"))
    if how == "cancel":
        assert await ada.lobby.cancel()
    else:
        ada.end("Gone.")
    await bob.lobby.seek(world.backend.match_config("battleship"))
    await world.settle()
    assert (bob.handles, len(bob.seeks)) == ({}, 1)


async def test_the_lobby_shows_who_waits_and_enter_takes_it(world, ada, bob):
    told = []
    world.backend.shared(LobbyFeed).listen(lambda: told.append(True))
    assert bob.lobby.suggested_config == world.backend.match_config("battleship")
    await ada.lobby.seek(world.backend.match_config("flagship", clock="3+2"))
    await until(lambda: told and bob.lobby.open_seeks)
    assert [seek.seeker.name for seek in bob.lobby.open_seeks] == ["ada"]
    assert str(bob.lobby.suggested_config) == "Flagship, 3+2"
    assert ada.lobby.open_seeks == []
    handle = await bob.lobby.accept(bob.lobby.open_seeks[0].id)
    await until(
        lambda: [match.id for match in world.backend.shared(LobbyFeed).matches] == [handle.id]
    )


async def test_a_room_code_is_read_loosely_and_works_once(world, ada, bob):
    room = await ada.lobby.host(world.backend.match_config("battleship"))
    line = world.backend.ssh_command(f"join {room.code}")
    assert line == f"ssh -t -p 2222 play@games.example join {room.code}"
    handle = await bob.lobby.join(" " + room.code.lower().replace("-", "") + "\r\n")
    assert (handle.view.private, handle.view.rated) == (True, False)
    cy = await world.enter("cy")
    with refused("not_found", "already used"):
        await cy.lobby.join(room.code)
    with refused("not_found", "No room"):
        await cy.lobby.join("' OR 1=1 --\x00")


async def test_of_two_joins_at_once_one_gets_the_room(world, ada, bob):
    room = await ada.lobby.host(world.backend.match_config("battleship"))
    joins = [session.lobby.join(room.code) for session in (bob, await world.enter("cy"))]
    results = await asyncio.gather(*joins, return_exceptions=True)
    await world.settle()
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert len(ada.handles) == 1


async def test_a_person_meets_a_bot_only_by_choice(world, ada):
    bot = await world.enter("robo", FrontEnd.API)
    config = world.backend.match_config("battleship")
    seek = await ada.lobby.seek(config)
    await bot.lobby.seek(config)
    await world.wait(60)
    assert ada.handles == {}
    with refused("forbidden", "bots"):
        await bot.lobby.accept(seek.id)
    await ada.account.set_preferences(Preferences(allow_bots=True))
    await ada.lobby.seek(config)
    await world.settle()
    (handle,) = ada.handles.values()
    assert handle.view.players[1 - handle.seat].label == "robo (bot)"


async def rated(world, name, rating):
    session = await world.enter(name)
    row = ratings.RatingRow(session.player.id, "battleship", rating, 50, 0.06, 30, 1_800_000_000)
    await world.backend.write(lambda tx: ratings.save(tx, row))
    await session.lobby.seek(world.backend.match_config("battleship"))
    await world.settle()
    return session


async def test_quick_match_prefers_a_near_rating_and_widens_with_waiting(world):
    low, high = await rated(world, "low", 1200), await rated(world, "high", 1900)
    assert low.handles == high.handles == {}
    near = await rated(world, "near", 1850)
    assert list(near.handles) == list(high.handles) != []
    far = await rated(world, "far", 1800)
    await world.wait(15)
    assert far.handles == {}
    await world.wait(6)
    assert list(far.handles) == list(low.handles) != []


async def test_of_two_who_will_do_the_nearer_in_rating_is_chosen(world):
    farther, nearer = await rated(world, "farther", 1320), await rated(world, "nearer", 1560)
    newcomer = await rated(world, "newcomer", 1500)
    assert list(newcomer.handles) == list(nearer.handles) != []
    assert farther.handles == {}


async def test_the_window_widens_with_the_longer_wait(world):
    patient = await rated(world, "patient", 1200)
    await world.wait(60)
    newcomer = await rated(world, "newcomer", 1900)
    assert list(newcomer.handles) == list(patient.handles) != []


async def test_a_seek_goes_on_waiting_behind_a_match_with_the_computer(world, ada, bob):
    config = world.backend.match_config("battleship")
    await ada.lobby.seek(config)
    await ada.lobby.play_computer(config, "Cadet")
    await bob.lobby.seek(config)
    await world.settle()
    assert len(ada.handles) == 2
    assert ada.live_match.opponent.name == "bob"


async def test_a_challenge_can_be_declined_or_accepted_by_its_target_only(world, ada, bob):
    config = world.backend.match_config("salvo")
    await ada.lobby.challenge(" BOB ", config)
    await world.settle()
    assert await bob.lobby.cancel(bob.challenges[0].id)
    await world.settle()
    assert ada.seeks == ()
    challenge = await ada.lobby.challenge("bob", config)
    cy = await world.enter("cy")
    assert not await cy.lobby.cancel(challenge.id)
    with refused("not_found"):
        await cy.lobby.accept(challenge.id)
    assert not (await bob.lobby.accept(challenge.id)).view.rated


async def test_slow_seeks_rooms_and_challenges_outlive_a_restart(world, ada, bob):
    slow = world.backend.match_config("battleship", clock="3d")
    await ada.lobby.seek(slow)
    room = await ada.lobby.host(slow)
    await ada.lobby.challenge("bob", slow)
    await world.stop()
    await world.start()
    bob = await world.enter("bob")
    await bob.lobby.accept(bob.challenges[0].id)
    placed = await bob.lobby.join(room.code)
    await bob.lobby.seek(slow)
    await placed.move("place random")
    await world.settle()
    assert [match.your_move for match in bob.matches] == [True, True, False]
    ada = await world.enter("ada")
    assert (len(ada.matches), ada.live_match) == (3, None)


async def test_blocking_prevents_every_way_of_pairing(world, ada, bob, handles):
    await ada.handles[handles[0].id].block()
    await handles[0].resign()
    await handles[0].rematch()
    with refused("forbidden"):
        await handles[1].rematch()
    config = world.backend.match_config("salvo")
    with refused("forbidden"):
        await bob.lobby.challenge("ada", config)
    with refused("forbidden"):
        await bob.lobby.join((await ada.lobby.host(config)).code)
    for session in (ada, bob):
        await session.lobby.seek(config)
    await world.wait(600)
    assert ada.matches == ()
    assert await ada.use(People).blocked() == {bob.player.id: "bob"}
    await ada.use(People).unblock(bob.player.id)
    await world.wait(1)
    assert len(ada.matches) == 1


async def test_a_draining_server_begins_nothing_and_finishes_what_it_has(world, ada, handles):
    await Operator(world.backend).drain()
    with refused("limit", "no new matches"):
        await ada.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
    await handles[0].resign()
    assert handles[0].view.game.outcome.winner == 1


async def test_only_what_is_offered_can_be_asked_for(world):
    world.backend.settings = replace(world.settings, games=("salvo",), clocks=("3+2", "none"))
    assert str(world.backend.match_config("salvo").clock) == "3+2"
    with refused("forbidden", "not offered"):
        world.backend.match_config("battleship")
    with refused("forbidden", r"3\+2, none"):
        world.backend.match_config("salvo", clock="5+3")


@pytest.mark.parametrize("clock", ["", "5", "0+3", "181+0", "5+181", "0d", "15d", "٥+٣", "nan+1"])
async def test_a_bad_clock_is_explained(world, clock):
    with refused("malformed", "such as '5\\+3'"):
        world.backend.match_config("salvo", clock=clock)
