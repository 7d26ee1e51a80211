"""Bad, odd, endless and hurried input."""

import asyncio
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sshgame.api.client import REQUESTS
from sshgame.api.protocol import MOST_DEPTH
from sshgame.channel import Terminal
from sshgame.lineio.lines import InputSignal, LineEditor, LineSplitter
from sshgame.lineio.stream import MOST_UNREAD_BYTES
from sshgame.plain.games.registry import move_verbs
from sshgame.plain.registry import COMMANDS
from tests.support.backend import until
from tests.support.line_clients import FLEET, GAME_NAMES, Bot, Reader, bold_move

CANCEL = b'{"type":"cancel"}'


def nested(depth):
    return b'{"type":"cancel","x":' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


MALFORMED = [
    b"{",
    b"hello",
    b"[]",
    b"null",
    b"{}",
    b'{"type":1}',
    b'{"type":["seek"]}',
    b'{"type":"dance"}',
    CANCEL + CANCEL,
    b'{"type":"move"}',
    b'{"type":"move","move":7}',
    b'{"type":"move","move":"fire A1","turn":true}',
    b'{"type":"move","move":"fire A1","turn":"1"}',
    b'{"type":"move","move":"fire A1","turn":1.5}',
    b'{"type":"move","move":"fire A1","turn":NaN}',
    b'{"type":"move","move":"fire A1","turn":1e999}',
    b'{"type":"move","move":"fire A1","turn":' + b"9" * 3000 + b"}",
    b'{"type":"move","move":"fire A1","match":5}',
    b'{"type":"move","move":"fire A' + b"9" * 900 + b'"}',
    b'{"type":"move","move":"fire \\ud800"}',
    b'{"type":"resign","x":"\\udc00"}',
    b'{"type":"resign","x":"\xff"}',
    b'{"type":"resign","x":"\xed\xa0\x80"}',
    b'{"type":"resign","x":"\\u0000"}',
    b'{"type":"resign"}\0',
    b'{"type":"seek","game":"chess"}',
    b'{"type":"seek","game":"salvo","options":[]}',
    b'{"type":"seek","game":"salvo","options":{"fleet":["five"]}}',
    b'{"type":"seek","game":"salvo","options":{"moves":"any"}}',
    b'{"type":"seek","game":"salvo","clock":5}',
    b'{"type":"seek","game":"salvo","clock":"soon"}',
    b'{"type":"computer","game":"salvo"}',
    b'{"type":"computer","game":"salvo","level":"king"}',
    b"[" * 4000,
    nested(MOST_DEPTH + 1),
    nested(2000),
]


async def test_each_bad_line_gets_one_error_and_the_match_goes_on(club):
    first, second = await club.pair(Bot)
    for line in MALFORMED:
        assert [answer.get("code") for answer in await first.feed(line + b"\n")] == ["malformed"], (
            line
        )
    assert second.heard() == []
    assert (await first.ask("move", move="fire A1"))["seq"] == 3


async def test_lines_as_people_write_them(club):
    bot = await club.connect(Bot)
    sent = b"\xef\xbb\xbf" + CANCEL + b"\r\n\r\n \t\n" + nested(MOST_DEPTH) + b"\n"
    answers = [answer for byte in sent for answer in await bot.feed(bytes([byte]))]
    assert answers == [{"type": "cancelled"}] * 2


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("terminal", [None, Terminal()])
async def test_a_json_line_at_the_limit_and_past_it(club, ending, terminal):
    bot = await club.connect(Bot, terminal=terminal)
    answers = await bot.feed(b"".join(CANCEL.ljust(n) + ending for n in (4096, 4097, 20)))
    assert [a.get("code", a["type"]) for a in answers] == ["cancelled", "limit", "cancelled"]


async def test_a_plain_line_at_the_limit_and_past_it(club):
    reader = await club.connect(Reader, "Ada")
    assert await reader.type("whoami".ljust(4096)) == await reader.type("whoami")
    assert await reader.type("whoami".ljust(4097)) == "A line is at most 4096 bytes long."


