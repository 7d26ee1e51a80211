"""What the operator can do, on each kind of store."""

import base64
import hashlib

import pytest

from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.visitor import FrontEnd, PublicKey, Visitor
from sshgame.backend.core.errors import Refusal
from sshgame.backend.moderation.operator import MAX_MESSAGE_LENGTH
from sshgame.backend.operator import Operator
from sshgame.backend.session.events import Announcement
from tests.support.backend import World, until

FINGERPRINT = "SHA256:" + base64.b64encode(hashlib.sha256().digest()).decode().rstrip("=")
ADA = Visitor(FrontEnd.SCREEN, "192.0.2.7", PublicKey(FINGERPRINT, "ssh-ed25519"), "Ada")


@pytest.fixture
def operator(world):
    return Operator(world.backend)


async def test_who_and_matches(world, operator):
    ada, guest = await world.backend.enter(ADA), await world.enter()
    handle, _ = await world.pair(ada, guest, "salvo", clock="5+3")
    listed = {each["name"]: each for each in await operator.who()}
    assert listed["Ada"] == {
        "name": "Ada",
        "id": str(ada.player.id),
        "guest": False,
        "muted": False,
        "front": "screen",
        "address": "192.0.2.7",
        "key": FINGERPRINT,
        "since": "2027-01-15T08:00:00Z",
        "matches": [handle.id],
        "server": world.backend.context.heartbeat.site,
    }
    assert listed[guest.player.name]["guest"]
    (match,) = await operator.matches()
    assert (match["id"], match["game"], match["clock"]) == (handle.id, "salvo", "5+3")
    assert set(match["players"]) == set(listed)


async def test_saying_reaches_everyone_as_harmless_text(world, operator):
    guest = await world.enter()
    await operator.say("Back\nsoon \x1b[2J")
    await until(lambda: Announcement("Back soon ?[2J") in guest.events)
    await operator.say("a" * MAX_MESSAGE_LENGTH)
    for text in ("a" * (MAX_MESSAGE_LENGTH + 1), " "):
        with pytest.raises(Refusal):
            await operator.say(text)


@pytest.mark.parametrize(
    "target", [" ada ", FINGERPRINT + "=", "192.0.2.7", "192.0.2.9/24", "::ffff:192.0.2.7"]
)
async def test_a_ban_ends_sessions_and_stands_until_lifted(world, operator, target):
    ada, bob = await world.backend.enter(ADA), await world.enter("Bob", address="192.0.3.7")
    assert (await operator.ban(target, reason="spam"))["sessions"] == 1
    await until(lambda: ada.end_reason)
    assert (ada.end_reason, bob.end_reason) == ("You are banned from this server: spam", None)
    with pytest.raises(Refusal, match="banned"):
        await world.backend.enter(ADA)
    (ban,) = await operator.bans()
    await operator.unban(ban["target"])
    assert (await world.backend.enter(ADA)).player.name == "Ada"
    with pytest.raises(Refusal, match="has no ban"):
        await operator.unban(target)


async def test_a_second_ban_replaces_the_first_and_expires(world, operator):
    await operator.ban(FINGERPRINT)
    assert (await operator.ban(FINGERPRINT, 3600))["until"] == "2027-01-15T09:00:00Z"
    await world.wait(3599)
    with pytest.raises(Refusal, match="until 2027-01-15 09:00 UTC"):
        await world.backend.enter(ADA)
    await world.wait(1)
    await world.backend.enter(ADA)
    assert await operator.bans() == []


async def test_an_ipv6_address_stands_for_its_64(operator):
    typed = ["[2001:DB8::1]", "2001:db8::1/128", "::1", "fe80::1%eth0"]
    banned = [(await operator.ban(target))["target"] for target in typed]
    assert banned == ["2001:db8::/64", "2001:db8::1/128", "::1/128", "fe80::/64"]


