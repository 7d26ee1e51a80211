import re

import pytest

from sshgame.channel import Terminal
from sshgame.games import GAMES
from sshgame.plain.games.registry import DESCRIPTIONS
from sshgame.plain.match import narration
from tests.support.backend import until
from tests.support.line_clients import GAME_NAMES, Reader


def name(reader):
    return reader.session.player.name


def test_every_game_has_a_description():
    assert DESCRIPTIONS.keys() == GAMES.keys()


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_a_whole_match_by_bare_squares(club, game):
    def bare(move):
        return re.sub("^(fire|move|attack) ", "", str(move)).lower()

    pair = await club.pair(Reader, game, placed=False)
    async for mover, said in club.play_out(pair, bare):
        if "Play it anyway?" in said:
            said = await mover.type("yes")
        assert re.search("You (fire|move) |Waiting for|Both fleets", said), said
        assert await mover.type("board")
    winner = pair[0].handle.view.game.outcome.winner
    assert "You won: " in pair[winner].output.decode()
    assert f"{name(pair[winner])} won: you " in pair[1 - winner].output.decode()


async def test_battleship_in_words(club):
    first, second = await club.pair(Reader)
    assert await first.type("a4") == "You fire at A4: hit."
    assert second.heard() == f"{name(first)} fires at A4: hit on your destroyer. Your move."
    assert await first.type("a5") == "It is not your turn."
    assert await second.type("k1") == "K1 is off the board, which runs from A1 to J10."
    await second.type("Fire, J10")
    assert await first.type("a4") == "You have already fired at A4."
    assert await first.type("B4") == "You fire at B4: hit, and their destroyer is sunk."
    assert await first.type("board") == (
        "Their waters, A1 to J10: Row 4: hit at A4; hit that sank the destroyer at B4. "
        "The rest is untried."
    )
    assert "Row 10: miss at J10." in await first.type("board mine")
    assert (
        await second.type("row 4") == "Their row 4: untried. Your row 4: destroyer hit at A4, B4."
    )
    assert (
        await second.type("column j") == "Their column J: miss at J10. Your column J: open water."
    )
    assert await first.type("square a4") == "Their A4: hit. Your A4: destroyer."
    assert await first.type("moves a4") == "Their A4: hit. Untried next to it: A3 and A5."
    assert "Cruiser, 4 long: afloat. Submarine, 3 long: afloat. Destroyer, 2 long: sunk." in (
        await first.type("fleet")
    )
    assert (await first.type("last")).startswith(f"{name(second)} fires at J10: miss. You fire")
    await club.world.wait(10)
    assert await first.type("clock") == (
        "Your time: 5 minutes 6 seconds. Their time: 4 minutes 53 seconds. "
        f"Waiting for {name(second)} to move."
    )


@pytest.mark.parametrize("typed", ["b 7", " B7, ", "fire at B7", "FIRE b 7", "\ufeffb7\r"])
async def test_a_shot_as_people_write_it(club, typed):
    first, _ = await club.pair(Reader)
    assert await first.type(typed) == "You fire at B7: miss."


async def test_a_salvo_is_aimed_over_several_lines(club):
    first, second = await club.pair(Reader, "salvo")
    assert await first.type("j1") == "Aiming at J1. 6 more, or type clear."
    assert await first.type("j1") == "J1 is already in this salvo."
    await first.type("clear", "a4, b4", "a1")
    assert await first.type("j1 j2 j3 j4 j5") == "You have 7 shots this turn, not 8."
    assert await first.type("j1 j2 j3 j4") == f"Waiting for {name(second)} to move."
    assert second.heard() == ""
    assert await second.type("i1 i2 i3 i4 i5 i6 i7") == (
        f"Round 1: {name(first)} fires at A4, B4, A1, J1, J2, J3, J4. 1 hit on your battleship. "
        "2 hits on your destroyer. Your destroyer is sunk. "
        "Round 1: You fire at I1, I2, I3, I4, I5, I6, I7. No hits. Your move: round 2, 6 shots."
    )
    assert "Their row 1: round 1 shot at A1, J1." in await first.type("row 1")
    assert "Their I1: miss." in await second.type("square i1")
    assert "Battleship, 5 long: 1 hit, in round 1." in await first.type("fleet theirs")
    assert await first.type("a2") == "Aiming at A2. 6 more, or type clear."


