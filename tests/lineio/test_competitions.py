"""Competitions in plain mode, over JSON and by SSH command."""

import csv
import re

from sshgame.backend.competition import lifecycle
from sshgame.backend.operator import Operator
from tests.support.backend import until
from tests.support.competitions import begin, lose, playing
from tests.support.line_clients import DOCS, Bot, Reader

ARENA = {"format": "arena", "name": "Cup", "game": "salvo"}


async def test_a_person_and_a_bot_play_an_arena(club):
    ada, hal = await club.connect(Reader, "ada"), await club.connect(Bot, "hal")
    said = await ada.type("ORGANISE Arena salvo five 3+2 for 20 min in 5 min bots named Tea [b]")
    assert (
        '"Tea [b]" starts in 5 min, at 08:05 UTC. Arena of 20 min, Salvo (fleet five), 3+2' in said
    )
    code = re.search(r"play@games.example enter (\S+)", said)[1]
    assert [each["code"] for each in (await hal.ask("competitions"))["competitions"]] == [code]
    assert (await hal.ask("enter", code=code))["standings"][0]["bot"]
    assert (await hal.ask("start", code=code))["code"] == "forbidden"
    assert 'The arena "Tea [b]" starts in 5 min.' in await ada.type("lobby")
    assert "You are in." in await ada.type("enter")
    assert "Set up your fleet" in await ada.type("start")
    assert any(message["type"] == "view" for message in hal.heard())

    await club.world.play([ada.handle, hal.handle], 4)
    await hal.send("resign")
    await until(lambda: b"You are 1st, with 2 points." in ada.output, 5)
    assert "rematch" not in ada.heard()
    assert "You are paused" in await ada.type("withdraw")
    assert "2nd: hal (bot), 0 points from 1 match." in await ada.type("competitions", "1")
    assert "such as 10 min" in await ada.type("extend a bit")
    assert "Arena of 50 min" in await ada.type("extend 30")
    assert "Arena of 110 min" in await ada.type("extend 1H")
    assert (await hal.ask("finish", code=code))["code"] == "forbidden"
    assert "with the standings as they are" in await ada.type("finish")
    said = await ada.type("yes")
    assert "You came 1st, with 2 points." in said
    assert said.count("The podium: 1st: ada") == 1
    final = await hal.ask("standings", code=code)
    assert final["state"] == "over"
    assert [(row["name"], row["points"]) for row in final["standings"]] == [("ada", 2), ("hal", 0)]
    assert "Came 1st of 2 in Tea [b]" in await ada.type("profile")


async def test_a_private_league_is_watched_and_its_csv_holds_no_formula(club):
    bots = [await club.connect(Bot, name) for name in ("ada", "bob", "cy")]
    await club.world.backend.write(
        lambda tx: tx.run("UPDATE players SET name = '2-1' WHERE name = 'bob'")
    )
    terms = {"format": "league", "name": "=1+1", "game": "battleship", "private": True}
    code = (await bots[0].ask("organise", **terms))["code"]
    for bot in bots:
        await bot.ask("enter", code=code)
    await bots[0].send("start", code=code)
    pairings = (await bots[0].ask("standings", code=code))["pairings"]
    (match_id,) = [each["match"] for each in pairings if each["match"]]
    watcher, reader = await club.connect(Bot, "di"), await club.connect(Reader, "ed")
    assert (await watcher.ask("watch", match=match_id, code=code))["seat"] is None
    assert match_id in await reader.type(f"standings {code}", "1")

    await bots[0].send("remove", code=code, name="cy")
    assert (
        "2-1 (bot) has yet to finish with ada; has no match that counts with cy."
        in await reader.type("crosstable")
    )
    status, text, _ = await club.command("ed", "standings", code.lower(), "CSV")
    rows = {row["name"]: row for row in csv.DictReader(text.splitlines())}
    assert (status, set(rows)) == (0, {"ada", "'2-1", "cy"})
    assert (rows["'2-1"]["points"], rows["cy"]["status"]) == ("0", "removed")
    assert re.search(
        r"3 cy \(bot\) +0 +0 .* removed", (await club.command("ed", "standings", code))[1]
    )
    assert (await bots[0].ask("calloff", code=code))["cancelled"]
    assert await club.command("ed", "standings", "x") == (1, "", "No competition has that code.\n")


async def test_the_documented_commands_work_and_mistakes_are_explained(club):
    ada = await club.connect(Reader, "ada")
    assert "Add its code" in await ada.type("enter")
    assert "organise arena or organise league" in await ada.type("organise cup")
    assert "Write it like now" in await ada.type("organise arena in 3 moons")
    arena, league = re.findall("(?m)^organise .*", (DOCS / "playing.md").read_text())
    assert '"Friday arena"' in await ada.type(arena, "Europe/Berlin", "yes")
    assert '"Third floor"' in await ada.type(league)
    assert "Type yes or no" in await ada.type("calloff")
    assert '"Third floor" was cancelled' in await ada.type("yes")


async def test_a_program_adds_time_and_finishes(club):
    hal = await club.connect(Bot, "hal")
    terms = {"format": "arena", "name": "Cup", "game": "salvo", "minutes": 5, "starts_at": "now"}
    code = (await hal.ask("organise", **terms))["code"]
    assert (await hal.ask("extend", code=code, minutes=10))["seconds_left"] == 900
    final = await hal.ask("finish", code=code)
    assert (final["state"], final["cancelled"]) == ("over", False)


async def test_whoever_earned_no_place_has_no_number(club):
    world = club.world
    players = [await world.enter(name) for name in ("Ann", "Bob", "Cy", "Di")]
    code = await begin(world, players, clock="10+20", minutes=2)
    await world.wait(1)
    (own,) = playing(players[0])
    await world.play([each.handles[own.id] for each in players if own.id in each.handles], 4)
    await lose(world, players[0])
    await world.wait(120)
    _, text, _ = await club.command("ed", "standings", code, "csv")
    assert [row["place"] for row in csv.DictReader(text.splitlines())] == ["1", "2", "", ""]
    _, table, _ = await club.command("ed", "standings", code)
    assert [line.split()[0] for line in table.splitlines()[-4:]] == ["1", "2", "Cy", "Di"]
    record = await Operator(world.backend).competition(code)
    assert [row["earned_no_place"] for row in record["standings"]] == [False, False, True, True]


async def test_a_private_code_without_its_hyphen_does_not_reach_the_lobby(club, monkeypatch):
    monkeypatch.setattr(lifecycle, "new_code", lambda _: "ZYCWZX3H")
    ada = await club.connect(Reader, "ada")
    await ada.type("organise arena private")
    assert "in the competition: Psst" in await ada.type("talk zycwzx3h Psst")
    assert "No competition has that code" in await ada.type("talk zycwzx4h Psst")
    assert "in the lobby: Whatever next" in await ada.type("talk Whatever next")


async def test_a_pasted_link_or_ssh_line_does_for_any_code(club):
    one, other = await club.pair(Reader)
    match_id = one.handle.id
    await club.world.play([one.handle, other.handle], 4)
    await one.type("resign", "yes")
    code = (await (await club.connect(Bot, "hal")).ask("organise", **ARENA))["code"]
    for line in ("https://games.example/{}?from=chat", "ssh -t -p 2222 play@games.example {}"):
        between = "/" if "/" in line else " "
        replay = line.format(between.join(["replay", match_id, "3"]))
        assert f"Match {match_id}." in await other.type(f"replay {replay}")
        enter = line.format(between.join(["enter", code]))
        assert (await club.command("cy", "standings", *enter.split()))[0] == 0
