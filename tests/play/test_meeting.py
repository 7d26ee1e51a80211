import asyncio

import pytest
from msgspec.structs import replace

from sshgame.play import Front, MatchBegan, Preferences, Refusal
from sshgame.play.operator import Operator
from sshgame.store import ratings
from tests.support.hall import until
from tests.support.refusals import refused


async def test_equal_seeks_pair_and_others_wait(world, ada, bob):
    cy = await world.enter("cy")
    await ada.lobby.seek(world.hall.terms("salvo"))
    await cy.lobby.seek(world.hall.terms("salvo", {"fleet": "five"}))
    await bob.lobby.seek(world.hall.terms("SALVO", {"fleet": "classic"}, "10 + 20"))
    await world.settle()
    assert list(ada.tables) == list(bob.tables) != []
    assert [type(news) for news in ada.news].count(MatchBegan) == 1
    assert (ada.seeks, bob.seeks, len(cy.seeks), cy.tables) == ((), (), 1, {})


async def test_seats_are_drawn_by_lot(world, ada, bob):
    seats = set()
    for _ in range(8):
        first, _ = await world.pair(ada, bob)
        seats.add(ada.tables[first.id].seat)
    assert seats == {0, 1}


async def test_nobody_is_paired_with_themselves(world, ada):
    again = await world.enter("ada")
    for session in (ada, again):
        await session.lobby.seek(world.hall.terms("battleship"))
    await world.wait(60)
    assert ada.tables == again.tables == {}
    assert ada.lobby.waiting_for_self and again.lobby.waiting_for_self
    room = await ada.lobby.host(world.hall.terms("battleship"))
    with refused("illegal", "guest"):
        await again.lobby.join(room.code)


@pytest.mark.parametrize("how", ["cancel", "vanish"])
async def test_nobody_is_paired_with_someone_who_has_gone(world, ada, bob, how):
    await ada.lobby.seek(world.hall.terms("battleship"))
    if how == "cancel":
        assert await ada.lobby.cancel()
    else:
        ada.end("Gone.")
    await bob.lobby.seek(world.hall.terms("battleship"))
    await world.settle()
    assert (bob.tables, len(bob.seeks)) == ({}, 1)


async def test_the_lobby_shows_who_waits_and_enter_takes_it(world, ada, bob):
    told = []
    world.hall.board.listen(lambda: told.append(True))
    assert bob.lobby.likeliest == world.hall.terms("battleship")
    await ada.lobby.seek(world.hall.terms("flagship", clock="3+2"))
    await until(lambda: told)
    assert [seek.seeker.name for seek in bob.lobby.open_seeks] == ["ada"]
    assert str(bob.lobby.likeliest) == "Flagship, 3+2"
    assert ada.lobby.open_seeks == []
    table = await bob.lobby.accept(bob.lobby.open_seeks[0].id)
    await until(lambda: [match.id for match in world.hall.board.matches] == [table.id])


async def test_a_room_code_is_read_loosely_and_works_once(world, ada, bob):
    room = await ada.lobby.host(world.hall.terms("battleship"))
    line = world.hall.ssh_command(f"join {room.code}")
    assert line == f"ssh -t -p 2222 play@games.example join {room.code}"
    table = await bob.lobby.join(" " + room.code.lower().replace("-", "") + "\r\n")
    assert (table.view.private, table.view.rated) == (True, False)
    cy = await world.enter("cy")
    with refused("not_found", "already used"):
        await cy.lobby.join(room.code)
    with refused("not_found", "No room"):
        await cy.lobby.join("' OR 1=1 --\x00")


async def test_of_two_joins_at_once_one_gets_the_room(world, ada, bob):
    room = await ada.lobby.host(world.hall.terms("battleship"))
    joins = [session.lobby.join(room.code) for session in (bob, await world.enter("cy"))]
    results = await asyncio.gather(*joins, return_exceptions=True)
    await world.settle()
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert len(ada.tables) == 1