async def test_salvo_with_reports_by_shot(club):
    first, second = await club.pair(Reader, "salvo", {"reports": "shots"})
    await second.type("i1 i2 i3 i4 i5 i6 i7")
    assert "Hit: A1." in await first.type("a1 j1 j2 j3 j4 j5 j6")
    assert "Their row 1: battleship hit at A1; miss at J1." in await first.type("row 1")


async def test_flagship_in_words(club):
    red, blue = await club.pair(Reader, "flagship")
    assert await red.type("a3") == (
        "A3: your Submarine 1. It can move to A4 or B4. No attack is possible."
    )
    assert await red.type("a3-a4") == "You move A3 to A4."
    await blue.type("move c6 c5")
    assert await red.type("row 5") == "Row 5: their C5."
    assert await red.type("square c5") == "C5: their unknown ship, which began on C6."
    assert "attack C3 C4 C5, against their unknown ship." in await red.type("moves C3")
    assert await red.type("c3 c4 c5") == (
        "You move C3 to C4. Your Submarine 1 attacks their Battleship 6 on C5. "
        "Their Battleship 6 sinks."
    )
    assert await blue.type("square c4") == "C4: their Submarine 1, known to both."
    assert await blue.type("fleet theirs") == (
        "Their fleet, Red: Submarine 1: C4. 19 ships of unknown value. Lost: none."
    )
    await blue.type("h6 to h5")
    assert f"You won: {name(blue)} lost the Flagship" in await red.type("attack a4 a5")


async def test_arranging_a_fleet(club):
    first, second = await club.pair(Reader, options={"fleet": "twin"}, placed=False)
    assert "off the edge" in await first.type("put battleship H1 across")
    assert "The ships are battleship" in await first.type("put raft A1 down")
    await first.type("shuffle", "put destroyer-1 a1 down")
    assert "The destroyer 1 made way" in await first.type("put Battleship a1 across")
    drafted = first.handle.notes["draft"]
    assert await first.type("ready") == f"Waiting for {name(second)} to set up."
    assert first.handle.view.game.setups[0] == drafted
    assert drafted.startswith("place A1-E1 ")
    assert await first.type("shuffle") == "That is only for setting up your fleet."


async def test_arranging_flagship_and_running_out_of_time(club):
    red, _ = await club.pair(Reader, "flagship", placed=False)
    square = re.search(r"Flagship 10: (\w+)", await red.type("fleet"))[1]
    assert "rows 1 to 3" in await red.type(f"put {square} a8")
    assert "Flagship 10 is on D2." in await red.type(f"swap {square} d2")
    await club.world.wait(181)
    assert "Both fleets are placed." in red.heard()
    assert "D2=10" in red.handle.view.game.setups[0]


async def test_resigning_asks_first_and_a_rematch_needs_both(club):
    first, second = await club.pair(Reader)
    assert await first.type("resign") == "Resign this match? Type yes or no."
    assert await first.type("no") == "Nothing was done."
    assert await first.type("resign", "board", "yes") == "No question is open."
    assert f"{name(second)} won: you resigned." in await first.type("RESIGN", "Y")
    assert await first.type("rematch") == "You ask for a rematch."
    assert "asks for a rematch. Type rematch to accept." in second.heard()
    assert "Set up your fleet, within 2 minutes." in await second.type("rematch")
    assert len(second.session.handles) == 1
    assert "the match was aborted" in await first.type("abort")


async def test_draws(club):
    first, second = await club.pair(Reader)
    assert await first.type("draw") == "You offer a draw."
    assert second.heard() == f"{name(first)} offers a draw. Type draw to accept, or decline."
    assert await second.type("decline") == "You decline the draw."
    await second.type("draw")
    assert "A draw, by agreement." in await first.type("draw")


