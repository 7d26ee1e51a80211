from random import Random

import pytest
from msgspec.structs import replace

from sshgame.backend.accounts.names import check_name, name_key, suggest_names
from sshgame.backend.accounts.player import Preferences
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.visitor import FrontEnd, Visitor
from sshgame.durations import DAY
from sshgame.games import Outcome, Reason
from tests.support.backend import key_of
from tests.support.refusals import refused


async def test_a_key_is_an_account_that_keeps_its_name_and_settings(world, ada):
    await ada.account.rename("  Zoë   O-Brien ")
    await ada.account.set_preferences(Preferences(colours="16", bell=False))
    await world.stop()
    await world.start()
    player = (await world.enter("ada")).player
    assert (player.name, player.preferences) == ("Zoë O-Brien", Preferences("16", bell=False))


@pytest.mark.parametrize("user_name", ["play", "root", "", "x", "[bold]\x1b", "guest", "ADA"])
async def test_everyone_gets_a_free_and_pleasant_name(world, ada, user_name):
    session = await world.backend.enter(Visitor(FrontEnd.SCREEN, "::1", key_of("new"), user_name))
    name = session.player.name
    assert check_name(name) == name and name_key(name) not in (name_key(user_name), "ada")


def test_every_suggested_name_is_allowed():
    for seed in range(300):
        for _, name in zip(
            range(12), suggest_names("a" * 16 if seed % 2 else "", Random(seed)), strict=False
        ):
            assert check_name(name) == name


@pytest.mark.parametrize(
    "mimic",
    ["WILMO", "WiImo", "Wi1m0", "Wílmo", "VVilrno", "Wil_mo", "Wil mo", "Ｗｉｌｍｏ", "Wılmø"],
)
async def test_a_name_cannot_look_like_another(ada, bob, mimic):
    await ada.account.rename("Wilmo")
    with refused("forbidden", "like Wilmo"):
        await bob.account.rename(mimic)


@pytest.mark.parametrize(
    "name",
    ["Wilmо", "Wil\u200bmo", "Wil\u202emo", "a\u0334b", "[bold", "x", "x" * 17, "-ab", "a\x00b"],
)
async def test_other_alphabets_and_invisible_characters_are_refused(ada, name):
    with refused("malformed"):
        await ada.account.rename(name)


@pytest.mark.parametrize(
    "name", ["Admiral", "Lieutenant", "C0mmodore", "Operat0r", "Guest 1234", "Former player"]
)
async def test_names_that_mislead_are_reserved(ada, name):
    with refused("forbidden", "reserved"):
        await ada.account.rename(name)


async def test_a_name_that_was_reserved_later_stays_with_its_holder(world, ada):
    held = {"name": "Commodore", "name_key": name_key("Commodore")}
    await world.backend.write(lambda tx: players.update(tx, ada.player.id, **held))
    ada = await world.enter("ada")
    assert ada.player.name == "Commodore"
    await ada.account.rename("commodore")
    assert (await ada.history.profile("Commodore")).name == "commodore"


async def test_nothing_follows_a_name(world, ada, bob, handles):
    await ada.account.rename("Lovelace")
    cy = await world.enter("cy")
    await cy.account.rename("ada")
    await world.settle()
    assert "Lovelace" in [player.name for player in handles[0].view.players]
    await handles[0].resign()
    assert (cy.matches, await cy.history.finished_matches()) == ((), [])
    assert (await bob.history.profile("ada")).standings[0].rating is None
    assert (await bob.history.profile("lovelace")).standings[0].rating is not None


async def test_a_code_links_a_second_key_once_and_keeps_its_history(world, ada):
    earlier = await ada.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
    await earlier.resign()
    laptop = await world.enter("laptop")
    handle = await laptop.lobby.play_computer(world.backend.match_config("salvo"), "cadet")
    code = await ada.account.new_link_code()
    with refused("illegal", "Finish"):
        await laptop.account.link(code)
    await handle.resign()
    await laptop.account.link(code.lower())
    assert laptop.player == (await world.enter("laptop")).player == ada.player
    assert [key.in_use for key in await ada.account.keys()].count(True) == 1
    listings = await ada.history.finished_matches()
    assert {listing.id for listing in listings} == {earlier.id, handle.id}
    with refused("not_found"):
        await (await world.enter("eve")).account.link(code)


