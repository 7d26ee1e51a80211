"""Whom a seek may meet, and how long it stands."""

from msgspec.structs import replace

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.core.connect_command import ConnectCommand
from sshgame.durations import DAY, MINUTE
from tests.support.refusals import refused


async def test_a_person_who_comes_second_is_not_given_a_waiting_bot(world, ada):
    bot = await world.enter("robo", FrontEnd.API)
    for session in (bot, ada):
        await session.lobby.seek(world.backend.match_config("battleship"))
    await world.wait(60)
    assert ada.handles == {}


async def test_a_guests_slow_seek_goes_when_they_do(world, ada):
    guest, slow = await world.enter(), world.backend.match_config("salvo", clock="3d")
    await guest.lobby.play_computer(slow, "cadet")
    await guest.lobby.seek(slow)
    guest.end("Gone.")
    await world.settle()
    await ada.lobby.seek(slow)
    await world.settle()
    assert ada.matches == ()


async def test_someone_who_is_away_can_be_challenged_only_to_a_slow_game(world, ada, bob):
    bob.end("Gone.")
    await world.settle()
    with refused("not_found", "not here"):
        await ada.lobby.challenge("bob", world.backend.match_config("salvo"))
    await ada.lobby.challenge("bob", world.backend.match_config("salvo", clock="3d"))


async def test_a_room_cannot_be_joined_once_its_host_has_too_many_matches(world, ada, bob):
    limits = replace(world.settings.limits, matches_per_player=1)
    world.backend.settings = replace(world.settings, limits=limits)
    config = world.backend.match_config("salvo")
    room = await ada.lobby.host(config)
    await ada.lobby.play_computer(config, "cadet")
    with refused("limit", "That player has too many"):
        await bob.lobby.join(room.code)


async def test_a_challenge_lasts_two_weeks(world, ada, bob):
    await ada.lobby.challenge("bob", world.backend.match_config("salvo", clock="3d"))
    await world.wait(13 * DAY)
    assert len(bob.challenges) == 1
    await world.wait(2 * DAY)
    assert bob.challenges == ada.seeks == ()


async def test_a_browsers_room_is_held_for_ten_minutes(world, bob):
    browser = ConnectCommand("play.example.org", 22, web_origin="https://play.example.org")
    first = await world.enter(connect_command=browser)
    room = await first.lobby.host(world.backend.match_config("salvo"))
    first.end("Gone.")
    await world.settle()
    await world.wait(9 * MINUTE)
    with refused("illegal", "stepped away"):
        await bob.lobby.join(room.code)

    # The third comes before the second is known to be dead.
    second = await world.enter(connect_command=browser, resume_code=first.resume_code)
    await second.lobby.return_to_room()
    third = await world.enter(connect_command=browser, resume_code=first.resume_code)
    await third.lobby.return_to_room()
    second.end("Gone.")
    await world.settle()
    assert [seek.code for seek in third.seeks] == [room.code]

    third.end("Gone.")
    await world.settle()
    await world.wait(11 * MINUTE)
    with refused("not_found", "No room"):
        await bob.lobby.join(room.code)
    await world.wait(11 * MINUTE)
    with refused("not_found"):
        await world.enter(resume_code=first.resume_code)


async def test_following_an_invitation_again_leads_back_to_the_match(world, ada, bob):
    room = await ada.lobby.host(world.backend.match_config("salvo"))
    seat = await bob.lobby.join(room.code)
    again = await (await world.enter("bob")).lobby.join(room.code)
    assert (again.id, again.seat) == (seat.id, seat.seat)
    await again.abort()
    with refused("not_found", "already used"):
        await ada.lobby.join(room.code)
