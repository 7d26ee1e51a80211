import pytest

from sshgame.ai import ThinkingFailed
from sshgame.backend import PAGE_SIZE
from tests.support.screen import SIZES, Client
from tests.support.screen_matches import GAME_NAMES
from tests.support.screen_pages import finish_match, rivals


async def test_the_replay_shows_the_real_review_turn_by_turn(screens):
    match_id = await finish_match(screens.world, *await rivals(screens.world), moves=12)
    ada = await screens.connect("Ada")
    replay = await ada.session.history.replay(match_id)
    seat = [player.name for player in replay.players].index("Ada")
    review = await ada.session.history.review(replay, seat)
    await screens.press(ada, "r", "v")
    await ada.sees(review.summary()[0])
    await screens.press(ada, "enter", *["right"] * (seat + 3))
    turn = review.turns[1]
    await ada.sees(turn.describe())
    left, top = ada.find("A  B  C")
    (shot,) = turn.shots
    assert ada.lines[top + 1 + shot.row][left + 3 * shot.column - 1] == "["
    await screens.press(ada, "end")
    await ada.sees("You won: Grace resigned.")


async def test_a_replay_opens_with_both_fleets(screens):
    await finish_match(screens.world, *await rivals(screens.world))
    drake = await screens.connect("Drake")
    await screens.press(drake, "r")
    await drake.sees("No finished matches yet")
    await screens.press(drake, "right", "enter")
    top = drake.find("A  B  C")[1] + 1
    squares = "".join(drake.lines[top : top + 10])
    assert [squares.count(letter) for letter in "BCSD"] == [10, 8, 6, 4]
    assert "Ada's fleet" in drake.text


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("moves", [0, 1, 7])
async def test_every_step_can_be_shown_from_both_sides(screens, game, moves):
    await finish_match(screens.world, *await rivals(screens.world), game, moves)
    for size in SIZES[:2]:
        ada = await screens.connect("Ada", Client(size))
        await screens.press(ada, "r", "v", "s", "enter")
        await screens.press(ada, "n", "tab", "home", *"l" * moves, "s", "tab", *"h" * moves, "end")
        await ada.sees("resigned")


async def test_a_match_that_ended_before_it_was_set_up_has_a_replay(screens):
    handles = await screens.world.pair(*await rivals(screens.world), "salvo")
    await handles[0].abort()
    ada = await screens.connect("Ada")
    await screens.press(ada, "r", "i", handles[0].id, "enter", "right")
    await ada.sees("No result")


async def test_a_match_in_play_is_refused(screens):
    handles = await screens.world.pair(*await rivals(screens.world))
    await screens.world.play(handles, 4)
    drake = await screens.connect("Drake")
    await screens.press(drake, "r", "i", handles[0].id.upper(), "enter")
    await drake.sees("still in play")


async def test_a_failed_review_leaves_the_replay(screens):
    async def fail(*_):
        raise ThinkingFailed

    screens.world.backend.pool.review = fail
    await finish_match(screens.world, *await rivals(screens.world))
    ada = await screens.connect("Ada")
    await screens.press(ada, "r", "v")
    await ada.sees("could not be made")
    await screens.press(ada, "enter", "end")
    await ada.sees("Your fleet")


async def test_history_reads_on_and_a_profile_counts_it(screens):
    await rivals(screens.world, PAGE_SIZE + 1)
    ada = await screens.connect("Ada", Client((140, 40)))
    await screens.press(ada, "r")
    assert ada.text.count("Battleship") == PAGE_SIZE
    await screens.press(ada, "end", "enter")
    assert ada.text.count("Battleship") == PAGE_SIZE + 1
    assert "Older" not in ada.text
    await screens.press(ada, "escape", "b", "f", "grace", "enter")
    await ada.sees("7 won  0 drawn  14 lost")
    await screens.press(ada, "r")
    await ada.sees("Grace's matches")
    await screens.press(ada, "escape", "c", "enter")
    await ada.sees("Waiting for Grace to answer")


async def test_n_goes_to_a_turning_attack(screens):
    match_id = await finish_match(screens.world, *await rivals(screens.world), "flagship", 70)
    ada = await screens.connect("Ada", Client((140, 40)))
    replay = await ada.session.history.replay(match_id)
    seat = [player.name for player in replay.players].index("Ada")
    first, *_ = (await ada.session.history.review(replay, seat)).turning_attacks
    await screens.press(ada, "r", "enter", "n")
    await ada.sees(first.describe())
    assert f" {first.turn}/70" in ada.text


async def test_tab_shows_each_board_on_a_narrow_screen(screens):
    await finish_match(screens.world, *await rivals(screens.world))
    ada = await screens.connect("Ada", Client((40, 20)))
    await screens.press(ada, "r", "enter")
    for title in ("Grace's fleet", "Your fleet", "Where ships could be"):
        await screens.press(ada, "tab")
        assert title in ada.text
