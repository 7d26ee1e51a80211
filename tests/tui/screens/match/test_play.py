"""Playing by keys and by mouse."""

import asyncio

import pytest

from sshgame.backend.accounts.player import Preferences
from sshgame.backend.match.queries import matches
from sshgame.backend.people.people import People
from sshgame.games import GAMES, Phase, Reason, Square
from sshgame.games.flagship.board import legal_moves
from sshgame.games.flagship.deduction import attack_warning
from sshgame.games.squares import all_squares
from sshgame.tui.screens.match import boards
from tests.support.tui.duel import handle_of
from tests.support.tui.games import cell_of, keys_for


def ship_squares(view):
    return [square for placement in view.layouts[view.seat] for square in placement]


async def stored_moves(duel):
    match_id = handle_of(duel.seats[0]).id
    stored = await duel.screens.world.backend.store.read(lambda tx: matches.load(tx, match_id))
    return [action.text for action in stored.actions]


def arrows(start, end):
    across, down = end.column - start.column, end.row - start.row
    return ["right"] * across + ["left"] * -across + ["down"] * down + ["up"] * -down


async def test_a_whole_match_with_arrows_alone(duel):
    seats = await duel.battle()
    aims = [Square(4, 4)] * 2
    for shots in zip(ship_squares(duel.view(1)), all_squares(10), strict=False):
        for seat, square in enumerate(shots):
            if not duel.view().outcome:
                await duel.press(seats[seat], *arrows(aims[seat], square), "enter")
                aims[seat] = square
    assert "You won" in seats[0].text
    assert " won: " in seats[1].text


@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_match_with_typed_squares_alone(duel, game):
    seats = await duel.battle(game)
    while duel.view().phase is Phase.PLAY:
        seat, move = duel.next_move()
        before = handle_of(seats[0]).view.seq
        case = duel.random.choice([str.lower, str])
        await duel.press(seats[seat], *map(case, keys_for(duel.view(seat), move)))
        assert handle_of(seats[0]).view.seq == before + 1
        assert (await stored_moves(duel))[-1] == str(move)
    assert all("Rematch" in client.text for client in seats)


@pytest.mark.parametrize(
    ("keys", "square"), [("hjj", "D7"), ("h3", "H3"), ("j10", "J10"), ("kl", "F4"), ("c", "C5")]
)
async def test_hjkl_live_beside_typed_squares(duel, keys, square):
    first, _ = await duel.battle()
    await duel.press(first, *keys, "enter")
    assert str(duel.view().events[0].square) == square


async def test_a_square_already_tried_is_refused_and_costs_no_turn(duel):
    first, second = await duel.battle()
    await duel.press(first, "b2", "enter")
    await duel.press(second, "b2", "enter")
    await duel.press(first, "b2", "enter")
    assert "You have already fired at B2." in first.text
    assert (len(duel.view().events), duel.view().to_move) == (2, (0,))


@pytest.mark.parametrize("enters", ["\r\r", "\r\n"])
async def test_two_enters_in_one_packet_act_once(duel, enters):
    first, _ = await duel.battle("salvo")
    await duel.press(first, "a1 a2 a3 a4 a5 a6 a7", enters)
    assert duel.view().pending is None
    assert "Enter fires" in first.text


async def test_an_enter_meant_for_the_match_does_not_choose_on_the_end_screen(duel, monkeypatch):
    monkeypatch.setattr(boards, "END_PAUSE_SECONDS", 60)
    first, second = await duel.battle()
    await duel.press(second, "escape", "r", "y")
    await duel.press(first, "enter")
    assert not any(handle_of(first).view.wants_rematch)
    await duel.press(first, "right", "left", "enter")
    assert "wants a rematch" in second.text
    await duel.press(second, "r")
    assert handle_of(first).seat == 1
    assert "Place your fleet" in first.text


