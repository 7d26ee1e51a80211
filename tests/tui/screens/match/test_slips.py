"""No slip of the finger, keyboard layout or terminal costs a match."""

import asyncio

import pytest

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.games import Phase
from sshgame.tui.games.base import cursor_panel
from sshgame.tui.host.input import arrival_guard, held_enter, meter
from sshgame.tui.screens.base import dialogs
from sshgame.tui.screens.match import boards, screen
from tests.support.tui.client import Client
from tests.support.tui.duel import handle_of


def shots(duel):
    return [str(event.square) for event in duel.view().events]


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (120, 36)], ids=str)
async def test_chat_typed_ahead_in_one_packet_is_said(duel, size):
    first, second = await duel.battle(clients=[Client(size), Client(size)])
    await duel.press(first, "t5 mins,\t ready?\r")
    assert "5 mins, ready?" in second.text
    assert (duel.view().outcome, shots(duel)) == (None, [])


async def test_a_held_enter_accepts_the_fleet_and_does_not_fire(duel, monkeypatch):
    first, second = await duel.begin()
    await duel.press(second, "enter")
    monkeypatch.setattr(held_enter, "FIRST_REPEAT_SECONDS", 60)
    monkeypatch.setattr(held_enter, "REPEAT_SECONDS", -1)
    monkeypatch.setattr(meter, "REPEAT_SECONDS", 60)
    await duel.press(first, "\r")
    assert "Your shot" in first.text
    # The first repeat comes late, and the rest quickly.
    first.send("\r")
    monkeypatch.setattr(held_enter, "REPEAT_SECONDS", 60)
    monkeypatch.setattr(held_enter, "RELEASE_SECONDS", 60)
    await duel.press(first, *"\r" * 10)
    assert shots(duel) == []


async def test_a_held_enter_does_not_skip_the_end(duel, monkeypatch):
    first, second = await duel.battle()
    for name in ("FIRST_REPEAT_SECONDS", "REPEAT_SECONDS", "RELEASE_SECONDS"):
        monkeypatch.setattr(held_enter, name, 60)
    monkeypatch.setattr(boards, "END_PAUSE_SECONDS", 0)
    await duel.press(first, "b2", "\r")
    await duel.press(second, "escape", "r", "y")
    await duel.press(first, "\r", "\r")
    assert "You won" in first.text
    assert not any(handle_of(first).view.wants_rematch)


async def called_away(screens, monkeypatch, keys):
    """Ada presses these keys while she waits, and then Grace's match takes her screen."""
    ada, grace = await screens.connect("Ada"), await screens.world.enter("Grace")
    await screens.press(ada, "enter", *keys)
    for name in ("QUIET_SECONDS", "TYPING_QUIET_SECONDS", "LONGEST_SECONDS"):
        monkeypatch.setattr(arrival_guard, name, 60)
    await grace.lobby.seek(screens.world.backend.match_config("battleship"))
    await ada.sees("A match has begun")
    return ada


@pytest.mark.parametrize("before", [[], ["enter", "enter"], ["w", "c", "ab"]], ids=str)
async def test_keys_meant_for_the_last_screen_do_nothing(screens, monkeypatch, before):
    ada = await called_away(screens, monkeypatch, before)
    await screens.press(ada, "b7", "enter", "mry", "escape", "a", "y")
    view = handle_of(ada).view
    assert (view.opponent.name, view.game.phase, view.your_move) == ("Grace", Phase.SETUP, True)
    assert "Enter when ready" not in ada.text


@pytest.mark.parametrize("arrival_pause", [0.05])
async def test_the_new_screen_takes_keys_after_a_pause(screens):
    ada, grace = await screens.connect("Ada"), await screens.world.enter("Grace")
    await screens.press(ada, "enter")
    await grace.lobby.seek(screens.world.backend.match_config("battleship"))
    await ada.sees("Enter when ready")
    await screens.press(ada, "enter")
    assert handle_of(ada).view.game.setups[handle_of(ada).seat]


@pytest.mark.parametrize("arrival_pause", [60])
async def test_a_match_that_was_asked_for_fires_with_the_third_enter(screens):
    grace = await screens.world.enter("Grace")
    await grace.lobby.seek(screens.world.backend.match_config("battleship"))
    ada = await screens.connect("Ada")
    await screens.press(ada, "enter")
    (other,) = grace.handles.values()
    await other.move("place random")
    await screens.press(ada, "enter")
    if other.view.your_move:
        await other.move("fire A1")
    await screens.press(ada, "enter")
    assert "You fired at E5" in ada.text


def test_typing_keeps_the_guard_up_until_the_line_ends():
    guard = arrival_guard.ArrivalGuard(0, typing=True)
    assert not any(guard.admits("r", now) for now in range(1, 30))
    assert guard.ends_at >= 29
    assert guard.admits("up", 30)
    guard = arrival_guard.ArrivalGuard(0, typing=False)
    assert not guard.admits("r", 10)
    assert guard.ends_at <= arrival_guard.LONGEST_SECONDS


