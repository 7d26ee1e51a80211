"""Reports, recovery and one's own data, in plain mode, in JSON and as an SSH command."""

import asyncio
import json

from sshgame import plain
from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.operator import Operator
from tests.support.backend import until
from tests.support.line_clients import Bot, MemoryChannel, Reader


async def reported(club):
    return [
        (each["player"], each["reason"]) for each in await Operator(club.world.backend).reports()
    ]


async def test_plain_mode_reports_the_opponent_or_a_name(club):
    one, other = await club.pair(Reader)
    name = other.session.player.name
    assert f"Report {name}? Type yes or no." in await one.type("report called me names")
    assert await reported(club) == []
    assert "has gone to the operator" in await one.type("yes")
    eve = await club.connect(Reader, "Eve")
    assert "NAME REASON" in await eve.type("report ada")
    await eve.type("REPORT ada an unkind name", "y")
    assert await reported(club) == [(name, "called me names"), ("Ada", "an unkind name")]
    code = (await Operator(club.world.backend).recover("Ada"))["code"]
    assert "now open Ada" in await eve.type(f"link {code}", "yes")


async def test_a_name_in_a_report_is_heeded_in_a_match_too(club):
    one, other = await club.pair(Reader)
    name = other.session.player.name
    for bystander in ("Eve", f"{name} is a cow"):
        await club.connect(Reader, bystander)
    said = await one.type("report eve is rude")
    assert f'To report {name}, write report "{name}". Report Eve?' in said
    await one.type("yes", f"report {name} is a cow bad name", "yes")
    await one.type(f'report "{name}" eve says so', "yes")
    assert await reported(club) == [
        ("Eve", "is rude"),
        (f"{name} is a cow", "bad name"),
        (name, "eve says so"),
    ]
    assert f"Report {name}?" in await one.type('report "you stink", they said')


async def test_json_mutes_blocks_reports_and_links(club):
    one, other = await club.pair(Bot)
    name = other.session.player.name
    assert "unmute" in (await one.ask("mute"))["actions"]
    await other.send("chat", text="Boo")
    assert one.heard() == []
    assert [each["type"] for each in await one.send("unmute")] == ["chat", "actions"]
    assert "block" not in (await one.ask("block", match=one.handle.id))["actions"]
    assert (await one.ask("unblock", name=name.upper()))["name"] == name
    assert (await one.ask("unblock", name=name))["code"] == "not_found"
    assert await one.ask("report", reason="Boo") == {"type": "reported", "report": 1}
    eve = await club.connect(Bot, "Eve")
    assert (await eve.ask("report", reason="Boo"))["code"] == "not_found"
    assert (await eve.ask("report", reason="Boo", name="Ada", match="x"))["code"] == "malformed"
    await eve.ask("report", reason="Name", name="Ada")
    assert await reported(club) == [(name, "Boo"), ("Ada", "Name")]
    code = (await Operator(club.world.backend).recover("Ada"))["code"]
    assert "leave Eve and open Ada" in (await eve.ask("link", code=code, preview=True))["text"]
    assert await eve.ask("link", code=code) == {
        "type": "linked",
        "name": "Ada",
        "matches": [one.handle.id],
    }


async def test_data_holds_ones_own_side_and_nobody_elses_secrets(club):
    one, other = await club.pair(Bot, placed=False)
    for player in (one, other):
        await player.move("place random")
    await one.send("chat", text="Ahoy 船")
    await other.send("chat", text="Their words")
    await one.send("report", reason="Mine")
    await other.send("report", reason="Their reason")
    await one.send("block")
    await one.send("computer", game="salvo", level="cadet")
    status, output, _ = await club.command(one.session.player.name, "data")
    data = json.loads(output)
    (match,) = [each for each in data["matches"] if each["game"] == "battleship"]
    assert (status, len(data["matches"]), data["id"]) == (0, 2, str(one.session.player.id))
    assert (match["chat"], match["moves"]) == (
        ["Ahoy 船"],
        [one.session.handles[match["id"]].view.game.setups[0]],
    )
    assert [each["reason"] for each in data["reports"]] == ["Mine"]
    assert data["blocked"] == [other.session.player.name]
    assert output.isascii() and "Their" not in output
    assert other.handle.view.game.setups[1] not in output
    assert json.loads((await club.command("Eve", "data"))[1])["matches"] == []
    over_json = (await one.ask("data"))["data"]
    assert over_json.keys() == data.keys()
    assert over_json["matches"] == [each["id"] for each in data["matches"]]
    assert (await one.ask("data", match=match["id"]))["data"] == match
    eve = await club.connect(Bot, "Eve")
    assert (await eve.ask("data", match=match["id"]))["code"] == "not_found"


async def test_data_waits_for_its_reader_and_ends_with_them(club):
    class Stalling(MemoryChannel):
        def write(self, data):
            super().write(data)
            self.congested = True

    channel, session = Stalling(), await club.world.enter("Ada", FrontEnd.COMMAND)
    sending = asyncio.create_task(plain.run_command(channel, session, "data", ()))
    await until(lambda: channel.output)
    await club.settle()
    assert channel.output == b"{\n"
    channel.congested = False
    channel.listener.drained()
    await until(lambda: b"format" in channel.output)
    session.end("Lost.")
    assert await sending == 1


async def test_a_name_is_unblocked_as_it_was_blocked(club):
    await (await club.connect(Reader, "ada")).type("name Ada Lovelace")
    bot, reader = await club.connect(Bot, "hal"), await club.connect(Reader, "eve")
    for typed in ("@ada_lovelace", '"Ada Lovelace"'):
        await bot.ask("block", name=typed)
        assert await bot.ask("unblock", name=typed) == {"type": "unblocked", "name": "Ada Lovelace"}
        assert "no longer blocked" in await reader.type(f"block {typed}", f"unblock {typed}")
    assert "You block nobody of that name." in await reader.type("unblock hal")
