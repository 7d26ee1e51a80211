"""Saved set-ups in plain mode and over JSON."""

from tests.support.line_clients import FLEET, Bot, Reader, deployment


async def test_a_reader_saves_a_set_up_and_is_told_when_it_does_not_fit(club):
    ada = await club.connect(Reader, "Ada")
    await ada.type("computer cadet", FLEET)
    assert await ada.type("save Top left") == "Saved. In another match, type: use Top left"
    await ada.type("abort", "computer cadet five", "fleet")
    draft = ada.handle.notes["draft"]
    assert "Top left does not fit this match. This fleet has 5" in await ada.type("use top  LEFT")
    assert "Top left: for other options." in await ada.type("setups")
    assert "Replace it?" in await ada.type("save top left")
    await ada.type("no", "ready")
    assert ada.handle.view.game.setups[ada.handle.seat] == draft
    for name in ("last", "top left"):
        await ada.type("abort", "computer cadet", f"use {name}", "ready")
        assert ada.handle.view.game.setups[ada.handle.seat] == FLEET
    assert await ada.type("use last") == "That is only for setting up your fleet."
    await ada.type("abort", "leave")
    assert await ada.type("forget Battleship top left") == "That set-up is deleted."
    assert "Top left" not in await ada.type("setups")


async def test_a_reader_places_flagships_by_value(club):
    red, _ = await club.pair(Reader, "flagship", placed=False)
    await red.type("use fortress")
    assert await red.type("put 10 h1") == "Flagship 10 is on H1."
    assert "more ships of value 8" in await red.type("put a3 8 8")
    assert "room for 1, not 2" in await red.type("put h1 8 6")
    assert "No ship has the value '7'" in await red.type("put a3 7")
    assert "rows 1 to 3" in await red.type("put a5 8")
    await red.type("put a3 10 8 6 6 5 5 4 4 4 3 3 3 2 2 2 2 1 1 1 1 gap", "ready")
    assert set(red.handle.view.game.setups[0].split()) == set(deployment("321").split())


async def test_a_bot_saves_lists_plays_and_forgets(club):
    _, blue = await club.pair(Bot, "flagship", placed=False)
    mine = {"game": "flagship", "name": "Mine"}
    assert await blue.ask("save", **mine, move=deployment("123")) == {
        "type": "saved",
        "name": "Mine",
    }
    assert (await blue.ask("save", **mine, move=deployment("321")))["code"] == "illegal"
    assert (await blue.ask("save", **mine, move=deployment("321"), replace=True))["name"] == "Mine"
    listed = (await blue.ask("setups", game="flagship", seat=1))["setups"]
    assert listed[0] == {"name": "Mine", "kind": "saved", "move": deployment("678"), "fault": None}
    assert (await blue.move(listed[-1]["move"]))[0]["setups"] == [None, listed[-1]["move"]]
    assert await blue.ask("forget", **mine) == {"type": "forgotten"}
    assert (await blue.ask("forget", **mine))["code"] == "not_found"
    assert (await blue.send("forget", game="chess", name="x"))[0]["code"] == "malformed"