async def test_a_code_typed_on_the_wrong_machine_keeps_the_account_that_has_played(world, ada, bob):
    handles = await world.pair(ada, bob)
    await world.play(handles, moves=6)
    await handles[0].resign()
    before, laptop = ada.player, await world.enter("laptop")
    code = await laptop.account.new_link_code()
    warning = await ada.account.link_consequences(code)
    assert f"{before.name} has played more, and stays" in warning
    assert f"The matches of {laptop.player.name} move too. Its name and ratings" in warning
    await ada.account.link(code)
    await world.settle()
    assert "Connect again" in laptop.end_reason
    assert ada.player.id == (await world.enter("laptop")).player.id == before.id
    assert len(await ada.history.finished_matches()) == 1


async def test_a_link_code_is_short_lived_and_is_no_resume_code(world, ada, bob):
    code = await ada.account.new_link_code()
    with refused("not_found"):
        await world.enter(resume_code=code)
    with refused("not_found"):
        await bob.account.link((await world.enter()).resume_code)
    await world.wait(601)
    with refused("not_found", "too old"):
        await bob.account.link(code)


async def test_a_removed_key_is_thrown_out_and_becomes_a_stranger(world, ada):
    laptop = await world.enter("laptop")
    await laptop.account.link(await ada.account.new_link_code())
    await ada.account.remove_key(key_of("laptop").fingerprint)
    await world.settle()
    assert "removed" in laptop.end_reason
    assert (await world.enter("laptop")).player.id != ada.player.id
    with refused("illegal", "only key"):
        await ada.account.remove_key(key_of("ada").fingerprint)
    with refused("not_found"):
        await ada.account.remove_key(key_of("laptop").fingerprint)


async def test_a_removed_key_is_not_told_the_way_back_to_its_match(world, ada, bob):
    laptop = await world.enter("laptop")
    await laptop.account.link(await ada.account.new_link_code())
    await world.pair(laptop, bob)
    await ada.account.remove_key(key_of("laptop").fingerprint)
    await world.settle()
    assert "removed" in laptop.end_reason
    assert laptop.goodbye_message() == laptop.end_reason


async def test_deleting_an_account_resigns_and_erases(world, handles, seated):
    gone, name = seated[0], seated[0].player.name
    await handles[0].say("a secret")
    await gone.account.delete()
    await world.settle()
    assert gone.goodbye_message() == "Your account is deleted."
    view = handles[1].view
    assert view.game.outcome == Outcome(1, Reason.RESIGNED)
    assert (view.players[0].name, view.chat) == ("Former player", ())
    assert (await world.enter(name)).player.id != gone.player.id


async def test_a_guest_who_played_nothing_leaves_nothing(world):
    guest = await world.enter()
    with refused("forbidden", "ssh-keygen"):
        await guest.account.rename("Somebody")
    guest.end("Goodbye.")
    await world.settle()
    assert await world.backend.read(lambda tx: players.by_id(tx, guest.player.id)) is None


async def test_old_matches_and_addresses_are_forgotten(world, ada, bob, handles):
    world.backend.settings = replace(world.settings, keep_matches_days=10, keep_addresses_days=5)
    await handles[0].resign()

    async def kept():
        row = await world.backend.read(lambda tx: players.by_id(tx, ada.player.id))
        return row.address, len(await ada.history.finished_matches())

    await world.wait(4 * DAY)
    assert await kept() == ("127.0.0.1", 1)
    await world.wait(2 * DAY)
    assert await kept() == (None, 1)
    await world.wait(5 * DAY)
    assert await kept() == (None, 0)
    assert (await ada.history.profile()).standings[0].rating is not None


async def test_any_theme_of_a_bounded_length_is_kept(world, ada):
    assert ada.player.preferences.theme == "dark"
    await ada.account.set_preferences(Preferences(theme="from a later release"))
    with refused("malformed", "theme"):
        await ada.account.set_preferences(Preferences(theme="x" * 41))
    assert (await world.enter("ada")).player.preferences.theme == "from a later release"
