"""A conversation is not cut off by a rematch, or by leaving a slow game."""

import pytest

from tests.support.line_clients import Bot, Reader


def said(bot):
    return [(each["seat"], each["text"]) for each in bot.heard() if each["type"] == "chat"]


async def test_a_line_said_just_before_a_rematch_is_read_once(club):
    ada, bob = await club.pair(Reader)
    await ada.handle.resign()
    await ada.type("rematch")
    ada.heard()
    finished = bob.handle
    await finished.say("Best of three?")
    await finished.rematch()
    await club.settle()
    assert ada.handle.id != finished.id
    assert ada.heard().count("Best of three?") == 1
    assert [(line.seat, line.text) for line in ada.handle.view.chat] == [
        (bob.handle.seat, "Best of three?")
    ]


async def test_each_rematch_carries_the_latest_lines_and_repeats_none(club):
    club.configure(limits={"chat_lines_per_minute": 100})
    hal, sal = await club.pair(Bot)
    heard = []
    for number in range(24):
        await sal.handle.say(str(number))
        if number % 8 == 7:
            await hal.handle.resign()
            for handle in (hal.handle, sal.handle):
                await handle.rematch()
        await club.settle()
        heard += [text for _, text in said(hal)]
    assert heard == [str(number) for number in range(24)]
    assert [line.text for line in hal.handle.view.chat] == heard[-10:]


async def test_words_said_after_a_slow_game_reach_the_player_who_left(club):
    ada, bob = await club.pair(Reader, clock="3d")
    match_id, name = ada.handle.id, ada.session.player.name
    await club.world.play([ada.handle, bob.handle], 2)
    await ada.handle.resign()
    await ada.hang_up()
    await club.settle()
    await bob.type("say Well played.")
    back = await club.connect(Reader, name)
    assert f"{bob.session.player.name} has said something in your match" in back.greeting
    assert "Well played." in await back.type(f"resume {match_id}")
    await club.settle()
    assert not back.session.notices.all


@pytest.mark.parametrize("muted", [False, True])
async def test_a_program_is_told_of_words_in_a_slow_game_that_it_left(club, muted):
    hal, sal = await club.pair(Bot, clock="3d")
    await hal.handle.mute(muted)
    hal.handle.leave()
    await club.settle()
    await sal.handle.say("Psst.")
    await club.settle()
    notices = (await hal.ask("notices"))["notices"]
    about = [each["match"] for each in notices if "said something" in each["text"]]
    assert about == ([] if muted else [sal.handle.id])