@pytest.mark.parametrize("kind", [Bot, Reader])
async def test_an_endless_line_is_not_kept(club, kind):
    client = await club.connect(kind)
    for _ in range(64):
        await until(lambda: not client.paused)
        client.listener.received("é".encode() * 16_000)
        assert len(client.listener._unread) < MOST_UNREAD_BYTES + 32_000
    assert str(await client.feed(b"\n")).count("at most 4096 bytes") == 1


async def test_too_fast_is_slowed_and_never_refused(club):
    club.configure({"messages_per_second": 100})
    bot = await club.connect(Bot)
    began = asyncio.get_running_loop().time()
    bot.listener.received((CANCEL.ljust(1000) + b"\n") * 130)
    assert bot.paused
    assert await bot.hang_up() == [{"type": "cancelled"}] * 130
    assert asyncio.get_running_loop().time() - began >= 0.28
    assert not bot.paused


async def test_piped_lines_are_all_answered_even_without_a_last_newline(club):
    bot = await club.connect(Bot)
    bot.listener.received(b'{"type":"computer","game":"salvo","level":"cadet"}\n{"type":"resign"}')
    assert (await bot.hang_up())[-1]["result"]["reason"] == "resigned"


async def test_a_client_that_does_not_read_is_owed_one_view(club):
    first, second = await club.pair(Bot)
    first.congested = True
    await first.handle.move("fire A1")
    await second.move("fire A2")
    assert await first.send("cancel") == []
    first.congested = False
    first.listener.drained()
    await club.settle()
    view, answer = first.heard()
    assert ([event["shot"] for event in view["events"]], answer["type"]) == (
        ["A1", "A2"],
        "cancelled",
    )


@pytest.mark.parametrize("kind", [Bot, Reader])
async def test_the_end_of_the_session_does_not_wait_for_a_backlog(club, kind):
    club.configure({"messages_per_second": 1})
    client = await club.connect(kind)
    client.listener.received(b"x\n" * 10_000)
    await until(client.fresh)
    client.session.end("Closing.")
    await asyncio.wait_for(client.task, 30)
    assert len(client.listener._unread) > 19_000


def cut(cutter, pieces):
    lines, unread = [], bytearray()
    for piece in pieces:
        unread += piece
        while unread:
            lines.append(cutter.take(unread))
    return [line for line in lines if line is not None]


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        (b"a\rb\r\nc\n\r", [b"a", b"b", b"c", b""]),
        (b"b8\x7f7\r", [b"b7"]),
        (b"\x08\x08b7\r", [b"b7"]),
        ("é日\x7f\r".encode(), ["é".encode()]),
        (b"say one two\x17three\r", [b"say one three"]),
        (b"wrong\x15right\r", [b"right"]),
        (b"b\x1b[A\x1bOB\x1b[1;5C\x1b[[A\x1b[M !!7\r", [b"b7"]),
        (b"\x1b[200~b7\x1b[201~\r", [b"b7"]),
        (b"\x1b[3$b7\r", [b"b7"]),
        ("a👩\u200d👩\u200d👧\x7f🇫🇷\x7f\r".encode(), [b"a"]),
        (b"\x1bb7\r", [b"b7"]),
        (b"\xef\xbb\xbfb\x007\xc2\x9b\r", [b"b7"]),
        (b"\xe9\rb7\r", ["\ufffd".encode(), b"b7"]),
        (b"b\x047\r\x04", [b"b7", InputSignal.HANG_UP]),
        (b"b7\x03", [InputSignal.HANG_UP]),
        (b"x" * 41 + b"\rb7\r", [InputSignal.TOO_LONG, b"b7"]),
        (b"x" * 41 + b"\x15b7\r", [b"b7"]),
    ],
)
def test_editing(keys, lines):
    assert cut(LineEditor(40), [keys]) == lines
    assert cut(LineEditor(40), [bytes([key]) for key in keys]) == lines


