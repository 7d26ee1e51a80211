import pytest

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.talk.talk import Talk
from sshgame.config import Settings
from sshgame.durations import DAY
from sshgame.tui.screens.lobby import LobbyScreen
from sshgame.tui.screens.play import rows
from tests.support.competitions import organise
from tests.support.puzzles import answer_to
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import handle_of
from tests.support.tui.lobby import PLACING, fill_the_lobby, seek_as
from tests.support.tui.pilot import piloted
from tests.support.tui.screens import Screens
from tests.support.tui.snapshots import assert_snapshot


def record_updates(monkeypatch):
    """Returns a list that gains a session whenever its lobby is brought up to date."""
    updated, update = [], LobbyScreen.catch_up

    def recorded(lobby):
        updated.append(lobby.session)
        update(lobby)

    monkeypatch.setattr(LobbyScreen, "catch_up", recorded)
    return updated


async def test_enter_alone_joins_whoever_is_waiting(screens):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    await screens.press(ada, "right", "enter")
    await grace.sees("1  Play Ada")
    await screens.press(grace, "enter")
    for client in (ada, grace):
        await client.sees(PLACING)
        assert handle_of(client).view.config.game.name == "salvo"
        assert handle_of(client).view.rated


async def test_a_newcomer_alone_fires_with_four_enters(screens):
    guest = await screens.connect()
    await screens.press(guest, "enter", "enter", "enter")
    await guest.sees("Your shot")
    await screens.press(guest, "enter")
    handle = handle_of(guest)
    assert handle.view.game.tried_by(handle.seat)
    assert "Cadet (computer)" in guest.text
    assert handle.time_left() is None


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_mouse_alone_starts_a_match(screens, size):
    ada = await screens.connect("Ada", Client(size))
    for text in (
        "p you",
        "Account",
        "esc",
        "Flagship",
        "Play the computer",
        "Level",
        "Start the match",
    ):
        await ada.click(*ada.find(text))
        await screens.settle()
    view = handle_of(ada).view
    assert view.config.game.name == "flagship"
    assert {player.computer for player in view.players} == {None, "lieutenant"}


async def test_the_arrows_beside_the_games_can_be_clicked(screens):
    ada = await screens.connect("Ada")
    for arrow, game in (("▸", "salvo"), ("◂", "battleship"), ("◂", "flagship")):
        y = ada.find("◂")[1]
        await ada.click(ada.lines[y].rindex(arrow), y)
        assert ada.listener.picked_config.game.name == game


async def test_the_talk_is_mounted_only_once_it_has_a_place(screens):
    ada = await screens.connect("Ada")
    assert not ada.listener.screen.query("TalkPreview")
    await ada.resize(120, 36)
    assert "to say hello" in ada.text


async def test_the_rules_open_on_the_chosen_game(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "left", "?")
    await ada.sees("Find the enemy Flagship")
    await screens.press(ada, "end")
    await ada.sees("100 moves")


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("name", ["[bold]港[/", "W" * 40])
async def test_the_operators_text_stays_text(tmp_path, size, name):
    greeting = "[red]Hi[/] \x1b[31m\u202eyou " + "and more " * 19
    async with Screens(tmp_path, settings=Settings(name=name, greeting=greeting)) as screens:
        ada = await screens.connect("Ada", Client(size))
        assert name[:30] in ada.lines[0]
        assert "[red]Hi[/] ?[31myou" in ada.text
        assert "Quick match" in ada.text
        assert "Learn by playing" in ada.text


async def test_an_idle_lobby_is_sent_nothing(screens, monkeypatch):
    grace = await screens.connect("Grace")
    await grace.session.use(Talk).say("Hello")
    await grace.sees("Hello")
    ada = await screens.connect("Ada")
    await grace.sees("2 here")
    updated, sent = record_updates(monkeypatch), len(ada.output)
    await screens.world.enter("Cron", FrontEnd.COMMAND)
    await screens.world.wait(600)
    await screens.settle()
    assert not updated
    assert len(ada.output) == sent < 6000


async def test_a_covered_lobby_stops_following_the_board(screens):
    ada, board = await screens.connect("Ada"), screens.world.backend.shared(LobbyFeed)
    await screens.press(ada, "?")
    await (await screens.world.enter("Grace")).lobby.seek(
        screens.world.backend.match_config("salvo")
    )
    await ada.until(lambda: not board._listeners)
    await (await screens.world.enter("Drake")).lobby.seek(
        screens.world.backend.match_config("flagship")
    )
    await screens.press(ada, "escape")
    await ada.sees("Play Drake")


async def test_on_a_busy_server_a_new_match_repaints_no_lobby(screens):
    world = screens.world

    guests = [await world.enter() for _ in range(10)]

    async def begin_a_match():
        await guests.pop().lobby.play_computer(world.backend.match_config("salvo"), "cadet")
        await world.wait(1)

    for _ in range(9):
        await begin_a_match()
    ada = await screens.connect("Ada")
    await ada.sees("8  Watch")
    told, sent = [], len(ada.output)
    world.backend.shared(LobbyFeed).listen(
        lambda: told.append(len(world.backend.shared(LobbyFeed).matches))
    )
    await begin_a_match()
    await ada.until(lambda: 10 in told)
    await screens.settle()
    assert len(ada.output) == sent


