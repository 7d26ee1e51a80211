"""Notices and series in plain mode, the JSON protocol, `status` and `wait`."""

import asyncio

from sshgame import plain
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.channel import Terminal
from tests.support.backend import until
from tests.support.line_clients import Bot, MemoryChannel, Reader


async def start_waiting(club, name, terminal=None):
    channel = MemoryChannel(terminal)
    channel.session = await club.world.enter(name, FrontEnd.COMMAND)
    channel.task = asyncio.create_task(plain.run_command(channel, channel.session, "wait", ()))
    await until(lambda: channel.listener)
    await club.settle()
    return channel


async def test_wait_misses_nothing_and_says_nothing_twice(club):
    await club.command("Ada", "status")
    grace = await club.connect(Reader, "Grace")
    await grace.type("challenge Ada salvo 3d")
    line = "Grace challenges you to Salvo, 3 days a move.\n"
    assert await club.command("Ada", "wait") == (0, line, "")
    waiting = await start_waiting(club, "Ada")
    waiting.listener.input_ended()
    await club.connect(Reader, "Ada")
    assert not waiting.task.done()
    await grace.type("challenge Ada flagship 1d")
    assert await waiting.task == 0
    assert waiting.output == b"Grace challenges you to Flagship, 1 day a move.\n"
    assert await club.command("Ada", "status") == (0, line + waiting.output.decode(), "")


async def test_wait_fails_for_a_guest_at_ctrl_c_and_when_the_server_stops(club):
    status, output, errors = await club.command(None, "wait")
    assert (status, output) == (1, "") and "SSH key" in errors
    typing, other = await start_waiting(club, "Ada", Terminal()), await start_waiting(club, "Ada")
    typing.listener.received(b"x\x03")
    assert await typing.task == 1 and not other.task.done()
    club.world.backend.end_sessions()
    assert (await other.task, other.output) == (1, b"")


async def test_a_reader_hears_a_result_once_and_offers_a_rematch_to_nobody_there(club):
    loser, winner = await club.pair(Reader, clock="3d")
    name, other, match_id = winner.session.player.name, loser.session.player.name, winner.handle.id
    await winner.hang_up()
    await loser.type("resign", "yes")
    await loser.hang_up()
    result = f"You won: {other} resigned. That was Battleship against {other}."
    assert f"{result} Match {match_id}\n" in (await club.command(name, "status"))[1]
    winner = await club.connect(Reader, name)
    assert winner.greeting.count(result) == 1 and f"resume {match_id}" in winner.greeting
    assert await club.command(name, "status") == (0, "", "")
    assert "It stands as a challenge" in await winner.type(f"resume {match_id}", "rematch")
    assert await winner.type("retract") == "The offer of a rematch no longer stands."
    await winner.type("rematch")
    loser = await club.connect(Reader, other)
    assert loser.greeting.count(f"{name} wants a rematch") == 1
    assert f"Series: you 0, {name} 1." in await loser.type("accept")
    heard = winner.heard()
    assert f"Series: you 1, {other} 0." in heard and "Type matches" not in heard


async def test_a_draw_that_is_taken_back_is_not_called_declined(club):
    first, second = await club.pair(Reader)
    await first.type("fire J9")
    await second.type("fire J9")
    assert await first.type("draw", "retract") == "You take back the offer of a draw."
    assert second.heard().endswith("takes back the offer of a draw.")
    assert await first.type("retract") == "You have no offer to take back."


async def test_spectators_follow_a_rematch_and_a_program_only_if_it_asks(club):
    first, second = await club.pair(Bot)
    match_id = first.handle.id
    reader = await club.connect(Reader, watch=match_id)
    released, follower = await club.connect(Bot), await club.connect(Bot)
    await released.ask("watch", match=match_id)
    await follower.ask("watch", match=match_id, rematches=True)
    await first.send("resign")
    await first.send("rematch")
    assert (await first.ask("retract")) == {"type": "retracted", "match": match_id, "seat": 0}
    await first.send("rematch")
    await second.send("rematch")
    await until(lambda: reader.handle.id == follower.handle.id == first.handle.id)
    await club.settle()
    assert "Series: " in reader.heard()
    views = [message for message in follower.heard() if message["type"] == "view"]
    assert views[-1]["series"] == {"wins": [1, 0], "draws": 0}
    assert (len(follower.session.watching), released.session.watching) == (1, {})


async def test_a_program_gets_notices_only_once_it_has_asked(club):
    bot, grace = await club.connect(Bot, "Ada"), await club.connect(Reader, "Grace")
    await bot.send("challenge", name="Grace", game="salvo")
    await grace.type("decline")
    assert "notices" not in [message["type"] for message in bot.heard()]
    (notice,) = (await bot.ask("notices"))["notices"]
    assert (notice["kind"], notice["new"]) == ("declined", True)
    await grace.type("talk hello @Ada")
    (listed,) = [message["notices"] for message in bot.heard() if message["type"] == "notices"]
    assert {each["kind"]: each["new"] for each in listed} == {"declined": False, "mention": True}
    left = (await bot.ask("notices", seen=[notice["id"], "nonsense"]))["notices"]
    assert [each["kind"] for each in left] == ["mention"]