async def test_a_doubtful_target_is_refused(world, operator):
    await world.enter("Burn")
    for target, said in {
        "Bum": "Did you mean Burn",
        "Nobody": "no player",
        "": "no player",
        "9" * 19: "no player",
        "Burn' OR '1'='1": "no player",
        "192.0.2": "not an address",
        "192.0.2.7/33": "not an address",
        "SHA256:short": "43 characters",
    }.items():
        with pytest.raises(Refusal, match=said):
            await operator.ban(target)
    assert await operator.bans() == []


async def test_guests_of_one_name_are_kicked_by_id(world, operator):
    one, other = await world.enter(), await world.enter()
    name = one.player.name
    await world.backend.write(lambda tx: players.update(tx, other.player.id, name=name))
    with pytest.raises(Refusal, match=f"Several guests.*{other.player.id}"):
        await operator.kick(name)
    await operator.kick(str(other.player.id), "lunch")
    await operator.kick(name.upper().replace(" ", ""))
    await until(lambda: one.end_reason and other.end_reason)
    assert other.end_reason == "The operator disconnected you: lunch"


async def test_renaming_and_muting_take_effect_at_once(world, operator):
    ada, bob = await world.enter("Ada"), await world.enter("Bob")
    handle = ada.handles[(await world.pair(ada, bob))[0].id]
    with pytest.raises(Refusal, match="taken"):
        await operator.rename("Ada", "B0b")
    await operator.rename("ada", "Grace")
    await operator.mute("grace")
    await until(lambda: ada.player.name == "Grace" and ada.player.silenced)
    with pytest.raises(Refusal, match="turned off your chat"):
        await handle.say("Ahoy")
    await operator.mute("Grace", False)
    await until(lambda: not ada.player.silenced)


async def test_forgetting_ends_matches_and_leaves_no_trace(world, operator):
    ada, bob = await world.backend.enter(ADA), await world.enter("Bob")
    handles = await world.pair(ada, bob)
    await world.play(handles, 6)
    handle = bob.handles[handles[0].id]
    await operator.ban("Ada")
    await operator.forget(FINGERPRINT)
    await until(lambda: handle.view.game.outcome)
    assert handle.view.game.outcome.winner == handle.seat
    assert await operator.bans() == []
    assert (await world.backend.enter(ADA)).player.id != ada.player.id


async def test_draining_lets_live_matches_finish_and_a_restart_ends_it(world, operator):
    ada, bob = await world.enter("Ada"), await world.enter("Bob")
    await world.pair(ada, bob, clock="3d")
    handles = await world.pair(ada, bob)
    config = world.backend.match_config("salvo")
    assert await operator.drain() == {"draining": True, "live_matches": 1}
    with pytest.raises(Refusal, match="about to restart"):
        await ada.lobby.play_computer(config, "cadet")
    await world.play(handles, 4)
    await handles[0].resign()
    assert await operator.drain(False) == {"draining": False, "live_matches": 0}
    await ada.lobby.seek(config)
    await operator.drain()
    await world.stop()
    await world.start()
    await (await world.enter("Ada")).lobby.seek(config)


async def test_one_server_of_two_drains_and_bans_reach_both(open_postgres):
    old, new = await World(open_postgres).start(), await World(open_postgres, seed=2).start()
    try:
        new.backend.context.heartbeat.site = "another"
        await new.backend.beat()
        config = old.backend.match_config("salvo")
        ada, bob, cat = await old.enter("Ada"), await new.enter("Bob"), await new.enter("Cat")
        await ada.lobby.seek(config)
        await Operator(old.backend).drain()
        handles = await new.pair(bob, cat, "salvo")
        assert {player.name for player in handles[0].view.players} == {"Bob", "Cat"}
        assert await Operator(old.backend).drain_status() == {"draining": True, "live_matches": 0}
        assert (await Operator(old.backend).drain(everywhere=True))["live_matches"] == 1
        with pytest.raises(Refusal, match="about to restart"):
            await bob.lobby.seek(config)
        await Operator(old.backend).ban("Bob")
        await until(lambda: bob.end_reason)
    finally:
        await old.stop()
        await new.stop()