async def test_a_seek_below_the_last_row_costs_a_lobby_nothing(screens, monkeypatch):
    world = screens.world
    wanted = [
        (game.name, clock) for game in world.backend.games for clock in ("5+3", "10+5", "3+2")
    ]
    for number, (game, clock) in enumerate(wanted):
        await seek_as(world, f"Sailor {number}", game, clock)
    last, ada = await world.enter("Last"), await screens.connect("Ada")
    await ada.sees("8  Play")
    updated, told = record_updates(monkeypatch), []
    world.backend.shared(LobbyFeed).listen(
        lambda: told.append(len(world.backend.shared(LobbyFeed).seeks))
    )
    await last.lobby.seek(world.backend.match_config("salvo", clock="3d"))
    await ada.until(lambda: 10 in told)
    assert not updated
    await ada.resize(200, 50)
    await ada.sees("Play Last")


async def test_a_short_cut_leaves_enter_a_quick_match(screens):
    async with piloted(await screens.world.enter("Ada")) as pilot:
        for key in "cfeowsbrpatmndv":
            await pilot.press(key)
            await pilot.app.channel.until(lambda: len(pilot.app.screen_stack) == 2)
            await pilot.app.channel.settle()
            await pilot.press("escape")
        await pilot.press("enter")
        await pilot.app.channel.sees("Looking for an opponent")


async def test_enter_is_a_quick_match_again_after_a_click_in_the_activity_list(screens):
    await seek_as(screens.world, "Mary", "salvo", "3d")
    ada, grace = await screens.connect("Ada"), await screens.world.enter("Grace")
    await grace.lobby.challenge("Ada", screens.world.backend.match_config("salvo"))
    await ada.sees("challenges you")
    await ada.click(*ada.find("challenges you"))
    await screens.press(ada, "n", "enter")
    assert "Looking for an opponent" in ada.text


async def test_tab_reaches_the_rows_that_have_no_digit(screens):
    world = screens.world
    for number in range(10):
        await world.pair(await world.enter(f"Red {number}"), await world.enter(f"Blue {number}"))
    ada = await screens.connect("Ada", Client((200, 50)))
    await ada.until(lambda: ada.text.count("Red") == 10)
    await screens.press(ada, "tab", "end", "enter")
    assert handle_of(ada).id == ada.session.lobby.live_matches[9].id


async def test_the_picked_game_outlasts_a_match(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "left", "c", "enter", "escape", "a", "y", "q", "enter")
    assert ada.session.seeks[0].config.game.name == "flagship"


async def test_the_lesson_is_of_the_picked_game(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "left", "g")
    await ada.sees("Coach")
    assert "Flagship" in ada.text
    await screens.press(ada, "escape")
    await ada.sees("Learn by playing")


@pytest.mark.parametrize("width", [40, 71, 72, 120, 200])
async def test_nothing_is_pushed_off_the_screen_at_any_height(tmp_path, width):
    async with Screens(tmp_path, settings=Settings(greeting="Welcome aboard. " * 6)) as screens:
        for height in (20, 24, 29, 30, 36, 44, 45, 60):
            guest = await screens.connect(None, Client((width, height)))
            here = "they come" if height == 20 else "1  Guest"
            for text in ("Quick match", "Learn by playing", "p you", here, "SSH key"):
                assert text in guest.text, guest.text


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
async def test_snapshots(screens, size):
    await fill_the_lobby(screens.world)
    ada = await screens.connect("Ada", Client(size))
    await ada.sees("Nelson")
    assert_snapshot(ada, __file__, "lobby")


@pytest.mark.parametrize("look", ["256", "16", "none", "ascii"])
async def test_every_look(screens, look):
    ada = await screens.connect("Ada", Client(look=look))
    assert_snapshot(ada, __file__, f"lobby-{look}")
    assert look != "ascii" or (ada.output.isascii() and "??" not in ada.text)


async def test_a_guest_on_a_server_with_its_own_name(tmp_path):
    greeting = "Welcome aboard. The club tournament starts on Friday at six, and all may enter."
    settings = Settings(name="Tilde Navy", greeting=greeting)
    async with Screens(tmp_path, settings=settings) as screens:
        assert_snapshot(await screens.connect(), __file__, "lobby-greeting")


@pytest.mark.parametrize("keys", [(), ("enter",), ("w",), ("s",), ("c", "enter")], ids=str)
async def test_nobody_follows_the_feed_after_leaving(screens, keys):
    ada = await screens.connect("Ada")
    await screens.press(ada, *keys)
    ada.session.end("Gone.")
    await ada.task
    assert not screens.world.backend.shared(LobbyFeed)._listeners


