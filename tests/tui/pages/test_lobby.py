import base64
import shutil
import subprocess

import pytest

from sshgame.config import Settings
from sshgame.games import Phase
from sshgame.tui.pages import waiting
from sshgame.tui.pages.lobby import LobbyPage
from tests.support.screen import SIZES, Client
from tests.support.screen_matches import handle_of
from tests.support.screen_players import Screens

PLACING = "Place your fleet"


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


async def test_a_seeker_who_plays_the_computer_is_called_for_a_person(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "enter", "c", "left", "enter")
    await ada.sees("Admiral (computer)")
    await screens.press(await screens.connect("Grace"), "enter")
    await ada.sees("Grace")
    assert b"\a" in ada.output
    await screens.press(ada, "escape", "a", "y", "q")
    await ada.sees("Learn by playing")
    assert "Admiral" in ada.text


async def test_options_and_clock_reach_the_seek(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "o", "right", "down", "left", "down", "right", "down", "right")
    await screens.press(ada, "enter", "enter")
    assert str(ada.session.seeks[0].config) == "Salvo (fleet five, reports shots), no clock"


@pytest.mark.parametrize("keys", [("enter",), ("f", "r")], ids=["seek", "room"])
async def test_cancelling(screens, keys):
    ada = await screens.connect("Ada")
    await screens.press(ada, *keys)
    assert ada.session.seeks
    await screens.press(ada, "escape")
    await ada.sees("Learn by playing")
    assert not ada.session.seeks


async def test_other_seeks_are_one_key_away_after_a_wait(screens, monkeypatch):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 3600)
    await screens.press(grace, "left", "enter")
    await ada.sees("Play Grace")
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 0)
    await screens.press(ada, "right", "enter")
    await ada.sees("Looking for an opponent")
    await ada.sees("1  Play Grace")
    assert "Play Ada" not in grace.text
    await screens.press(ada, "1")
    assert handle_of(grace).view.config.game.name == "flagship"


async def test_someone_waiting_for_themselves_is_told_how_to_meet(screens):
    first, second = await screens.connect("Ada"), await screens.connect("Ada")
    await screens.press(first, "enter")
    await screens.press(second, "enter")
    for client in (first, second):
        await client.sees("ssh -p 2222 guest@games.example")


@pytest.mark.parametrize("typed", ["{}", " {lower} ", "ssh -t play@games.example join {}"])
async def test_joining_a_room_by_its_code_or_its_whole_line(screens, typed):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    await screens.press(ada, "f", "r")
    code = ada.session.seeks[0].code
    await ada.sees(f" ssh -t -p 2222 play@games.example join {code} ")
    await screens.press(
        grace, "e", typed.format(code, lower=code.lower().replace("-", "")), "enter"
    )
    await ada.sees(PLACING)
    await grace.sees(PLACING)


@pytest.mark.parametrize("host", ["games.example", "a-very-long-name." * 3 + "example"])
async def test_a_shell_reads_the_line_as_copied_from_a_narrow_screen(tmp_path, host):
    async with Screens(tmp_path, settings=Settings(public_host=host)) as screens:
        ada = await screens.connect("Ada", Client((40, 20)))
        await ada.press("f", "r")
        await ada.sees("Send a friend")
        line = f"ssh -t -p 2222 play@{host} join {ada.session.seeks[0].code}"
        first, last = ada.find("ssh -t")[1], ada.find("╭")[1] - 1
        script = 'ssh() { echo ssh "$@"; }\n' + "\n".join(ada.lines[first:last])
        read = subprocess.run([shutil.which("sh"), "-c", script], capture_output=True, text=True)
        assert read.stdout == f"{line}\n"
        await ada.press("y")
        assert b"\x1b]52;c;" + base64.b64encode(line.encode()) in ada.output


@pytest.mark.parametrize(
    ("typed", "told"),
    [("ZZZ-ZZZ", "No room has that code"), ("[bold]x[/", "A code has 6, 9 or 12")],
)
async def test_a_wrong_code_is_explained_and_kept(screens, typed, told):
    ada = await screens.connect("Ada")
    await screens.press(ada, "e", typed, "enter")
    await ada.sees(told)
    assert typed in ada.text


@pytest.mark.parametrize("answer", ["y", "n"])
async def test_a_challenge_is_accepted_or_declined(screens, answer):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    await screens.press(ada, "f", "n", "nobody", "enter")
    await ada.sees("No account has that name")
    await screens.press(ada, "\x15", "GRACE", "enter")
    await ada.sees("Waiting for Grace to answer")
    await grace.sees("1  Challenge Ada")
    await screens.press(grace, "1", answer)
    await ada.sees(PLACING if answer == "y" else "Grace did not take up your challenge")


async def test_a_slow_seek_outlives_its_connection(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "s", "n", "enter", "a", "escape")
    await ada.sees("Open for anyone")
    await screens.press(ada, "ctrl+c")
    grace = await screens.connect("Grace")
    await grace.sees("Play Ada")
    await screens.press(grace, "s", "enter")
    await grace.sees(PLACING)
    ada = await screens.connect("Ada")
    await ada.sees("1  Your move Grace")
    await screens.press(ada, "1")
    await ada.sees(PLACING)


