import pytest

from sshgame.backend.accounts.keys import RECOVERY_CODE_HOURS
from sshgame.backend.accounts.visitor import FrontEnd, PublicKey, Visitor
from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.operator import Operator
from tests.support.rated import play_out, room_match
from tests.support.refusals import refused

STOLEN = PublicKey("SHA256:" + "a" * 43, "ssh-ed25519")


async def test_a_stolen_key_is_revoked_and_its_owner_comes_back(world):
    operator = Operator(world.backend)
    thief = await world.backend.enter(Visitor(FrontEnd.SCREEN, "192.0.2.7", STOLEN, "ada"))
    code = (await operator.recover("ADA"))["code"]
    way_back = await thief.account.new_link_code()
    other = await world.enter("other")
    with refused(RefusalCode.ILLEGAL, "belongs to ada"):
        await operator.revoke(STOLEN.fingerprint, "other")
    assert (await operator.revoke(STOLEN.fingerprint, "ada"))["keys_left"] == 0
    await world.settle()
    assert "removed this key" in thief.end_reason
    with refused(RefusalCode.NOT_FOUND):
        await other.account.link(way_back)
    owner = await world.enter("laptop")
    await owner.account.link(code.lower())
    assert owner.player.id == thief.player.id
    with refused(RefusalCode.NOT_FOUND):
        await other.account.link(code)
    assert (await world.backend.enter(thief.visitor)).player.id != owner.player.id
    found = await operator.player("ada")
    assert [key["fingerprint"] for key in found["keys"]] == ["SHA256:laptop"]
    assert found["recovery_code_until"] is None


@pytest.mark.parametrize("open_store", ["sqlite"], indirect=True)
async def test_a_code_is_replaced_expires_and_lifts_no_ban(world):
    operator, guest = Operator(world.backend), await world.enter()
    await world.enter("ada")
    newcomer = await world.enter("laptop")
    with refused(RefusalCode.ILLEGAL, "guest"):
        await operator.recover(guest.player.name)
    first, second = [(await operator.recover("ada"))["code"] for _ in range(2)]
    with refused(RefusalCode.NOT_FOUND):
        await newcomer.account.link(first)
    await operator.ban("ada", seconds=60)
    with refused(RefusalCode.FORBIDDEN, "banned"):
        await newcomer.account.link(second)
    await world.wait(RECOVERY_CODE_HOURS * 3600 + 1)
    with refused(RefusalCode.NOT_FOUND):
        await newcomer.account.link(second)


async def test_a_lost_key_never_moves_to_the_account_that_recovers_it(world, ada, bob):
    laptop = await world.enter("laptop")
    await play_out(world, await room_match(world, laptop, bob), bob)
    await laptop.account.link((await Operator(world.backend).recover("ada"))["code"])
    assert laptop.player.name == "ada"


async def test_no_link_takes_an_account_past_its_limit_of_keys(world, ada, bob, monkeypatch):
    monkeypatch.setattr("sshgame.backend.accounts.linking.MAX_KEYS", 2)
    await bob.account.link(await ada.account.new_link_code())
    with refused("limit", "2 keys"):
        await (await world.enter("third")).account.link(await ada.account.new_link_code())
