"""What the line front ends do about slow work."""

import asyncio

from sshgame.channel import Terminal
from tests.support.backend import until
from tests.support.line_clients import Reader
from tests.support.long_match import store_match


async def test_ctrl_c_gives_up_a_review_and_hangs_up(club):
    asked = asyncio.Event()

    async def never(*_):
        asked.set()
        await asyncio.Event().wait()

    club.world.backend.context.pool.review = never
    match_id = await store_match(club.world, 20)
    reader = await club.connect(Reader, terminal=Terminal())
    reader.listener.received(f"review {match_id}\r".encode())
    await asked.wait()
    reader.listener.received(b"\x03")
    await until(reader.task.done)
    assert len(club.world.backend.context.queues.reviews) == 0


async def test_a_lines_time_is_charged_to_its_address(club):
    reader = await club.connect(Reader)
    await reader.type(f"watch {await store_match(club.world, 300, finished=False)}")
    turns, charged = club.world.backend.context.queues.loop._queue, []
    turns.charge = lambda owner, _seconds: charged.append(owner)
    await reader.type("board")
    assert set(charged) == {reader.session.work.owner}
    assert (await reader.type("log")).count(" to ") >= 298


async def test_an_ssh_commands_time_is_charged_too(club):
    match_id = await store_match(club.world, 20)
    turns, charged = club.world.backend.context.queues.loop._queue, []
    turns.charge = lambda owner, _seconds: charged.append(owner)
    status, _, _ = await club.command("ada", "export", match_id)
    assert (status, len(set(charged))) == (0, 1)


async def test_joined_emoji_and_words_reach_the_opponent_whole(club):
    ada, grace = await club.pair(Reader)
    family = "\U0001f469\u200d\U0001f469\u200d\U0001f467"
    wales = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
    for text in (family, wales, "\u0645\u06cc\u200c\u0631\u0648\u0645"):
        await ada.type(f"say {text}")
        assert text in grace.heard()
    await ada.type("say a\u200db\u202ec")
    assert "abc" in grace.heard()