async def test_slow_games_put_your_move_first(screens):
    ada, world = await screens.connect("Ada"), screens.world
    config = world.backend.match_config("battleship", None, "3d")
    for name in ("Grace", "Drake", "Nelson"):
        seek = await (await world.enter(name)).lobby.seek(config)
        await ada.session.lobby.accept(seek.id)
        await ada.sees(PLACING)
        await screens.press(ada, *["enter"] * (name != "Drake"), "escape", "q")
    await screens.press(ada, "s")
    assert ada.find("Your move Drake")[1] < min(ada.find(n)[1] for n in ("Grace", "Nelson"))


async def test_watching_a_public_match_and_a_private_one(screens):
    world = screens.world
    await world.pair(await world.enter("Nelson"), await world.enter("Drake"))
    room = await (await world.enter("Hidden")).lobby.host(world.backend.match_config("salvo"))
    await (await world.enter("Friend")).lobby.join(room.code)
    ada = await screens.connect("Ada")
    await screens.press(ada, "w")
    await ada.sees("Nelson")
    assert "Hidden" not in ada.text
    await screens.press(ada, "enter")
    await ada.sees("Watching")
    await screens.press(ada, "escape", "c", room.code, "enter")
    await ada.sees("Hidden")
    assert handle_of(ada).view.game.phase is Phase.SETUP


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_mouse_alone_starts_a_match(screens, size):
    ada = await screens.connect("Ada", Client(size))
    for text in ("Account", "esc", "Flagship", "Play the computer", "Level", "Enter: go"):
        await ada.click(*ada.find(text))
        await screens.settle()
    view = handle_of(ada).view
    assert view.config.game.name == "flagship"
    assert {player.computer for player in view.players} == {None, "captain"}


async def test_the_rules_open_on_the_chosen_game(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "left", "?")
    await ada.sees("take it with a Submarine")
    await screens.press(ada, "end")
    await ada.sees("100 moves")


async def test_only_what_the_server_offers_is_offered(tmp_path):
    settings = Settings(games=("salvo",), clocks=("3+2",))
    async with Screens(tmp_path, settings=settings) as screens:
        ada = await screens.connect("Ada")
        await ada.press("right", "s")
        await ada.sees("offers no slow games")
        await ada.press("escape", "c", "down", "right", "end", "right", "enter")
        await ada.sees(PLACING)
        assert str(handle_of(ada).view.config) == "Salvo, 3+2"


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("name", ["[bold]港[/", "W" * 40])
async def test_the_operators_text_stays_text(tmp_path, size, name):
    greeting = "[red]Hi[/] \x1b[31m\u202eyou " + "and more " * 19
    async with Screens(tmp_path, settings=Settings(name=name, greeting=greeting)) as screens:
        ada = await screens.connect("Ada", Client(size))
        assert name[:30] in ada.lines[0]
        assert "[red]Hi[/] ?[31myou" in ada.text
        assert "Quick match" in ada.text
        assert "Account" in ada.text


async def test_an_arrival_costs_nobody_else_anything(screens, monkeypatch):
    ada = await screens.connect("Ada")
    await screens.settle()
    drawn, draw = [], LobbyPage.draw
    monkeypatch.setattr(LobbyPage, "draw", lambda *given: drawn.append(given[0]) or draw(*given))
    sent = len(ada.output)
    grace = await screens.connect("Grace")
    await screens.world.wait(5)
    await screens.settle()
    assert [page.session for page in drawn] == [grace.session]
    assert len(ada.output) == sent
    assert len(grace.output) < 6000


async def test_a_covered_lobby_stops_following_the_board(screens):
    ada, board = await screens.connect("Ada"), screens.world.backend.lobby_feed
    await screens.press(ada, "?")
    await (await screens.world.enter("Grace")).lobby.seek(
        screens.world.backend.match_config("salvo")
    )
    await ada.until(lambda: not board._readers)
    await (await screens.world.enter("Drake")).lobby.seek(
        screens.world.backend.match_config("flagship")
    )
    await screens.press(ada, "escape")
    await ada.sees("Play Drake")


async def test_on_a_busy_server_a_new_match_repaints_no_lobby(screens):
    world = screens.world

    async def begin_a_match():
        await (await world.enter()).lobby.play_computer(
            world.backend.match_config("salvo"), "cadet"
        )
        await world.wait(1)

    for _ in range(7):
        await begin_a_match()
    ada = await screens.connect("Ada")
    await ada.sees("6  Watch")
    told, sent = [], len(ada.output)
    world.backend.lobby_feed.listen(lambda: told.append(len(world.backend.lobby_feed.matches)))
    await begin_a_match()
    await ada.until(lambda: 8 in told)
    await screens.settle()
    assert len(ada.output) == sent
