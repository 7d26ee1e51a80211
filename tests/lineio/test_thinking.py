"""Salvo's tools for thinking, in plain mode and over JSON."""

from tests.support.line_clients import Bot, Reader

FLEET = "place A1-E1 A9-D9 J8-J10 E5-F5"
TWO_HITS = ("fire A9 H1 H2 H3 H4 H5 H6", "fire B9 J1 J2 J3 J4 J5 J6")


async def after_two_hits(club, kind):
    pair = await club.pair(kind, "salvo", placed=False)
    for move in (FLEET, *TWO_HITS):
        for client in pair:
            await client.move(move)
    pair[0].heard()
    return pair


async def test_a_reader_narrows_a_ship_down(club):
    ada, other = await after_two_hits(club, Reader)
    assert "hit in rounds 1 and 2. 7 places fit." in await ada.type("ship  CRU")
    assert "Row 10: A10 to J10." in await ada.type("ship destroyer")
    assert "Open to: cruiser." in await ada.type("square a9")
    assert await ada.type("pencil c9 cruiser") == "C9 is pencilled as cruiser."
    assert "It lies at A9 to D9." in await ada.type("ship cruiser")
    assert "no place for the cruiser" in await ada.type("pencil g1 cruiser")
    assert await ada.type("pencil g1") == "G1 has no pencil mark."
    assert "rule out the destroyer" in await ada.type("pencil a9 destroyer")
    assert await ada.type("pencil") == "Pencilled as cruiser: C9."
    await ada.type("erase", "yes")
    assert "7 places fit." in await ada.type("ship cruiser")
    await ada.type("c9 a4 a5 a6 b4 b5 b6")
    await other.type("c9 a4 a5 a6 b4 b5 b6")
    assert "Their row 9: cruiser hit at A9, B9, C9." in await ada.type("row 9")
    assert "Their row 1: miss at H1, J1." in await ada.type("row 1")


async def test_a_program_pencils_and_a_spectator_cannot(club):
    ada, _ = await after_two_hits(club, Bot)
    enemy = (await ada.ask("pencil", square="c9", guess="Cruiser"))["enemy"]
    assert enemy["pencil"] == {"C9": "cruiser"}
    assert enemy["ships"][1]["certain"] == ["A9", "B9", "C9", "D9"]
    assert (await ada.ask("pencil", square="K1", guess="water"))["code"] == "malformed"
    eve = await club.connect(Bot, "Eve")
    await eve.send("watch", match=ada.handle.id)
    eve.heard()
    assert (await eve.ask("knowledge"))["enemy"]["pencil"] == {}
    assert (await eve.ask("pencil", square="A1", guess="water"))["code"] == "forbidden"
