from msgspec.structs import replace

from sshgame.addresses import address_group
from tests.support.refusals import refused
from tests.support.server import LOOPBACK

FAR = "192.0.2.7"


def limit(world, **limits):
    world.backend.settings = replace(
        world.settings, limits=replace(world.settings.limits, **limits)
    )


async def test_rooms_per_player(world, ada):
    limit(world, rooms_per_player=2)
    slow = world.backend.match_config("salvo", clock="1d")
    for _ in range(2):
        await ada.lobby.host(slow)
    with refused("limit", "2 seeks and rooms"):
        await ada.lobby.host(slow)


async def test_matches_per_player(world, ada):
    limit(world, matches_per_player=2)
    config = world.backend.match_config("salvo")
    handles = [await ada.lobby.play_computer(config, "cadet") for _ in range(2)]
    with refused("limit", "2 unfinished matches"):
        await ada.lobby.play_computer(config, "cadet")
    await handles[0].abort()
    await ada.lobby.play_computer(config, "cadet")


async def test_wrong_codes_of_any_kind_per_address(world, ada):
    limit(world, wrong_codes_per_minute=3)
    room = await ada.lobby.host(world.backend.match_config("salvo"))
    guesser = await world.enter("eve", address=FAR)
    for guess in (guesser.lobby.join, guesser.account.link, guesser.account.resume_as_guest):
        with refused("not_found"):
            await guess("222-222")
    with refused("limit", "wrong codes"):
        await guesser.lobby.join(room.code)
    with refused("limit", "wrong codes"):
        await world.enter(address=FAR, resume_code="2222-2222-2222")
    await world.wait(21)
    await guesser.lobby.join(room.code)


async def test_new_accounts_per_address(world):
    limit(world, new_accounts_per_hour=2)
    for name in ("one", "one", None, "two"):
        await world.enter(name, address=FAR)
    with refused("limit", "new accounts"):
        await world.enter("three", address=FAR)
    await world.enter("one", address=FAR)
    assert (await world.enter("three", address="127.0.0.1")).player.name == "three"


async def test_a_full_server_lets_in_only_those_with_a_match(world, handles):
    assert (await world.enter("ada", only_to_resume=True)).live_match.id == handles[0].id
    for name in ("cy", None):
        with refused("limit", "full"):
            await world.enter(name, only_to_resume=True)


async def test_chat_length_and_rate(world, handles):
    limit(world, chat_length=5, chat_lines_per_minute=2)
    with refused("limit", "at most 5"):
        await handles[0].say("123456")
    for _ in range(2):
        await handles[0].say("12345")
    with refused("limit", "too fast"):
        await handles[0].say("again")
    await world.wait(31)
    await handles[0].say("again")
    assert len(handles[1].view.chat) == 3


def test_addresses_are_counted_by_their_network():
    exempt = LOOPBACK
    assert address_group("2001:db8::1", exempt) == address_group("2001:db8::ffff:2", exempt)
    assert address_group("2001:db8::1", exempt) != address_group("2001:db8:0:1::1", exempt)
    assert address_group(f"::ffff:{FAR}", exempt) == FAR
    assert address_group("::ffff:127.0.0.1", exempt) is address_group("::1", exempt) is None