@pytest.mark.parametrize("fault", ["is off the edge", "overlaps the battleship"])
async def test_an_illegal_fleet_is_refused_with_the_reason(duel, fault):
    first, _ = await duel.begin()
    legal = handle_of(first).notes["draft"]
    spot = "j10" if "edge" in fault else legal.split()[1].partition("-")[0]
    await duel.press(first, "\x1b[Z", spot[0].upper() + spot[1:], "enter")
    assert f"Not yet. The destroyer {fault}" in first.prose
    assert duel.view().setups[0] is None


async def test_a_fleet_is_moved_turned_and_placed_as_shown(duel):
    first, _ = await duel.begin()
    for row in range(1, 5):
        await first.press(f"A{row}")
        placements = first.listener.screen.panel.placements
        if placements[row - 1][0].row != placements[row - 1][-1].row:
            await first.press("r")
        await first.press(*["right"] * 12, "tab")
    await duel.press(first, "enter")
    assert duel.view().setups[0] == "place F1-J1 G2-J2 H3-J3 I4-J4"


async def test_flagship_pieces_are_swapped_before_the_match(duel):
    first, _ = await duel.begin("flagship")
    before = dict(part.split("=") for part in handle_of(first).notes["draft"].split()[1:])
    one, other = (next(at for at in before if before[at] == value) for value in ("10", "1"))
    await duel.press(first, f"{one} a8 ")
    assert "three rows nearest" in first.text
    await duel.press(first, f"{other} ", "r", "enter")
    after = dict(part.split("=") for part in duel.view().setups[0].split()[1:])
    assert after == before | {one: "1", other: "10"}


@pytest.mark.parametrize("game", GAMES)
async def test_the_fleet_on_screen_survives_a_reconnection_and_stands_at_the_limit(duel, game):
    first, _ = await duel.begin(game)
    draft = handle_of(first).notes["draft"]
    again = await duel.reconnect(0)
    assert handle_of(again).notes["draft"] == draft
    await duel.screens.world.wait(181)
    assert duel.view().setups[0] == draft


async def test_salvo_marks_and_pencil_survive_a_reconnection(duel):
    first, _ = await duel.battle("salvo")
    await duel.play(2)
    await first.press("a1 b2 c3 b2 d4xe5")
    assert "~" in first.text
    before = first.cells
    assert first.text.count("◉") == 2
    again = await duel.reconnect(0)
    await again.press("e5")
    assert again.cells == before


@pytest.mark.parametrize("choice", ["a", "b"])
async def test_a_flagship_move_attacks_or_only_blocks(duel, choice):
    first, _ = await duel.battle("flagship")
    await duel.play(24)
    move = next(move for move in legal_moves(duel.view().board, 0, "any") if move.attacks)
    warned = choice == "a" and attack_warning(duel.view(), move)
    await duel.press(first, f"{move.start} {move.end} ", choice)
    if warned:
        await duel.press(first, "y")
    last = duel.view().events[-1]
    assert (last.end, last.attack is not None) == (move.end, choice == "a")


async def test_the_mouse_aims_fires_and_works_the_menu(duel):
    first, _ = await duel.battle()
    await first.click(*cell_of(first, "C2"))
    assert not duel.view().events
    await first.click(*cell_of(first, "C2"))
    await first.sees("You fired at C2")
    for label in ("esc menu", "Resign", "Yes, resign"):
        await first.click(*first.find(label))
    await first.sees("you resigned")


async def test_resigning_asks_first(duel):
    first, _ = await duel.battle()
    await duel.press(first, "escape", "r", "enter")
    assert duel.view().outcome is None


@pytest.mark.parametrize(("answer", "reason"), [("d", Reason.AGREED), ("n", None)])
async def test_a_draw_is_offered_and_answered(duel, answer, reason):
    first, second = await duel.battle()
    await duel.play(2)
    await duel.press(first, "escape", "d")
    assert "offers a draw" in second.text
    await duel.press(second, "escape", answer)
    assert (duel.view().outcome and duel.view().outcome.reason) == reason
    assert "offer" not in first.text + second.text


async def test_a_match_is_aborted_while_setting_up(duel):
    first, second = await duel.begin("flagship")
    await duel.press(first, "escape", "a", "y")
    assert "aborted" in second.text


