"""Saved set-ups, the last one played, and presets."""

from random import Random

import pytest

from sshgame.backend.core.errors import Refusal
from sshgame.backend.setups import MAX_SETUPS, SetupKind, SetupNameTaken, Setups
from sshgame.games import GAMES, SEATS, RulesError
from tests.support.line_clients import FLEET, deployment

OTHER_FLEET = "place A1-A5 C3-F3 C5-E5 C7-D7"


async def saved(session, config):
    available = await session.use(Setups).available(config)
    return {each.name: each.move for each in available if each.kind is SetupKind.SAVED}


async def test_a_set_up_is_its_owners_alone_and_survives_a_crash(world):
    config = world.backend.match_config("salvo")
    ada = await world.enter("Ada")
    assert await ada.use(Setups).save(config, "  My \x1b corner ", FLEET.lower()) == "My ? corner"
    await world.crash()
    await world.start()
    ada, grace = await world.enter("Ada"), await world.enter("Grace")
    assert await ada.use(Setups).find(config, 1, "MY ? CORNER") == FLEET
    assert await grace.use(Setups).available(config) == []
    assert await ada.use(Setups).available(world.backend.match_config("battleship")) == []
    stored = {"game": "salvo", "name": "My ? corner", "move": FLEET}
    assert (await ada.account.data())["setups"] == [stored]
    await ada.account.delete()
    assert await world.backend.store.read(lambda tx: tx.rows("SELECT * FROM setups")) == []


async def test_a_set_up_is_offered_with_just_the_options_whose_rules_accept_it(world):
    ada = await world.enter("Ada")
    game = GAMES["battleship"]
    configs = [world.backend.match_config(game.name, options) for options in game.variants()]
    for number, config in enumerate(configs[:MAX_SETUPS]):
        setup = game.random_setup(config.options, 0, Random(number))
        await ada.use(Setups).save(config, f"number {number}", str(setup))
    verdicts = set()
    for config in configs:
        for each in await ada.use(Setups).available(config):
            try:
                game.apply(game.start(config.options), 0, game.parse(each.move))
            except RulesError as fault:
                assert each.fault == str(fault)
            else:
                assert each.fault is None
            verdicts.add(each.fault is None)
    assert verdicts == {True, False}


async def test_what_is_refused_loses_nothing(world):
    config = world.backend.match_config("flagship")
    ada, guest, setup = await world.enter("Ada"), await world.enter(), deployment("123")
    await ada.use(Setups).save(config, "Mine", setup)
    for name, text, cause in [
        (" ", setup, "1 to 20 characters"),
        ("x" * 21, setup, "1 to 20 characters"),
        ("Last", setup, "the game's own"),
        ("AMBUSH", setup, "the game's own"),
        ("Mine", "place random", "the set-up itself"),
        ("Mine", "move A3 A4", "Place your fleet"),
        ("Mine", deployment("126"), "A6 is not there"),
        ("Mine", FLEET, "is not a ship"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await ada.use(Setups).save(config, name, text, replace=True)
    with pytest.raises(SetupNameTaken):
        await ada.use(Setups).save(config, "mine", deployment("321"))
    with pytest.raises(Refusal, match="no set-up of Flagship named 'Ambush'"):
        await ada.use(Setups).forget(config.game, "Ambush")
    with pytest.raises(Refusal, match="A guest cannot"):
        await guest.use(Setups).save(config, "Mine", setup)
    assert await saved(ada, config) == {"Mine": setup}

    for number in range(MAX_SETUPS - 1):
        await ada.use(Setups).save(config, str(number), setup)
    with pytest.raises(Refusal, match="Forget one first"):
        await ada.use(Setups).save(config, "One more", setup)
    await ada.use(Setups).save(config, "mine", setup, replace=True)
    await ada.use(Setups).forget(config.game, "MINE")
    await ada.use(Setups).save(config, "One more", setup)


async def test_a_flagship_set_up_serves_either_seat(world):
    config, ada = world.backend.match_config("flagship"), await world.enter("Ada")
    await ada.use(Setups).save(config, "Blue", deployment("876"))
    assert await ada.use(Setups).find(config, 0, "blue") == deployment("123")
    for seat in SEATS:
        available = await ada.use(Setups).available(config, seat)
        assert [each.fault for each in available] == [None] * 4
        assert f" A{1 + 7 * seat}=10 " in available[0].move


async def test_last_time_is_the_latest_set_up_of_ones_own_that_fits(world):
    ada, guest = await world.enter("Ada"), await world.enter()
    config = world.backend.match_config("salvo")
    for options, own in [({}, OTHER_FLEET), ({}, FLEET), ({"fleet": "five"}, "place random")]:
        await world.wait(1)
        for handle in await world.pair(ada, guest, "salvo", options):
            await handle.move(own if handle in ada.handles.values() else "place random")
        if not options:
            await handle.abort()
    assert await ada.use(Setups).find(config, 0, "last") == FLEET
    assert await guest.use(Setups).find(config, 0, "last") not in (FLEET, OTHER_FLEET)
    unfinished = handle.view
    own = unfinished.game.setups[handle.seat]
    owner = ada if handle in ada.handles.values() else guest
    assert await owner.use(Setups).find(unfinished.config, 0, "last") == own
    with pytest.raises(Refusal, match="no earlier set-up that fits"):
        await ada.use(Setups).find(
            world.backend.match_config("salvo", {"fleet": "twin"}), 0, "last"
        )


async def test_linking_keeps_both_accounts_set_ups(world):
    config = world.backend.match_config("salvo")
    ada, laptop = await world.enter("Ada"), await world.enter("Laptop")
    for session, corner in ((ada, FLEET), (laptop, OTHER_FLEET)):
        await session.use(Setups).save(config, "Corner", corner)
        await session.use(Setups).save(config, "Same", FLEET)
    await laptop.account.link(await ada.account.new_link_code())
    assert await saved(ada, config) == {"Corner": FLEET, "Corner 2": OTHER_FLEET, "Same": FLEET}


async def test_linking_takes_nobody_past_the_limit_of_set_ups(world, monkeypatch):
    monkeypatch.setattr("sshgame.backend.setups.MAX_SETUPS", 1)
    config = world.backend.match_config("salvo")
    ada, laptop = await world.enter("Ada"), await world.enter("Laptop")
    await ada.use(Setups).save(config, "Mine", FLEET)
    await laptop.use(Setups).save(config, "Other", OTHER_FLEET)
    await laptop.account.link(await ada.account.new_link_code())
    assert await saved(ada, config) == {"Mine": FLEET}
