"""Mutes and given names last, whatever the player does with their account."""

import pytest

from sshgame.backend.accounts.names import check_name
from sshgame.backend.accounts.visitor import FrontEnd, Visitor
from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.operator import Operator
from sshgame.backend.talk.talk import Talk
from sshgame.durations import DAY, HOUR
from tests.support.backend import key_of
from tests.support.competitions import organise
from tests.support.refusals import refused

FAR = "192.0.2.7"


@pytest.fixture
def operator(world):
    return Operator(world.backend)


async def link(owner, newcomer):
    await newcomer.account.link(await owner.account.new_link_code())


async def test_a_mute_meets_a_player_who_deletes_their_account_and_comes_back(world, operator, bob):
    await operator.mute("bob", seconds=DAY)
    await bob.account.delete()
    assert [(each["name"], each["id"]) for each in await operator.mutes()] == [("SHA256:bob", None)]
    back = await world.enter("bob")
    with refused(RefusalCode.FORBIDDEN, "turned off your chat"):
        await back.use(Talk).say("Me again")
    assert [each["name"] for each in await operator.mutes()] == [back.player.name]
    await world.wait(DAY - 1)
    assert back.player.silenced
    await world.wait(1)
    await back.use(Talk).say("Sorry")
    assert await operator.mutes() == []


async def test_a_mute_goes_with_a_key_that_is_linked_or_removed(world, operator, ada, bob):
    await operator.mute("ada", seconds=HOUR)
    await operator.mute("bob")
    await link(ada, bob)
    await link(ada, await world.enter("spare"))
    await world.wait(2 * HOUR)
    assert ada.player.silenced
    await ada.account.remove_key("SHA256:spare")
    assert (await world.enter("spare")).player.silenced
    await operator.mute("ada", muted=False)
    await ada.account.delete()
    assert not (await world.enter("bob")).player.silenced


async def test_the_key_of_a_deleted_account_can_be_unmuted(world, operator, bob):
    await operator.mute("bob")
    await bob.account.delete()
    await operator.mute("SHA256:bob", muted=False)
    assert not (await world.enter("bob")).player.silenced


async def test_the_operators_name_stays_until_it_is_released(world, operator, bob):
    await operator.rename("bob", "Polite")
    with refused(RefusalCode.FORBIDDEN, "operator chose"):
        await bob.account.rename("bob")
    await link(bob, await world.enter("spare"))
    await bob.account.delete()
    back = await world.enter("spare")
    assert (back.player.name, back.player.is_new) == ("Polite", False)
    with refused(RefusalCode.FORBIDDEN, "operator chose"):
        await back.account.rename("bob")
    await operator.release_name("polite")
    await back.account.rename("Robert")
    with refused(RefusalCode.ILLEGAL, "already"):
        await operator.release_name("robert")


@pytest.mark.parametrize(
    "name",
    ["Moderator", "M0derator", "themoderator", "Mod", "Head Mod", "TheAdmin", "admin2", "Staff"],
)
def test_names_that_claim_authority_are_kept_back(name):
    with refused(RefusalCode.FORBIDDEN, "reserved"):
        check_name(name)
    assert check_name(name, held=name) == name


@pytest.mark.parametrize("name", ["Badminton", "Modesty", "Stafford", "Cooperator", "Admiral Ada"])
def test_names_that_only_hold_such_a_word_are_free(name):
    assert check_name(name) == name


async def test_every_account_is_listed_with_its_sanctions(world, operator, ada, bob):
    await world.enter(), await world.enter("Cy")
    await operator.mute("bob")
    await operator.ban("cy")
    assert [
        (each["name"], each["connected"], each["muted"], each["banned"])
        for each in await operator.players()
    ] == [("ada", True, False, False), ("bob", True, True, False), ("Cy", False, False, True)]


async def test_a_ban_on_an_address_calls_off_no_competition(world, operator, ada):
    neighbour = await world.enter("cy", address="192.0.2.7")
    code = await organise(neighbour)
    await operator.ban("192.0.2.7")
    assert not (await operator.competition(code))["cancelled"]
    await operator.ban("cy")
    assert (await operator.competition(code))["cancelled"]


async def test_a_muted_player_cannot_speak_through_a_new_name(world, operator, bob):
    await operator.mute("bob")
    with refused(RefusalCode.FORBIDDEN, "while you are muted"):
        await bob.account.rename("Ada is a cow")
    await bob.account.delete()
    back = await world.backend.enter(Visitor(FrontEnd.SCREEN, FAR, key_of("bob"), "Ada is a cow"))
    assert "cow" not in back.player.name
    assert not back.player.is_new
    await operator.mute(back.player.name, muted=False)
    await back.account.rename("Robert")


@pytest.mark.parametrize("name", [None, "pest"])
async def test_a_mute_holds_for_a_day_for_new_guests_from_that_address(world, operator, name):
    pest = await world.enter(name, address="2001:db8::1")
    bystander = await world.enter(address="2001:db8::2")
    await operator.mute(pest.player.name)
    pest.end("Gone.")
    again = await world.enter(address="2001:db8::3")
    with refused(RefusalCode.FORBIDDEN, "guests from your address"):
        await again.use(Talk).say("Me again")
    account, stranger = await world.enter("cy", address="2001:db8::4"), await world.enter()
    for session in (bystander, account, stranger):
        await session.use(Talk).say("Hello")
    await world.wait(DAY - 1)
    assert again.player.silenced
    await world.wait(1)
    await again.use(Talk).say("Sorry")
    assert not (await world.enter(address="2001:db8::3")).player.silenced


@pytest.mark.parametrize("lifted", ["pest", FAR, f"guests from {FAR}"])
async def test_the_mute_of_an_address_is_listed_and_can_be_lifted(world, operator, lifted):
    for name, address in (("pest", FAR), ("rude", "198.51.100.9")):
        await world.enter(name, address=address)
        await operator.mute(name, seconds=HOUR)
    guest, still = await world.enter(address=FAR), await world.enter(address="198.51.100.9")
    ends = {each["name"]: each["until"] for each in await operator.mutes()}
    assert ends[f"guests from {FAR}"] == ends["pest"]
    await operator.mute(lifted, muted=False)
    await world.settle()
    assert (guest.player.silenced, still.player.silenced) == (False, True)


async def test_a_banned_player_has_no_voice_as_a_guest(world, operator):
    await world.enter("pest", address="2001:db8::1")
    await operator.ban("pest")
    guest = await world.enter(address="2001:db8::2")
    assert guest.player.silenced
    await operator.unban("pest")
    await world.settle()
    assert not guest.player.silenced
    await operator.ban("pest")
    await operator.mute("2001:db8::3", muted=False)
    assert await operator.mutes() == []


async def test_lifting_a_muted_players_ban_gives_them_no_voice_as_a_guest(world, operator):
    await world.enter("pest", address=FAR)
    await operator.mute("pest")
    await operator.ban("pest")
    await operator.unban("pest")
    assert (await world.enter(address=FAR)).player.silenced


async def test_a_ban_on_one_of_the_machines_addresses_covers_them_all(world, operator):
    await world.enter(address="127.0.0.9")
    assert (await operator.ban("127.0.0.1"))["sessions"] == 1
    with refused(RefusalCode.FORBIDDEN, "banned"):
        await world.enter(address="::1")
    await world.enter(address=FAR)