async def test_the_win_is_claimed_after_the_grace(duel):
    first, second = await duel.battle()
    await duel.play(2)
    await duel.press(second, "ctrl+c")
    await duel.press(first, "w")
    assert "to come back" in first.prose
    assert "is disconnected (1:00 left)" in first.text
    await duel.screens.world.wait(59.9)
    await first.press("x")
    duel.screens.world.clock.elapsed += 1
    await first.sees("press w to claim the win")
    await duel.press(first, "w")
    assert "left the match" in first.text


async def test_muting_hides_the_opponents_chat_and_blocking_is_kept(duel):
    first, second = await duel.battle()
    await duel.press(first, "escape", "m")
    await duel.press(second, "t", "down", "enter")
    assert "Good luck!" in second.text
    assert "Good luck!" not in first.text
    await duel.press(first, "escape", "b", "y")
    assert list(await first.session.use(People).blocked()) == [second.session.player.id]


async def test_chat_that_starts_with_a_digit_is_said(duel):
    first, second = await duel.battle()
    await duel.press(first, "t", "5 mins, ready?", "enter")
    assert "5 mins, ready?" in second.text
    assert not duel.view().outcome


async def test_a_refused_line_of_chat_is_not_lost(duel):
    first, _ = await duel.battle()
    for _ in range(first.session.settings.limits.chat_lines_per_minute):
        await duel.press(first, "t", "down", "enter")
    await duel.press(first, "t", "one more", "enter")
    assert "too fast" in first.text
    await first.press("t")
    assert "one more" in first.text


async def test_a_guests_code_is_in_the_menu_and_not_on_show(duel):
    seats = await duel.battle(guest=True)
    seat, guest = next(pair for pair in enumerate(seats) if pair[1].session.player.guest)
    await duel.play(5)
    assert guest.session.resume_code not in guest.text
    assert guest.session.resume_code not in seats[1 - seat].text
    await guest.press("escape", "c")
    assert guest.session.resume_code in guest.text
    assert "Enemy waters" in (await duel.reconnect(seat)).text
    await asyncio.wait_for(guest.task, 30)


async def test_a_slow_game_is_left_and_goes_on(duel):
    first, _ = await duel.battle(clock="3d")
    assert "3d" in first.lines[0]
    await duel.press(first, "escape", "q")
    assert "Enemy waters" not in first.text
    assert not first.session.handles
    assert first.session.matches


async def test_a_person_who_arrives_calls_the_player_from_the_computer(screens):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    config = screens.world.backend.match_config("battleship")
    await ada.session.lobby.seek(config)
    await ada.session.lobby.play_computer(config, "admiral")
    await ada.sees("Admiral (computer)")
    assert b"\a" not in ada.output
    await grace.session.lobby.seek(config)
    await ada.until(lambda: "Grace" in ada.lines[0] and b"\a" in ada.output)
    assert len(ada.session.handles) == 1


async def test_joining_at_connect(screens):
    ada = await screens.connect("Ada")
    room = await ada.session.lobby.host(screens.world.backend.match_config("salvo"))
    await (await screens.connect("Mary", join="222-222")).sees("No room has that code")
    await (await screens.connect("Grace", join=room.code.lower())).sees("Place your fleet")
    await (await screens.connect("Mary", watch=room.code)).sees("Watching")


@pytest.mark.parametrize(("long_wait", "rings"), [(-1, 1), (3600, 0)])
async def test_the_bell_rings_when_a_long_wait_ends(duel, monkeypatch, long_wait, rings):
    first, second = await duel.battle()
    monkeypatch.setattr(boards, "LONG_WAIT_SECONDS", long_wait)
    before = [client.output.count(b"\a") for client in (first, second)]
    await duel.play(1)
    assert [c.output.count(b"\a") for c in (first, second)] == [before[0], before[1] + rings]


async def test_the_bell_can_be_turned_off(screens):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    await ada.session.account.set_preferences(Preferences(bell=False))
    await screens.world.pair(ada.session, grace.session)
    await screens.settle()
    assert [client.output.count(b"\a") for client in (ada, grace)] == [0, 1]
