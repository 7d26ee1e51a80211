import re

import pytest

from sshgame.backend.history.export import format_export, parse_export
from tests.support.backend import until
from tests.support.games import SEA_FLEET
from tests.support.line_clients import Bot, Reader
from tests.support.tui.history import ReviewingPool

SEA_BATTLE = {"fleet": "ten", "touching": "no", "again": "hit"}


async def sea_battle(club, kind, clock=None, hidden=SEA_FLEET):
    first, second = await club.pair(kind, "battleship", SEA_BATTLE, clock, placed=False)
    await first.move(SEA_FLEET)
    await second.move(hidden)
    return first, second


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Sea Battle", "Battleship (Sea battle), 5+3"),
        ("hit ten touching=no", "Battleship (Sea battle), 5+3"),
        ("again no sea", "Battleship (fleet ten, touching no), 5+3"),
        ("salvo no", "Salvo (touching no), 10+20"),
        ("traditional", "Battleship, 5+3"),
        ("no", "Write 'touching no' or 'again no'"),
        ("flagship sea", "'sea' is not a game, a clock or an option of Flagship"),
    ],
)
async def test_presets_and_options_are_typed_in_any_order(club, typed, answer):
    ada = await club.connect(Reader, "Ada")
    assert answer in await ada.type(f"play {typed}")


async def test_a_preset_meets_its_options_and_defaults_are_stored_as_at_first(club):
    ada, bot = await club.connect(Reader, "Ada"), await club.connect(Bot, "Grace")
    assert club.world.backend.match_config("battleship").stored()[1] == "fleet=classic"
    await ada.type("set bots on", "play sea")
    await bot.send("seek", game="battleship", options={"fleet": "ten"})
    assert not bot.session.handles
    await bot.send("seek", game="battleship", options=SEA_BATTLE)
    assert bot.handle.id == ada.handle.id


@pytest.mark.parametrize("options", [SEA_BATTLE, {"fleet": "ten"}, {"touching": "no"}], ids=str)
async def test_the_example_set_up_is_legal(club, options):
    ada, _ = await club.pair(Reader, "battleship", options, placed=False)
    said = await ada.type("help setup")
    assert ("No touching" in said) == ("touching" in options)
    await ada.type(re.search(r"place( \w+-\w+)+", said)[0])
    assert ada.handle.view.game.layouts[0]


async def test_a_sea_battle_in_words_from_set_up_to_review(open_club):
    club = await open_club(pool=ReviewingPool())
    first, second = await club.pair(Reader, "battleship", SEA_BATTLE, placed=False)
    assert "The patrol 2 lies on E5." in await second.type("put patrol 2 e5")
    assert "Write: put" in await second.type("put cruiser 2 e5")
    assert "may not touch the" in await second.type(SEA_FLEET.replace("G7", "F8"))
    for reader in (first, second):
        await reader.type(SEA_FLEET)
    assert await first.type("a7") == (
        "You fire at A7: hit, and their patrol 1 is sunk. Your move again."
    )
    assert await second.type("a1") == "It is not your turn."
    assert "Row 6: certain water at A6, B6." in await first.type("board")
    assert "94 squares are untried, besides 5 of certain water." in await first.type("moves")
    assert await first.type("a6") == "You fire at A6: miss."
    await second.type("a1", "j10", "resign", "yes")
    assert "No ship afloat could lie on A6" in await first.type("review", "answer")
    replay = await first.session.history.replay(first.handle.id)
    assert "options: again=hit fleet=ten touching=no\n" in format_export(replay)
    assert parse_export(format_export(replay).encode()).moves == replay.moves


async def test_a_run_of_hits_is_on_one_clock_and_each_earns_its_seconds(club):
    first, _ = await sea_battle(club, Bot, "1+2")
    for square in ("A1", "B1", "J10"):
        await club.world.wait(10)
        view = await first.ask("move", move=f"fire {square}")
    assert (view["time_left"], view["to_move"], view["turn"]) == ([36, 60], [1], 4)


async def test_the_computer_fires_again_after_each_hit(club):
    ada = await club.connect(Bot, "Ada")
    await ada.send("computer", game="battleship", level="cadet", options=SEA_BATTLE)
    await ada.move(SEA_FLEET)

    def runs():
        events = ada.handle.view.game.events
        return [shot for shot in events[:-1] if shot.seat != ada.handle.seat and shot.hit_count]

    while not runs():
        await until(lambda: ada.handle.seat in ada.handle.view.game.to_move)
        view = ada.handle.view
        await ada.move(str(view.config.game.random_move(view.game, club.world.random)))
    events = ada.handle.view.game.events
    assert events[events.index(runs()[0]) + 1].seat != ada.handle.seat


@pytest.mark.parametrize("kind", [Bot, Reader])
async def test_two_hidden_fleets_with_the_same_answers_read_alike(open_club, kind):
    transcripts = []
    for hidden in (SEA_FLEET, "place A1-A4 F10-H10 J1-J3 E3-E4 H3-H4 C9-C10 A7 C7 E7 G7"):
        first, _ = await sea_battle(await open_club(), kind, hidden=hidden)
        for square in ("A7", "A1", "E3", "J6"):
            await first.move(f"fire {square}")
            if kind is Reader:
                await first.type("board both", "fleet", "moves", "moves a1", "square b2", "help")
        assert len(first.handle.view.game.events) == 4
        transcripts.append(bytes(first.output).replace(first.handle.id.encode(), b"ID"))
    assert transcripts[0] == transcripts[1]
