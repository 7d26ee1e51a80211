import re

from sshgame.ai import MEMORY_NOTICE
from tests.support.computer import finish_against
from tests.support.line_clients import Bot, Reader
from tests.support.tui.history import ReviewingPool


async def test_a_review_keeps_its_answers_until_they_are_tried_or_asked_for(open_club):
    club = await open_club(pool=ReviewingPool())
    first, second = await club.pair(Reader)
    assert "Type review first" in await second.type("try")
    for ours, theirs in (("j10", "a1"), ("j8", "j10")):
        await first.type(ours)
        await second.type(theirs)
    await first.type("resign", "yes")

    said = await second.type("review")
    number = re.search(r"(\d)\. Shot 2: you fired at J10\.", said)[1]
    assert not re.search("A2|B1|Better", said)
    better = re.search(
        r"Better was (A2|B1)\. Your hit on A1", await second.type(f"answer {number}")
    )
    assert (await second.type("try 4")).startswith("Type try 1")
    assert "Shot 2: you fired at J10. Find a better move." in await second.type(f"try {number}")
    assert better[0] in await second.type("answer")
    assert "E1" not in await second.type("fleet theirs")
    assert "already fired" in await second.type("a1")
    assert better[0] in await second.type("e5")
    assert "Well found." in await second.type(f"fire at {better[1]}")
    assert "You are not in a match" in await second.type("lobby", "b1")
    assert "Finish this match first" in await second.type("computer", "try")


async def test_the_memory_and_the_next_level_are_announced(club):
    for _ in range(2):
        await finish_against(club.world, await club.world.enter("Ada"), "admiral")
    ada = await club.connect(Reader, "Ada")
    assert MEMORY_NOTICE in await ada.type("computer admiral five")
    said = await ada.type("ready", "a1", "resign", "yes")
    offer = re.search(
        r"3 losses in a row at this level. To try the commodore, type: (.*) Type", said
    )
    said = await ada.type(offer[1])
    assert "You play Commodore" in said
    assert MEMORY_NOTICE not in said
    assert ada.handle.view.config.variant == "Battleship (fleet five)"


async def test_json_has_both_too(club):
    for _ in range(2):
        await finish_against(club.world, await club.world.enter("Ada"), "admiral")
    ada = await club.connect(Bot, "Ada")
    view = await ada.ask("computer", game="battleship", level="admiral")
    assert (view["setups_remembered"], view["suggested_level"]) == (True, None)
    await ada.move("place random")
    await ada.move("fire A1")
    assert (await ada.ask("resign"))["suggested_level"] == "commodore"
