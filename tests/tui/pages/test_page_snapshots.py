from functools import partial

import pytest

from sshgame.ai import FlagshipReview, ShootingReview, ShootingTurn, TurningAttack
from sshgame.backend.core import codes
from sshgame.config import Settings
from sshgame.games import GAMES, SEATS
from sshgame.games.squares import all_squares
from tests.support.backend import RandomPool
from tests.support.screen import SIZES, Client
from tests.support.screen_pages import finish_match, rivals
from tests.support.screen_players import Screens
from tests.support.screen_snapshots import assert_snapshot

CODE = f"[{codes.ALPHABET}]"
MASKS = [f"{CODE}{{3,4}}(-{CODE}{{3,4}})+", r"(?<=Id )\w+"]
HEADINGS = {
    "lobby": "Learn by playing",
    "rules": "The aim",
    "options": "Options and clock",
    "computer": "Level",
    "room": "Private room",
    "code": "resume code",
    "waiting": "Looking for an opponent",
    "watch": "Watch a match",
    "slow": "New slow game",
    "challenge": "Decline",
    "account": "Delete account",
    "keys": "in use",
    "leaderboard": "Grace",
    "profile": "Computers",
    "history": "Lost",
    "review": "Skill",
    "replay": "Replay",
    "lesson": "Coach",
}
each_size = pytest.mark.parametrize("size", SIZES, ids=str)


class FixedPool(RandomPool):
    """Made-up figures for real moves, so that a better reviewer changes no snapshot."""

    async def review(self, game, options, moves, seat):
        if game == "flagship":
            ours = tuple(72 - move // 9 * 3 for move in range(len(moves) - 1))
            theirs = tuple(72 - move**2 // 150 for move in range(len(moves) - 1))
            turning = TurningAttack(9, False, all_squares(8)[27], 6, 3, -3, False)
            forces = (theirs, ours) if seat else (ours, theirs)
            return FlagshipReview(game, seat, 71, -4.5, forces, (turning,))
        volleys = [GAMES[game].parse(text).squares for by, text in moves[2:] if by == seat]
        heat = tuple(0.4 / (1 + abs(at.row - 4) + abs(at.column - 5)) for at in all_squares(10))
        turns = tuple(
            ShootingTurn(number, heat, shots, all_squares(10)[45 : 45 + len(shots)], ())
            for number, shots in enumerate(volleys, 1)
        )
        race = tuple(
            tuple(n * (12 - 4 * side) // len(turns) for n in range(len(turns) + 1))
            for side in SEATS
        )
        return ShootingReview(game, seat, 88, 1.5, -0.7, turns, race, 14)


async def visit(screens, client, name, *keys):
    await screens.press(client, *keys)
    await client.sees(HEADINGS[name.partition("-")[0]])
    assert_snapshot(client, __file__, name, MASKS)


async def fill_the_harbour(world):
    backend = world.backend
    await (await world.enter("Grace")).lobby.seek(backend.match_config("salvo"))
    await world.wait(1)
    slow = backend.match_config("battleship", {"fleet": "five"}, "3d")
    await (await world.enter("Mary Lacy")).lobby.seek(slow)
    await world.pair(await world.enter("Nelson"), await world.enter("Yi Sun-sin"), "flagship")


@each_size
async def test_meeting(screens, size):
    ada = await screens.connect("Ada", Client(size))
    see = partial(visit, screens, ada)
    await see("lobby-empty")
    await see("rules", "?")
    await see("options", "escape", "o", "right", "down")
    await see("computer", "escape", "c")
    await see("room", "escape", "f", "r")
    await see("code", "escape", "e", "abc-")
    await screens.press(ada, "escape")
    await fill_the_harbour(screens.world)
    await ada.sees("Nelson")
    await see("lobby")
    await see("waiting", "left", "left", "enter")
    await see("watch", "w")
    await screens.press(ada, "escape", "escape", "s", "enter", "escape", "q")
    other = await screens.world.enter("Drake")
    await other.lobby.challenge("Ada", screens.world.backend.match_config("flagship", None, "1d"))
    await screens.settle()
    await see("slow", "n", "right", "enter", "r", "escape", "home")
    await see("challenge", "down", "enter")
    await see("account", "escape", "escape", "a")
    await see("keys", "y")


@each_size
async def test_records(screens, size):
    for session in await rivals(screens.world, 16):
        session.end("Gone.")
    await screens.world.backend.write(lambda tx: tx.run("UPDATE ratings SET deviation = 60"))
    ada = await screens.connect("Ada", Client(size))
    see = partial(visit, screens, ada)
    await see("leaderboard", "b")
    await see("profile", "enter")
    await see("history", "r")


@each_size
@pytest.mark.parametrize(("game", "moves"), [("battleship", 60), ("salvo", 10), ("flagship", 60)])
async def test_studying(screens, size, game, moves):
    screens.world.backend.pool = FixedPool()
    await finish_match(screens.world, *await rivals(screens.world), game, moves)
    ada = await screens.connect("Ada", Client(size))
    see = partial(visit, screens, ada)
    await see(f"review-{game}", "r", "v")
    await see(f"replay-{game}", "enter", "end", "left")


@each_size
async def test_lesson(screens, size):
    ada = await screens.connect("Ada", Client(size))
    await visit(screens, ada, "lesson", "left", "t")


@pytest.mark.parametrize("look", ["256", "16", "none", "ascii"])
async def test_every_look(screens, look):
    screens.world.backend.pool = FixedPool()
    await finish_match(screens.world, *await rivals(screens.world), "battleship", 60)
    ada = await screens.connect("Ada", Client(look=look))
    see = partial(visit, screens, ada)
    await see(f"lobby-{look}")
    await see(f"review-{look}", "r", "v")
    await see(f"replay-{look}", "enter", "end")
    assert look != "ascii" or (ada.output.isascii() and "??" not in ada.text)


@each_size
async def test_a_guest_on_a_server_with_its_own_name(tmp_path, size):
    greeting = "Welcome aboard. The club tournament starts on Friday at six, and all may enter."
    async with Screens(
        tmp_path, settings=Settings(name="Tilde Navy", greeting=greeting)
    ) as screens:
        guest = await screens.connect(None, Client(size))
        assert_snapshot(guest, __file__, "lobby-greeting")