async def test_leaving_coming_back_and_claiming(club):
    first, second = await club.pair(Reader)
    await first.type("a1")
    await second.type("a1")
    assert await second.type("play") == "Finish this match first, or type leave."
    first.heard()
    await second.hang_up()
    assert (
        first.heard()
        == f"{name(second)} has left. In 1 minute you can type claim to end the match."
    )
    assert [wait for wait, _ in narration.reminders(first.handle)] == [273, 60]
    again = await club.connect(Reader, name(second))
    assert "Back to your unfinished match." in again.greeting
    assert "You fire at A1: hit." in again.greeting
    assert first.heard() == f"{name(second)} is back."
    await again.type("leave", "yes")
    await club.world.wait(61)
    assert f"You won: {name(second)} left the match. Your rating goes up" in await first.type(
        "claim"
    )


async def test_a_listener_is_told_when_time_is_short(club):
    first, second = await club.pair(Reader, clock="0.51+0")
    await until(lambda: b"You have 30 seconds left." in first.output)
    await first.type("a1")
    await club.world.wait(20)
    await second.type("a1")
    assert (await first.type("a2"), second.heard()[-27:]) == (
        "You fire at A2: hit.",
        "Your move. 11 seconds left.",
    )


async def test_chat_cannot_pass_for_the_game_and_can_be_muted(club):
    first, second = await club.pair(Reader)
    await first.type("say " + "x " * 40 + "You won: \u202eAda resigned.")
    heard = second.fresh().decode()
    assert [line.split(": ")[0] for line in heard.splitlines()] == [f"{name(first)} says"] * 2
    assert "\u202e" not in heard
    await second.type("mute")
    assert await first.type("say 1") == "You say: Good luck!"
    assert second.heard() == ""
    assert "Good luck!" in await second.type("unmute")
    assert f"unblock {name(first)}" in await second.type("block", "unblock")
    assert await second.type(f"unblock {name(first).upper()}", "unblock") == "You block nobody."


async def test_a_seeker_plays_the_computer_and_is_called_away(club):
    ada = await club.connect(Reader, "Ada", Terminal())
    await ada.type("", "computer", "place random", "resign")
    await (await club.connect(Reader, "Grace")).type("")
    called = ada.heard()
    assert "\a" in called
    assert "Your other match is kept." in called
    assert "You play Grace" in called
    assert "No question is open." in await ada.type("yes")


async def test_piped_moves_wait_for_the_computer(club):
    reader = await club.connect(Reader)
    reader.listener.received(b"computer cadet\nplace random\na1\na2\na3")
    assert (await reader.hang_up()).count("You fire at") == 3


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_a_guided_match_suggests_only_legal_moves(club, game):
    reader = await club.connect(Reader, "Ada")
    assert "Tip: " in await reader.type(f"learn {game}")
    said = await reader.type("ready")
    assert "ry: " in said
    for _ in range(3):
        tip = re.search("[Tt]ry: (.*)", said)
        said = await reader.type(
            tip[1] if tip else narration.description_of(reader.handle.view).example()
        )
        assert re.search("You (fire|move) .*Tip: ", said)
    assert "That is the whole lesson." in said
    assert reader.session.player.preferences.learnt == (game,)


async def test_the_end_gives_both_sides_figures_and_the_time_played(club):
    first, second = await club.pair(Reader)
    await first.type("a1")
    await second.type("j10")
    await club.world.wait(75)
    assert (
        "Your figures: shots 1, hits 1, accuracy 100%. "
        "Their figures: shots 1, hits 0, accuracy 0%. Time played: 1 minute 15 seconds."
    ) in await first.type("resign", "yes")


async def test_spectators_are_counted_on_request(club):
    player, _ = await club.pair(Reader)
    assert await player.type("spectators") == "Nobody is watching."
    await club.connect(Reader, watch=player.handle.id)
    await until(lambda: player.handle.view.spectators)
    assert await player.type("spectators") == "1 person is watching."
