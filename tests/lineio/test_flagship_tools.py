"""Flagship's tools for thinking, in plain mode and over JSON."""

import pytest

from tests.support.line_clients import Bot, Reader, deployment

# Red's 6 on C3 meets Blue's 8 from B6, and Red's other 6 is left facing it.
MOVES = ["move C3 C4", "move B6 B5", "attack C4 B4 B5", "move A6 A5"]


async def after_an_attack(club, kind):
    pair = await club.pair(kind, "flagship", placed=False)
    for client, rows in zip(pair, ("321", "678"), strict=True):
        await client.move(deployment(rows, "10 8 6 6 5 5 4 4 4 3 3 3 2 2 2 2 1 1 1 1"))
    for number, move in enumerate(MOVES):
        await pair[number % 2].move(move)
    await pair[0].move("move D3 C3")
    await pair[1].move("move A5 A6")
    return pair


async def test_a_reader_pencils_asks_and_is_warned(club):
    red, blue = await after_an_attack(club, Reader)
    assert await red.type("pencil a6 Flagship") == "A6: you guess Flagship 10."
    assert "Every Battle Cruiser 8 of theirs is already known" in await red.type("pencil a6 8")
    assert await red.type("ship a6") == (
        "A6: their unknown ship. It can be 10, 6, 5, 4, 3, 2 or 1. You guess Flagship 10. "
        "It has made 2 moves, lately from A6 then A5."
    )
    assert "Turn 3: it sank your Battleship 6 on B4." in await red.type("ship B5")
    assert "guess" not in await blue.type("ship a6")
    assert "against their Battle Cruiser 8. It would lose." in await red.type("moves c3")
    assert "would lose to their Battle Cruiser 8. Play it anyway?" in await red.type("c3 b4 b5")
    assert len(red.handle.view.game.events) == 6
    assert "Your Battleship 6 sinks." in await red.type("yes")


@pytest.mark.parametrize("attack", ["c3 b4 b5", "attack c3 b4 b5", "Attack C3 to B4 at B5"])
async def test_a_person_is_asked_before_every_losing_attack(club, attack):
    red, _ = await after_an_attack(club, Reader)
    assert "Play it anyway?" in await red.type(attack)
    assert "Your Battleship 6 sinks." in await red.type("yes")


async def test_a_reader_steps_back_and_returns_with_enter(club):
    red, blue = await after_an_attack(club, Reader)
    assert (await red.type("back", "back")).startswith("Turn 4. ")
    assert await red.type("row 5") == "Row 5: their A5, B5 is 8."
    assert await red.type("h3 h4") == "H3: your Destroyer 4. H4: empty."
    assert "Press Enter to return first" in await red.type("pencil a7 1")
    assert await red.type("turn 0", "row 5") == "Row 5: empty."
    assert await red.type("") == "The present position. Your move."
    assert await red.type("row 5") == "Row 5: their B5 is 8."
    await blue.type("turn 1")
    await red.move("move H3 H4")
    assert await blue.type("row 4") == "Row 4: their H4."


async def test_a_bot_is_told_the_same(club):
    red, _ = await after_an_attack(club, Bot)
    known = (await red.ask("pencil", square="a6", guess="10"))["enemy"]
    ships = {ship["square"]: ship for ship in known["ships"]}
    assert (ships["A6"]["guess"], ships["A6"]["values"]) == (10, [10, 6, 5, 4, 3, 2, 1])
    assert ships["B5"]["encounters"] == [
        {"turn": 3, "act": "sank", "square": "B4", "value": 6, "announced": False}
    ]
    assert (known["losing_attacks"], known["moves_to_draw"]) == (["attack C3 B4 B5"], 97)
    earlier = await red.ask("knowledge", turn=5)
    guessed = [ship["square"] for ship in earlier["enemy"]["ships"] if ship["guess"]]
    assert (earlier["turn"], guessed) == (5, ["A5"])
