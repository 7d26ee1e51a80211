"""The moves and the chat, and the figures at the end."""

import asyncio
import re

import pytest

from sshgame.tui.host import settling
from sshgame.tui.screens.match import MatchScreen
from sshgame.tui.screens.match.side_column import MoveLog
from sshgame.tui.widgets import TextField, transcript
from tests.support.long_match import store_match
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import handle_of
from tests.support.tui.pilot import piloted


def wide():
    return [Client((120, 36)), Client((120, 36))]


async def test_the_moves_follow_the_match_until_the_reader_scrolls_away(duel):
    first, _ = await duel.battle(clients=wide())
    await duel.play(60)
    assert " 60 ▾" in first.text
    assert "  1 ▴" not in first.text
    await first.press("o", "home")
    await first.sees("  1 ▴")
    await duel.play(2)
    assert "  1 ▴" in first.text
    await first.press("end")
    await first.sees(" 62 ▾")
    await first.press("escape")
    await duel.play(2)
    assert " 64 ▾" in first.text


@pytest.fixture
def wrapped(monkeypatch):
    """Each line that any list of moves or chat has wrapped. Each is made to take a row more."""
    lines, wrap_line = [], transcript.wrap_line

    def counted(line, width):
        lines.append(line)
        return [*wrap_line(line, width), []]

    monkeypatch.setattr(transcript, "wrap_line", counted)
    return lines


async def test_only_the_moves_near_sight_are_wrapped_and_paging_skips_none(duel, wrapped):
    match_id = await store_match(duel.screens.world, 202, finished=False)
    watcher = await duel.screens.connect("Mary", Client((120, 36)), watch=match_id)
    await watcher.sees("200 ▾")
    await watcher.resize(160, 36)
    await watcher.sees("200 ▾")
    assert 0 < len(wrapped) <= 4 * 36
    await watcher.press("o")

    def in_sight():
        return {int(number) for number in re.findall(r"(\d+) [▴▾] ", watcher.text)}

    seen = in_sight()
    while 1 not in seen:
        await watcher.press("pageup")
        await watcher.until(lambda: min(in_sight()) < min(seen))
        seen.update(in_sight())
    assert seen == set(range(1, 201))


async def test_a_line_of_chat_does_not_wrap_the_earlier_ones_again(duel, wrapped):
    first, second = await duel.battle(clients=wide())
    for number in range(10):
        wrapped.clear()
        await handle_of(second).say(f"line {number}")
        await duel.screens.settle()
    assert "“line 9”" in first.text
    assert len(wrapped) == len(duel.seats)


async def test_on_a_narrow_screen_the_moves_are_one_key_away(duel):
    first, _ = await duel.battle()
    await duel.play(60)
    assert "Moves" not in first.text
    await first.press("o")
    assert " 60 ▾" in first.text
    await first.press("o")
    assert "Moves" not in first.text


async def test_unread_chat_is_counted_until_it_is_opened(duel):
    first, second = await duel.battle()
    await duel.press(second, "tone\r", "ttwo\r", "tthree\r")
    assert "3 unread" in first.text
    await first.press("t")
    assert all(f"“{word}”" in first.text for word in ("one", "two", "three"))
    await first.press("escape")
    assert "unread" not in first.text


async def test_half_a_line_survives_closing_and_any_resize(duel):
    first, second = await duel.battle()
    await first.press("t", "half")
    await first.resize(130, 40)
    await first.press(" a", "escape")
    await first.resize(50, 20)
    await duel.press(first, "t", " line", "enter")
    assert "“half a line”" in second.text


async def test_players_are_told_how_many_are_watching(duel):
    first, _ = await duel.battle(clients=wide())
    for name in ("Mary", "Anne"):
        await duel.screens.connect(name, watch=handle_of(first).id)
    await duel.screens.world.wait(5)
    await first.sees("2 watching")


async def test_the_end_gives_shots_accuracy_and_time(duel):
    first, second = await duel.battle()
    hit = str(duel.view(1).layouts[1][0][0])
    await duel.press(first, hit, "enter")
    await duel.screens.world.wait(75)
    await duel.press(second, "escape", "r", "y")
    assert re.search(r"Shots 1 v 0 .* Accuracy 100% v 0% +Time 1 min 15 s", first.text)