async def test_a_person_meets_a_bot_only_by_choice(world, ada):
    bot = await world.enter("robo", Front.API)
    terms = world.hall.terms("battleship")
    seek = await ada.lobby.seek(terms)
    await bot.lobby.seek(terms)
    await world.wait(60)
    assert ada.tables == {}
    with refused("forbidden", "bots"):
        await bot.lobby.accept(seek.id)
    await ada.account.set_preferences(Preferences(allow_bots=True))
    await ada.lobby.seek(terms)
    await world.settle()
    (table,) = ada.tables.values()
    assert table.view.players[1 - table.seat].label == "robo (bot)"


async def rated(world, name, rating):
    session = await world.enter(name)
    row = ratings.RatingRow(session.player.id, "battleship", rating, 50, 0.06, 30)
    await world.hall.write(lambda tx: ratings.save(tx, row))
    await session.lobby.seek(world.hall.terms("battleship"))
    await world.settle()
    return session


async def test_quick_match_prefers_a_near_rating_and_widens_with_waiting(world):
    low, high = await rated(world, "low", 1200), await rated(world, "high", 1900)
    assert low.tables == high.tables == {}
    near = await rated(world, "near", 1850)
    assert list(near.tables) == list(high.tables) != []
    far = await rated(world, "far", 1800)
    await world.wait(15)
    assert far.tables == {}
    await world.wait(6)
    assert list(far.tables) == list(low.tables) != []


async def test_a_seek_goes_on_waiting_behind_a_match_with_the_computer(world, ada, bob):
    terms = world.hall.terms("battleship")
    await ada.lobby.seek(terms)
    await ada.lobby.computer(terms, "Cadet")
    await bob.lobby.seek(terms)
    await world.settle()
    assert len(ada.tables) == 2
    assert ada.live_match.opponent.name == "bob"


async def test_a_challenge_can_be_declined_or_accepted_by_its_target_only(world, ada, bob):
    terms = world.hall.terms("salvo")
    await ada.lobby.challenge(" BOB ", terms)
    await world.settle()
    assert await bob.lobby.cancel(bob.challenges[0].id)
    await world.settle()
    assert ada.seeks == ()
    challenge = await ada.lobby.challenge("bob", terms)
    cy = await world.enter("cy")
    assert not await cy.lobby.cancel(challenge.id)
    with refused("not_found"):
        await cy.lobby.accept(challenge.id)
    assert not (await bob.lobby.accept(challenge.id)).view.rated


async def test_slow_seeks_rooms_and_challenges_outlive_a_restart(world, ada, bob):
    slow = world.hall.terms("battleship", clock="3d")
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


async def test_blocking_prevents_every_way_of_pairing(world, ada, bob, tables):
    await ada.tables[tables[0].id].block()
    await tables[0].resign()
    await tables[0].rematch()
    with refused("forbidden"):
        await tables[1].rematch()
    terms = world.hall.terms("salvo")
    with refused("forbidden"):
        await bob.lobby.challenge("ada", terms)
    with refused("forbidden"):
        await bob.lobby.join((await ada.lobby.host(terms)).code)
    for session in (ada, bob):
        await session.lobby.seek(terms)
    await world.wait(600)
    assert ada.matches == ()
    assert await ada.account.blocked() == {bob.player.id: "bob"}
    await ada.account.unblock(bob.player.id)
    await world.wait(1)
    assert len(ada.matches) == 1


async def test_a_draining_server_begins_nothing_and_finishes_what_it_has(world, ada, tables):
    await Operator(world.hall).drain()
    with refused("limit", "no new matches"):
        await ada.lobby.computer(world.hall.terms("salvo"), "cadet")
    await tables[0].resign()
    assert tables[0].view.game.outcome.winner == 1


async def test_only_what_is_offered_can_be_asked_for(world):
    world.hall.settings = replace(world.settings, games=("salvo",), clocks=("3+2", "none"))
    assert str(world.hall.terms("salvo").clock) == "3+2"
    with refused("forbidden", "not offered"):
        world.hall.terms("battleship")
    with refused("forbidden", r"3\+2, none"):
        world.hall.terms("salvo", clock="5+3")


@pytest.mark.parametrize("clock", ["", "5", "0+3", "181+0", "5+181", "0d", "15d", "٥+٣", "nan+1"])
async def test_a_bad_clock_is_explained(world, clock):
    with refused("malformed", "such as '5\\+3'"):
        world.hall.terms("salvo", clock=clock)