async def test_enter_does_nothing_while_no_list_has_the_focus(screens):
    async with piloted(await screens.world.enter("Ada")) as pilot:
        pilot.app.screen.set_focus(None)
        await pilot.press("enter", "a")
        await pilot.app.channel.sees("Blocked players")
        assert not pilot.app.session.seeks


@pytest.mark.parametrize("arrival_pause", [3600])
@pytest.mark.parametrize("how", ["digit", "click"])
async def test_a_row_that_changes_as_it_is_chosen_starts_nothing(screens, how):
    world, grace = screens.world, await screens.world.enter("Grace")
    await grace.lobby.seek(world.backend.match_config("salvo", None, "3d"))
    await world.wait(1)
    await seek_as(world, "Drake", "flagship", "3d")
    ada = await screens.connect("Ada")
    place = ada.find("1  Play Grace")
    await grace.lobby.cancel()
    await ada.sees("1  Play Drake")
    await (ada.press("1") if how == "digit" else ada.click(*place))
    await screens.settle()
    assert rows.JUST_CHANGED in ada.text and not ada.session.matches


@pytest.mark.parametrize("arrival_pause", [3600])
async def test_enter_does_not_take_the_row_onto_which_the_cursor_has_slid(screens):
    world, drake = screens.world, await screens.world.enter("Drake", FrontEnd.COMMAND)
    await seek_as(world, "Grace", "salvo", "3d")
    await drake.lobby.seek(world.backend.match_config("flagship", None, "3d"))
    ada = await screens.connect("Ada")
    await screens.press(ada, "tab", "down")
    await ada.sees("▸ 2  Play Drake")
    await drake.lobby.cancel()
    await ada.sees("▸ 1  Play Grace")
    await screens.press(ada, "enter")
    assert rows.JUST_CHANGED in ada.text and not ada.session.matches


@pytest.mark.parametrize("arrival_pause", [3600])
async def test_a_row_that_stays_is_chosen_while_others_change(screens):
    await seek_as(screens.world, "Grace", "salvo", "3d")
    ada = await screens.connect("Ada")
    await seek_as(screens.world, "Drake", "flagship", "3d")
    await ada.sees("2  Play Drake")
    await screens.press(ada, "1")
    assert handle_of(ada).view.opponent.name == "Grace"


@pytest.mark.parametrize("arrival_pause", [3600])
async def test_enter_starts_no_game_that_has_only_just_been_suggested(screens):
    ada = await screens.connect("Ada")
    await seek_as(screens.world, "Grace", "flagship")
    await ada.sees("Play Grace")
    await screens.press(ada, "enter")
    assert rows.JUST_CHANGED in ada.text and not (ada.session.matches or ada.session.seeks)
    await screens.press(ada, "left", "right", "enter")
    assert handle_of(ada).view.config.game.name == "flagship"


async def test_the_lobby_turns_over_at_midnight(screens):
    world, me = screens.world, await screens.world.enter("Ada")
    midnight = 1_800_000_000 // DAY * DAY + DAY
    await world.wait(midnight - 1_800_000_000 - 0.05)
    await me.use(Puzzles).solve(answer_to(await me.use(Puzzles).open()))
    await organise(me, name="Cup", minutes=30, start=midnight + 1800)
    ada = await screens.connect("Ada")
    await ada.sees("solved in")
    assert "Cup at Sat 16 Jan 00:30" in ada.text
    world.clock.elapsed += 1
    await ada.sees("streak 1")
    assert "Cup at 00:30" in ada.text


@pytest.mark.parametrize(
    ("answer", "name"), [(["escape"], "Ada"), (["n", "Lady A", "enter"], "Lady A")]
)
async def test_a_name_is_asked_for_once_after_the_first_match(screens, answer, name):
    ada, grace = await screens.connect("Ada"), await screens.world.enter("Grace")
    question = "What shall we call you?"
    await screens.press(ada, "c", "enter", "escape", "a", "y", "q")
    assert question not in ada.text

    async def play_and_leave():
        handles = await screens.world.pair(ada.session, grace)
        await screens.world.play(handles, 4)
        await grace.handles[handles[0].id].resign()
        await screens.settle()
        await screens.press(ada, "q")

    await play_and_leave()
    await ada.sees(question)
    await ada.until(lambda: not ada.listener.guarding_input)
    await screens.press(ada, *answer)
    assert ada.session.player.name == name
    await play_and_leave()
    assert "Quick match" in ada.text and question not in ada.text


async def test_the_help_names_the_arrows_that_pick_a_game(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "?")
    assert "←→      Pick a game" in ada.text


async def test_whoever_came_straight_to_a_match_is_the_first_to_open_the_lobby(screens):
    world = screens.world
    await world.pair(await world.enter("Ada"), await world.enter("Grace"))
    ada = await screens.connect("Ada")
    waits, call_in = [], ada.listener.settler.call_in
    ada.listener.settler.call_in = lambda *timer: waits.append(timer[0]) or call_in(*timer)
    await handle_of(ada).abort()
    await screens.settle()
    await screens.press(ada, "escape")
    await ada.sees("Quick match")
    assert set(waits) == {DAY - 1_800_000_000 % DAY}
