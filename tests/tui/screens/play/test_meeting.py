import base64
import shutil
import subprocess

import pytest

from sshgame.config import Settings
from sshgame.games import Phase
from sshgame.tui.screens.play import waiting
from tests.support.tui.client import SIZES, Client
from tests.support.tui.duel import Duel, handle_of
from tests.support.tui.lobby import CODE_MASK, PLACING, fill_the_lobby, seek_as
from tests.support.tui.screens import Screens
from tests.support.tui.snapshots import assert_snapshot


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


@pytest.mark.parametrize("keys", [("enter",), ("f", "enter")], ids=["seek", "room"])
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
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 0.01)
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
    await screens.press(ada, "f", "enter")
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
        await ada.press("f", "enter")
        await ada.sees("Send a friend")
        line = f"ssh -t -p 2222 play@{host} join {ada.session.seeks[0].code}"
        first, last = ada.find("ssh -t")[1], ada.find("───")[1] - 1
        script = 'ssh() { echo ssh "$@"; }\n' + "\n".join(ada.lines[first:last])
        read = subprocess.run([shutil.which("sh"), "-c", script], capture_output=True, text=True)
        assert read.stdout == f"{line}\n"
        await ada.press("y")
        assert b"\x1b]52;c;" + base64.b64encode(line.encode()) in ada.output


@pytest.mark.parametrize(
    ("typed", "told"),
    [("ZZZ-ZZZ", "No room has that code"), ("[bold]x[/", "A code has 6, 8, 9 or 12")],
)
async def test_a_wrong_code_is_explained_and_kept(screens, typed, told):
    ada = await screens.connect("Ada")
    await screens.press(ada, "e", typed, "enter")
    await ada.sees(told)
    assert typed in ada.text


async def test_the_link_to_a_match_opens_it_live_and_then_as_a_replay(screens):
    duel = Duel(screens)
    await duel.battle()
    handle, alan = handle_of(duel.seats[0]), await screens.connect("Alan")
    await screens.press(alan, "e", f"https://games.example/watch/{handle.id}", "enter")
    await alan.until(lambda: handle.id in alan.session.watching)
    await duel.play(4)
    await handle.resign()
    late = await screens.connect("Late")
    await screens.press(late, "e", f"https://games.example/replay/{handle.id}/2", "enter")
    await late.sees("Where ships could be")


@pytest.mark.parametrize("answer", ["y", "n"])
async def test_a_challenge_is_accepted_or_declined(screens, answer):
    ada, grace = await screens.connect("Ada"), await screens.connect("Grace")
    await screens.press(ada, "f", "right", "enter", "nobody", "enter")
    await ada.sees("No account has that name")
    await screens.press(ada, "\x15", "GRACE", "enter")
    await ada.sees("Waiting for Grace to answer")
    await grace.sees("1  Ada")
    await screens.press(grace, "1", answer)
    await ada.sees(PLACING if answer == "y" else "Grace did not take up your challenge")


async def test_a_slow_seek_outlives_its_connection(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "s", "n", "enter", "escape")
    await ada.sees("Open for anyone")
    await screens.press(ada, "ctrl+c")
    grace = await screens.connect("Grace")
    await grace.sees("Play Ada")
    await screens.press(grace, "s", "enter")
    await grace.sees(PLACING)
    ada = await screens.connect("Ada")
    await ada.sees("1  Your move")
    await screens.press(ada, "1")
    await ada.sees(PLACING)


async def test_slow_games_put_your_move_first(screens):
    ada, world = await screens.connect("Ada"), screens.world
    config = world.backend.match_config("battleship", None, "3d")
    for name in ("Grace", "Drake", "Nelson"):
        seek = await (await world.enter(name)).lobby.seek(config)
        await ada.session.lobby.accept(seek.id)
        await ada.sees(PLACING)
        ready = [] if name == "Drake" else ["enter"]
        await screens.press(ada, *ready, "escape", "q")
    await screens.press(ada, "s")
    assert ada.find("Your move against Drake")[1] < min(ada.find(n)[1] for n in ("Grace", "Nelson"))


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


async def test_a_seek_that_is_paired_at_once_opens_no_waiting_page(screens, monkeypatch):
    await seek_as(screens.world, "Grace", "salvo")
    opened = []
    monkeypatch.setattr(waiting, "WaitingScreen", lambda *made: opened.append(made))
    ada = await screens.connect("Ada")
    await ada.sees("Play Grace")
    await screens.press(ada, "enter")
    await ada.sees(PLACING)
    assert not opened


