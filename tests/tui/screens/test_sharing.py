"""What each page gives to send to a friend, and where that leads."""

import re
from base64 import b64decode

import pytest
from msgspec.structs import replace

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.core.errors import Refusal
from sshgame.gateway.commands import BadCommand, parse_command
from sshgame.tui.screens.review import replay
from tests.support.competitions import begin, organise
from tests.support.tui.client import Client
from tests.support.tui.history import finish_match, rivals
from tests.support.tui.screens import Screens

SITE = "https://play.example.org"


@pytest.fixture
async def screens(tmp_path):
    async with Screens(tmp_path) as screens:
        backend = screens.world.backend
        backend.settings = replace(backend.settings, web_port=1, web_url=SITE, public_host="box")
        yield screens


async def shared_by(screens, client):
    """Return the command that the share key copies, as a link and as a line alike."""
    await screens.press(client, "y")
    copied = re.findall(rb"\x1b\]52;c;([^\a]*)", client.output)[-1]
    link, line = b64decode(copied).decode().splitlines()
    command = line.removeprefix("ssh -t -p 2222 play@box ")
    assert link == f"{SITE}/{command.replace(' ', '/')}"
    assert link in "".join(row.strip() for row in client.lines)
    return command


async def test_a_room_a_competition_and_the_puzzle(screens):
    code = await organise(await screens.world.enter("Grace"))
    assert (
        await shared_by(screens, await screens.connect("Ada", competition=code)) == f"enter {code}"
    )
    host = await screens.connect("Bob", Client((40, 20)))
    await screens.press(host, "f", "enter")
    assert await shared_by(screens, host) == f"join {host.session.seeks[0].code}"
    solver = await screens.connect("Cy", puzzle=True)
    await solver.sees("How to play")
    await screens.press(solver, "escape")
    assert await shared_by(screens, solver) == "puzzle"


async def test_a_replay_opens_untold_plays_itself_and_is_shared_at_a_turn(screens, monkeypatch):
    monkeypatch.setattr(replay, "STEP_SECONDS", 0.01)
    match = await finish_match(screens.world, *await rivals(screens.world), moves=4)
    stranger = await screens.connect(replay=(match, 0))
    await stranger.sees("0/4")
    assert "resign" not in stranger.text
    await screens.press(stranger, "right", "right")
    assert await shared_by(screens, stranger) == f"replay {match} 2"
    friend = await screens.connect(replay=parse_command(f"replay {match.upper()} 2").replay)
    await friend.sees("2/4")
    await friend.press("p")
    await friend.sees("resign")
    await friend.sees("p play")


async def test_a_private_result_is_shared_with_its_code(screens):
    world = screens.world
    grace, stranger = await world.enter("Grace"), await world.enter("Eve")
    room = await grace.lobby.host(world.backend.match_config("battleship"))
    ada = await screens.connect("Ada", join=room.code)
    await screens.settle()
    ((match, handle),) = grace.handles.items()
    await world.play([handle, ada.session.handles[match]], 6)
    await handle.resign()
    await ada.sees("y share")
    name = (await shared_by(screens, ada)).removeprefix("replay ")
    assert (await stranger.history.replay(name)).id == match
    for typed, words in ((match, "private"), (f"{match}-AAAAAA", "no match")):
        with pytest.raises(Refusal, match=words):
            await stranger.history.replay(typed)
    await (await screens.connect(replay=(match, 0))).sees("That match is private.")


@pytest.mark.parametrize("private", [False, True])
async def test_a_player_and_a_spectator_share_a_match_in_play(screens, private):
    grace = await screens.world.enter("Grace")
    config = screens.world.backend.match_config("battleship")
    seek = await (grace.lobby.host if private else grace.lobby.seek)(config)
    ada = await screens.connect("Ada", join=seek.code)
    if not private:
        await ada.session.lobby.accept(seek.id)
    await ada.sees("Enter when ready")
    await screens.settle()
    name = seek.code or next(iter(grace.handles))
    assert await shared_by(screens, ada) == f"watch {name}"
    eve = await screens.connect("Eve", watch=name)
    await eve.sees("y share")
    assert await shared_by(screens, eve) == f"watch {name}"


@pytest.mark.parametrize("line", ["replay", "replay abc x", "replay abc 1 2", "puzzle 1"])
def test_a_wrong_command_gets_its_usage(line):
    with pytest.raises(BadCommand, match="Write it as"):
        parse_command(line)


async def test_a_narrow_watcher_of_salvo_shares_from_the_menu(screens):
    handles = await screens.world.pair(*await rivals(screens.world), "salvo")
    await screens.world.play(handles, 4)
    watcher = await screens.connect("Mary", Client((40, 20)), watch=handles[0].id)
    await screens.press(watcher, "m", "down")
    assert await shared_by(screens, watcher) == f"watch {handles[0].id}"


async def test_a_finished_competition_can_be_shared(screens):
    grace = await screens.world.enter("Grace")
    code = await begin(screens.world, [grace])
    await grace.use(Competitions).finish(code)
    ada = await screens.connect("Ada", competition=code)
    await ada.sees("Ended at")
    assert await shared_by(screens, ada) == f"enter {code}"


async def test_a_replay_on_a_phone_opens_on_a_fleet(screens):
    match = await finish_match(screens.world, *await rivals(screens.world), moves=4)
    stranger = await screens.connect(client=Client((48, 34)), replay=(match, 0))
    await stranger.sees("0/4")
    assert "'s fleet" in stranger.text


async def test_a_salvo_result_on_a_phone_is_shared_like_any_other(screens):
    match = await finish_match(screens.world, *await rivals(screens.world), "salvo", 4)
    stranger = await screens.connect(client=Client((48, 34)), watch=match)
    await stranger.sees("Replay")
    boards = set()
    for _ in range(2):
        boards.add(re.search(r"\w+'s waters", stranger.text)[0])
        await screens.press(stranger, "tab")
    assert len(boards) == 2
    assert await shared_by(screens, stranger) == f"replay {match}"