async def test_an_impatient_enter_does_not_fire_as_the_battle_opens(duel, monkeypatch):
    monkeypatch.setattr(cursor_panel, "ENTER_PAUSE_SECONDS", 60)
    first, _ = await duel.battle()
    await duel.press(first, "enter")
    assert shots(duel) == []
    assert "Your shot" not in first.text
    await duel.press(first, "b2", "enter")
    assert shots(duel) == ["B2"]


async def test_chat_goes_on_into_the_rematch(duel):
    first, second = await duel.battle()
    await duel.press(second, "escape", "r", "y")
    await duel.press(first, "r", "tgood ga")
    await duel.press(second, "r")
    await duel.press(first, "me, try again", "enter")
    assert "good game, try again" in second.text
    assert handle_of(first).view.game.phase is Phase.SETUP


async def test_enter_on_a_ship_in_flagships_set_up_picks_it_up(duel):
    first, _ = await duel.begin("flagship")
    ship = handle_of(first).notes["draft"].split()[1].partition("=")[0]
    await duel.press(first, ship, "enter")
    assert "Where to?" in first.text
    await duel.press(first, "enter", "a5", "enter")
    assert duel.view().setups[0] is None
    await duel.press(first, "r", "enter")
    assert duel.view().setups[0]


@pytest.mark.parametrize(
    "keys",
    [
        ["и7"],
        ["и7".encode("koi8-r")],
        ["β7"],
        ["bè"],
        ["b٧"],
        ["b", "home"],
        ["b", "up"],
        ["b", "\x1b[E"],
        ["b", "\x1b[2~"],
        ["H"],
        ["k7"],
        ["x7"],
        ["b12"],
        ["cd"],
        ["ls"],
    ],
    ids=str,
)
async def test_a_square_that_may_not_be_meant_is_asked_about(duel, keys):
    first, _ = await duel.battle()
    await duel.press(first, *keys, "enter")
    assert shots(duel) == []
    assert "Did you mean" in first.text
    await duel.press(first, "enter")
    assert len(shots(duel)) == 1


@pytest.mark.parametrize("keys", ["B7", "ｂ７", "b\x1bOw", "xb7", "и7b7"])
async def test_a_square_is_read_from_any_keyboard_that_can_name_it(duel, keys):
    first, _ = await duel.battle()
    await duel.press(first, keys, "enter")
    assert shots(duel) == ["B7"]


@pytest.mark.parametrize("pasted", ["cd /srv\rls\r", "b7\nb8\n", "b7\r\nmry", "cd /srv\r"])
async def test_a_paste_that_is_not_marked_fires_nothing(duel, pasted):
    first, _ = await duel.battle()
    await duel.press(first, pasted)
    assert (shots(duel), duel.view().outcome) == ([], None)


@pytest.mark.parametrize("packets", [["w", "\x1b", "b"], ["w\x1bb"]], ids=str)
async def test_a_key_straight_after_escape_acts_and_so_does_the_escape(screens, packets):
    ada = await screens.connect("Ada")
    for packet in packets:
        ada.send(packet)
    await ada.sees("Nobody is ranked")
    assert len(ada.listener.screen_stack) == 2


async def test_alt_and_a_letter_do_nothing_in_a_match_or_its_chat(duel):
    first, second = await duel.battle()
    await duel.play(2)
    await duel.press(first, "\x1bd", "tone\x1bb two", "enter")
    assert handle_of(first).view.draw_offer is None
    assert "one two" in second.text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=str)
@pytest.mark.parametrize("text", ["สวัสดี", "किताब", "👩‍👩‍👧 👍🏽 ❤️"])
async def test_marks_and_joiners_arrive_whole_and_move_nothing_else(duel, text, size):
    first, second = await duel.battle(clients=[Client(size), Client(size)])
    await second.press("t")
    before, sent = second.lines, len(second.output)
    await duel.press(first, "t", text, "enter")
    assert handle_of(second).view.chat[0].text == text
    assert f"“{text}”".encode() in second.output[sent:]
    edges = [[x for x, cell in enumerate(row) if cell.data == "│"] for row in second.cells]
    assert edges == [[x for x, glyph in enumerate(line) if glyph == "│"] for line in before]


@pytest.mark.parametrize(("column", "symbols"), [(5, True), (9, False), (7, False)])
async def test_a_terminal_that_draws_symbols_wide_gets_ascii_ones(duel, column, symbols):
    first, second = await duel.battle()
    assert b"\x1b[6n" in first.output
    await first.press(f"\x1b[1;{column}R")
    assert first.text.isascii() != symbols
    await duel.press(second, "t", "海戦 привет", "enter")
    assert "海戦 привет" in first.text