async def test_the_waiting_page_comes_back_after_a_match_meanwhile(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "enter", "enter", "escape", "a", "y", "q")
    await ada.sees("Looking for an opponent")


@pytest.mark.parametrize("arrival_pause", [3600])
async def test_enter_posts_no_seek_just_after_a_challenge_is_declined(screens):
    ada, grace = await screens.connect("Ada"), await screens.world.enter("Grace")
    await screens.press(ada, "f", "right", "enter", "Grace", "enter")
    await grace.lobby.cancel(ada.session.seeks[0].id)
    await ada.sees("did not take up")
    await screens.press(ada, "enter", "q")
    assert not ada.session.seeks
    assert ada.session.end_reason is None


async def test_a_seek_that_goes_under_another_page_leaves_that_page_open(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "enter", "w", "c", "xq")
    await ada.session.lobby.cancel()
    await screens.press(ada, "yw")
    assert "xqyw" in ada.text
    await screens.press(ada, "escape", "escape")
    await ada.sees("Learn by playing")


async def test_the_cursor_stays_on_its_row_when_another_arrives(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "s")
    await seek_as(screens.world, "Grace", "salvo", "3d")
    await ada.sees("Play Grace")
    await screens.press(ada, "enter")
    assert "New match" in ada.text
    assert not ada.session.handles


@pytest.mark.parametrize("arrival_pause", [3600])
async def test_enter_does_not_take_the_seek_that_replaces_the_marked_one(screens):
    world, grace = screens.world, await screens.world.enter("Grace")
    await grace.lobby.seek(world.backend.match_config("salvo", None, "3d"))
    await world.wait(1)
    await seek_as(world, "Drake", "flagship", "3d")
    ada = await screens.connect("Ada")
    await ada.sees("Play Drake")
    await screens.press(ada, "s")
    await ada.sees("▸    Play Grace")
    await grace.lobby.cancel()
    await ada.sees("▸    Play Drake")
    await screens.press(ada, "enter")
    assert not ada.session.matches


async def test_an_empty_list_offers_no_enter(screens):
    ada, world = await screens.connect("Ada"), screens.world
    await screens.press(ada, "w")
    assert "enter" not in ada.lines[-1]
    await world.pair(await world.enter("Nelson"), await world.enter("Drake"))
    await ada.sees("enter watch")


@pytest.mark.parametrize("keys", [("e",), ("w", "c"), ("f", "right", "enter")], ids=str)
async def test_what_is_typed_in_a_prompt_stays_text(screens, keys):
    ada, typed = await screens.connect("Ada"), "q1?[@click=app.quit]x[/] [bold"
    await screens.press(ada, *keys, typed, "enter")
    assert typed in ada.text
    assert ada.session.end_reason is None


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
async def test_snapshot_of_a_room(screens, size):
    ada = await screens.connect("Ada", Client(size))
    await screens.press(ada, "f", "enter")
    assert_snapshot(ada, __file__, "room", [CODE_MASK])


async def test_snapshots(screens):
    await fill_the_lobby(screens.world)
    other = await screens.world.enter("Drake")
    ada = await screens.connect("Ada")
    await other.lobby.challenge("Ada", screens.world.backend.match_config("flagship", None, "1d"))
    await ada.sees("challenges you")
    await ada.sees("Nelson")
    for name, keys in {
        "watch": ["w"],
        "slow": ["escape", "s"],
        "challenge": ["enter"],
        "code": ["escape", "escape", "e", "abc-"],
        "waiting": ["escape", "left", "left", "enter"],
    }.items():
        await screens.press(ada, *keys)
        assert_snapshot(ada, __file__, name)


async def test_a_rated_room_is_shown_before_it_is_joined(screens):
    ada = await screens.connect("Ada")
    await screens.press(ada, "f", "end", "right", "enter")
    code = ada.session.seeks[0].code
    grace = await screens.connect("Grace", join=code)
    await grace.sees("Battleship, 5+3, rated.")
    await screens.press(grace, "enter", "e", code, "enter")
    await grace.sees("Battleship, 5+3, rated.")
    assert not grace.session.handles
    await screens.press(grace, "y")
    assert handle_of(grace).view.rated