def test_an_escape_string_is_dropped_and_a_key_with_alt_swallows_nothing():
    assert cut(LineEditor(40), [b"\x1b]11;rgb:0/0/0\x07\x1bP1$r\x1b\\b7\r"]) == [b"b7"]
    assert cut(LineEditor(40), [b"\x1b]never closed\rb7\r"]) == [b"", b"b7"]
    assert cut(LineEditor(40), [b"\x1bP", b"b7\r"]) == [b"b7"]


async def test_a_terminal_is_echoed_to_and_a_half_typed_line_survives_news(club):
    first, second = await club.pair(Reader)
    typist = await club.connect(Reader, first.session.player.name, Terminal())
    typist.listener.received("日\x7fb".encode())
    await second.type("say hi")
    typist.listener.received(b"7\r\x04")
    await typist.task
    name = second.session.player.name
    assert typist.fresh().decode() == (
        f"日\b \b\b \bb\r\n{name} says: hi\r\nb7\r\nYou fire at B7: miss.\r\n"
    )


@settings(max_examples=150)
@given(st.lists(st.binary(max_size=12) | st.sampled_from([b"\n", b"\r", b"\x1b[", b"\x1b]"])))
def test_lines_never_pass_the_limit_and_echo_holds_no_escape(pieces):
    echoed = []
    for cutter in (LineSplitter(16), LineEditor(16, echoed.append)):
        lines = cut(cutter, pieces)
        assert all(
            isinstance(line, InputSignal) or len(line.removesuffix(b"\r")) <= 16 for line in lines
        )
    assert all(c.isprintable() or c in "\b\r\n" for c in "".join(echoed))
    assert cut(LineSplitter(16), pieces) == cut(LineSplitter(16), [b"".join(pieces)])


def damaged(line, random):
    line = bytearray(line)
    for _ in range(random.choice((0, 0, 0, 1, 3))):
        at = random.randrange(len(line) + 1)
        line[at : at + random.randrange(3)] = random.randbytes(random.randrange(3))
    return bytes(line).translate(None, b"\r\n\x03\x04")


async def test_random_json_is_always_answered(club):
    random, bot = Random(1), await club.connect(Bot, "Ada")
    odd = [None, True, -1, 2**70, 0.5, "", "é" * 99, [], {}, {"fleet": 1}, "A1", "\ud800"]
    usual = {
        "game": GAME_NAMES,
        "level": ["cadet"],
        "move": ["place random", FLEET, "fire A1", "move A3 A4"],
        "text": ["hi"],
        "code": ["ABC-DEF"],
    }
    seen = set()
    for _ in range(600):
        message = {"type": random.choice(list(REQUESTS))}
        message |= {key: random.choice(values) for key, values in usual.items()}
        if random.random() < 0.4:
            key = random.choice(
                [*usual, "type", "match", "turn", "options", "clock", "resume_code"]
            )
            message[key] = random.choice(odd)
        answers = await bot.feed(damaged(json.dumps(message).encode(), random) + b"\n")
        assert answers or message["type"] == "rematch", message
        seen |= {answer["type"] for answer in answers}
    assert seen >= {"error", "view", "waiting", "room", "chat", "left"}


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_random_plain_lines_never_break_anything(club, game):
    random, pair = Random(game), await club.pair(Reader, game, placed=False)
    words = sorted({*COMMANDS, *move_verbs()} - {"quit", "exit", "bye", "delete", "review", "heat"})
    endings = ["", "", "", "", "1", "0", "999", "²", "b7", "c3 c4", "z9", "random", "mine", game]
    endings += ["Ada", "Grace", "3d", "cruiser b2 down", "=", "+", ",", "-", "ß", "{x}", "x" * 300]
    for _ in range(500):
        reader = random.choice(pair)
        handles = [t for t in reader.session.handles.values() if t.seat in t.view.game.to_move]
        if handles and random.random() < 0.3:
            await reader.type(str(bold_move(handles[0].view, random)))
        word = random.choice([*words, *["", "yes"] * 5])
        line = damaged(f"{word} {random.choice(endings)}".encode(), random)
        assert await reader.feed(line + b"\n"), line