async def test_the_terminals_cursor_is_in_the_text_field_and_nowhere_else(duel):
    first, _ = await duel.battle()
    assert first.screen.cursor.hidden
    await first.press("t", "ahoy", "left")
    x, y = first.find("ahoy")
    cursor = first.screen.cursor
    assert (cursor.x, cursor.y, cursor.hidden) == (x + 3, y, False)
    await duel.play(1)
    assert (first.screen.cursor.x, first.screen.cursor.y) == (x + 3, y)
    await first.press("escape")
    assert first.screen.cursor.hidden


async def test_a_lit_round_gives_way_to_the_new_report(duel):
    first, _ = await duel.battle("salvo")
    await duel.play(6)
    await first.press(",")
    assert "Round 3. " in first.text
    await duel.play(2)
    assert "Round 3. " not in first.text
    assert "You hit" in first.text or "You missed" in first.text


@pytest.fixture
def typing_fast(monkeypatch):
    """No pause between two keys is long enough to count as one."""
    monkeypatch.setattr(screen, "NEXT_LINE_SECONDS", 60)
    monkeypatch.setattr(dialogs, "WORD_PAUSE_SECONDS", 60)


def said(client):
    return [line.text for line in handle_of(client).view.chat]


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=str)
@pytest.mark.parametrize("line", ["5 mins, ready?", "hi", "привет", ":)"])
async def test_a_second_line_typed_straight_after_the_first_is_said(duel, typing_fast, size, line):
    first, second = await duel.battle(clients=[Client(size), Client()])
    await duel.press(first, "thello", "enter", line, "enter")
    assert said(second) == ["hello", line]
    assert (duel.view().outcome, shots(duel)) == (None, [])


@pytest.mark.parametrize(
    ("keys", "square"), [(["b7"], "B7"), (["J10"], "J10"), (["up", "h"], "D4"), ([], "E5")], ids=str
)
async def test_aiming_straight_after_a_line_of_chat_still_aims(duel, typing_fast, keys, square):
    first, second = await duel.battle()
    await duel.press(first, "thello", "enter", *keys, "enter")
    assert (said(second), shots(duel)) == (["hello"], [square])


async def test_the_keys_for_chat_and_rematch_work_straight_after_a_line(duel, typing_fast):
    first, second = await duel.battle()
    await duel.press(second, "escape", "r", "y")
    await duel.press(first, "tgg", "enter", "tagain?", "enter", "r")
    assert said(second) == ["gg", "again?"]
    assert handle_of(first).view.wants_rematch[0]


async def test_a_doubled_enter_sends_the_line_and_does_not_fire(duel, monkeypatch):
    first, second = await duel.battle()
    monkeypatch.setattr(cursor_panel, "ENTER_PAUSE_SECONDS", 60)
    await duel.press(first, "thello", "enter", "enter")
    assert (said(second), shots(duel)) == (["hello"], [])


@pytest.mark.parametrize("words", ["5 mins, ready?", "maybe", "hmm", "emoji", "my bad, sorry"])
async def test_words_typed_at_the_board_choose_nothing_from_the_menu(duel, typing_fast, words):
    first, _ = await duel.battle()
    if words != "maybe":
        await duel.play(4)
    await duel.press(first, words, "enter")
    view = handle_of(first).view
    assert (view.game.outcome, view.muted, view.draw_offer) == (None, False, None)
    assert first.listener.screen is first.listener.screen_stack[0]


async def test_the_chats_footer_names_the_phrases(duel):
    first, _ = await duel.battle()
    await duel.press(first, "t")
    assert "↑↓ phrase" in first.lines[-1]


async def test_an_enter_that_is_too_late_for_the_set_up_does_not_fire(duel, monkeypatch):
    monkeypatch.setattr(cursor_panel, "ENTER_PAUSE_SECONDS", 60)
    first, second = await duel.begin()
    await duel.press(second, "enter")
    await duel.screens.world.wait(121)
    await first.sees("The battle begins.")
    await duel.press(first, "enter")
    assert shots(duel) == []


@pytest.mark.parametrize("typed_before_refusal", [0, 3])
async def test_a_refused_line_is_kept_though_the_next_is_begun(
    duel, typing_fast, monkeypatch, typed_before_refusal
):
    first, _ = await duel.battle()
    answered = asyncio.Event()

    async def refuse(handle, text):
        await answered.wait()
        raise Refusal(RefusalCode.ILLEGAL, "Not now.")

    monkeypatch.setattr(type(handle_of(first)), "say", refuse)
    await duel.press(first, "tone more")
    first.send("\r")
    await first.until(lambda: "one more" not in first.text)
    early, late = "and then"[:typed_before_refusal], "and then"[typed_before_refusal:]
    first.send(early)
    await first.until(lambda: f"│ {early} " in first.text or not early)
    answered.set()
    await first.sees("Not now.")
    await duel.press(first, late)
    assert "one more and then" in first.text