async def test_a_match_is_played_with_textuals_pilot(screens):
    ada, grace = await screens.world.enter("Ada"), await screens.world.enter("Grace")
    first, second = await screens.world.pair(ada, grace)
    await screens.world.play([first, second], 2)
    session = ada if first in ada.handles.values() else grace
    async with piloted(session, (120, 36)) as pilot:
        assert isinstance(pilot.app.screen, MatchScreen)
        await pilot.press("b", "7", "right", "enter")
        await pilot.app.channel.sees("You fired at C7")
        await pilot.click(TextField)
        await pilot.press(*"hi", "enter")
        await pilot.app.channel.until(lambda: second.view.chat)
        assert pilot.app.focused is pilot.app.screen.panel


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
async def test_the_side_column_the_result_and_the_footer_do_not_cover_each_other(duel, size):
    first, second = await duel.battle(clients=[Client(size), Client()])
    await duel.play(60)
    await duel.press(second, "tgg", "enter")
    await duel.press(first, "t", "well pl")
    await duel.press(second, "escape", "r", "y")
    assert "well pl" in first.text
    assert "You won" in first.text
    assert "esc close" in first.lines[-1]
    assert first.text.count("╭") == first.text.count("╰")
    await duel.press(first, "escape", "o")
    assert f"60 ▾ {duel.view().events[-1].square}" in first.text
    assert first.lines[-1].split() == ["↑↓", "scroll", "esc", "close", "?", "help"]


@pytest.mark.parametrize("game", ["salvo", "flagship"])
async def test_a_word_after_the_match_hides_none_of_it(duel, game):
    first, second = await duel.battle(game)
    await duel.play(6)
    await duel.press(second, "escape", "r", "y")
    above_result = [line[:52] for line in first.lines[: first.find("You won")[1] - 1]]
    await duel.press(second, "tgg", "enter")
    assert [line[:52] for line in first.lines[: len(above_result)]] == above_result
    assert "“gg”" in first.text
    assert "resigned" in first.text


async def test_the_chat_does_not_ask_for_t_once_it_is_open(duel):
    first, _ = await duel.battle(clients=wide())
    assert "t to talk" in first.text
    await duel.press(first, "t")
    assert "t to talk" not in first.text
    await duel.press(first, "escape")
    assert "t to talk" in first.text


async def test_a_click_anywhere_on_the_chat_opens_it(duel):
    first, second = await duel.battle(clients=wide())
    await first.click(*first.find("Nothing said yet."))
    await duel.press(first, "ahoy", "enter")
    assert "“ahoy”" in second.text


async def test_the_result_covers_none_of_the_boards_that_fill_a_large_window(duel):
    first, second = await duel.battle(clients=[Client((200, 50)), Client()])
    await duel.play(2)
    await duel.press(second, "escape", "r", "y")
    assert first.text.count("Destroyer") == 2


async def test_a_column_that_is_slow_to_go_is_not_emptied_before_it_has_gone(duel, monkeypatch):
    first, _ = await duel.battle(clients=wide())
    app = first.listener
    side, going, may_go = app.screen.side, asyncio.Event(), asyncio.Event()

    async def linger(_):
        going.set()
        await may_go.wait()

    async def at_rest(*_):
        """Empty queues look like rest, though a widget may still be on its way out."""
        return True

    monkeypatch.setattr(MoveLog, "on_unmount", linger, raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(settling, "settle", at_rest)
        app.resized(80, 24)
        await going.wait()
        await first.until(lambda: not app.settler.holding)
        await duel.screens.world.settle()
    emptied_early = not vars(side)
    may_go.set()
    assert not emptied_early
    await first.until(lambda: not vars(side))


async def test_an_offer_and_a_word_after_the_match_leave_the_boards_whole(duel):
    first, second = await duel.battle()
    await duel.play(6)
    await duel.press(second, "escape", "r", "y")
    await duel.press(second, "r")
    await duel.press(second, "tgg", "enter")
    assert "wants a rematch" in first.text and "“gg”" in first.text
    assert first.lines[first.find("A  B  C")[1] + 10].split()[0] == "10"
