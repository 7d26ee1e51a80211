"""What a ban, an erasure or a new name must reach beyond the player's own row."""

import pytest

from sshgame.backend.accounts.visitor import FrontEnd, PublicKey, Visitor
from sshgame.backend.core.errors import RefusalCode
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.operator import Operator
from tests.support.backend import until
from tests.support.refusals import refused

KEY = PublicKey("SHA256:" + "a" * 43, "ssh-ed25519")


@pytest.mark.parametrize("target", ["bob", KEY.fingerprint, "192.0.2.0/24"])
async def test_a_ban_withdraws_seeks_rooms_and_challenges(world, target):
    slow = world.backend.match_config("salvo", clock="3d")
    ada = await world.enter("ada")
    bob = await world.backend.enter(Visitor(FrontEnd.SCREEN, "192.0.2.7", KEY, "bob"))
    await bob.lobby.seek(slow)
    room = await bob.lobby.host(slow)
    await bob.lobby.challenge("ada", slow)
    await ada.lobby.challenge("bob", slow)
    bob.end("Gone.")
    await world.settle()
    await Operator(world.backend).ban(target)
    await world.settle()
    assert (ada.challenges, ada.seeks) == ((), ())
    await ada.lobby.seek(slow)
    with refused(RefusalCode.NOT_FOUND):
        await ada.lobby.join(room.code)
    await world.wait(60)
    assert ada.matches == ()
    if target == "bob":
        with refused(RefusalCode.FORBIDDEN, "cannot be challenged"):
            await ada.lobby.challenge("bob", slow)


async def test_an_erased_player_goes_from_a_match_that_is_still_open(world):
    operator = Operator(world.backend)
    ada, bob, eve = [await world.enter(name) for name in ("ada", "bob", "eve")]
    match_id = (await world.pair(ada, bob))[0].id
    own, theirs, watching = (
        ada.handles[match_id],
        bob.handles[match_id],
        await eve.lobby.watch(match_id),
    )
    await theirs.say("Ring me on 555")
    await theirs.resign()
    await theirs.rematch()
    await operator.rename("bob", "rob")
    await until(lambda: own.view.opponent.name == "rob", 5)
    await operator.forget("rob")
    await until(lambda: own.view.opponent.name == "Former player", 5)
    assert own.view.chat == ()
    assert watching.view.players[theirs.seat].name == "Former player"
    assert not {SeatAction.REMATCH, SeatAction.REPORT} & set(own.allowed_actions())
    with refused(RefusalCode.ILLEGAL):
        await own.rematch()
    seated = await world.backend.read(lambda tx: tx.column("SELECT player_id FROM seats"))
    assert set(seated) == {ada.player.id, None}
