import pytest

from sshgame.games.flagship.board import legal_moves
from tests.support.screen import SIZES, Client
from tests.support.screen_matches import GAME_NAMES, handle_of
from tests.support.screen_snapshots import assert_snapshot

MOVES = {"battleship": 84, "salvo": 10, "flagship": 24}


async def at_each_size(client, name, sizes=SIZES):
    for size in sizes:
        await client.resize(*size)
        assert_snapshot(client, __file__, name)


def attack_of(view):
    return next(m for m in legal_moves(view.board, view.seat, "any") if m.attacks)


async def make_plans(duel, client):
    """Leave the screen with something marked, pencilled or picked up."""
    view = duel.view()
    if view.game == "flagship":
        await client.press(f"{attack_of(view).start} ", str(attack_of(view).end))
    elif view.game == "salvo":
        _, move = duel.next_move()
        await client.press(f"{move.squares[0]} {move.squares[1]} {move.squares[2]}pp", "down")
    else:
        await client.press(str(duel.next_move()[1].squares[0]))


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_a_match_from_set_up_to_result(duel, game):
    first, second = await duel.begin(game)
    await at_each_size(first, f"{game}-setup")
    for client in (first, second):
        await duel.press(client, "enter")
    await duel.play(MOVES[game])
    watcher = await duel.screens.connect("Mary", watch=handle_of(first).id)
    await at_each_size(watcher, f"{game}-watching")
    await make_plans(duel, first)
    await at_each_size(first, f"{game}-battle", [*SIZES, (100, 30)])
    await duel.press(second, "escape", "r", "y")
    await at_each_size(first, f"{game}-end")


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_the_battle_in_each_look(duel, game):
    await duel.battle(game)
    await duel.play(MOVES[game])
    for look in ("256", "16", "none", "ascii"):
        client = await duel.reconnect(0, Client(look=look))
        await make_plans(duel, client)
        assert_snapshot(client, __file__, f"{game}-battle-{look}")


async def test_the_menu_the_chat_and_a_lost_opponent(duel):
    first, second = await duel.battle(options={"fleet": "five"})
    await duel.play(30)
    await duel.press(second, "t", "down", "down", "enter")
    await duel.press(first, "t", "Danke schön, [bold]", "enter", "t", "and now")
    await at_each_size(first, "chat")
    await duel.press(second, "ctrl+c")
    await first.press("escape")
    await at_each_size(first, "disconnected")
    await first.press("escape")
    await at_each_size(first, "menu")


async def test_an_illegal_spot_is_previewed(duel):
    first, _ = await duel.begin("salvo")
    await first.press("j9")
    await at_each_size(first, "illegal-spot")


async def test_the_ledger_lights_a_round(duel):
    first, _ = await duel.battle("salvo", {"reports": "shots", "fleet": "twin"})
    await duel.play(18)
    await first.press(".", ".", "tab")
    await at_each_size(first, "ledger")


async def test_the_choice_between_attacking_and_blocking(duel):
    first, _ = await duel.battle("flagship")
    await duel.play(MOVES["flagship"])
    await make_plans(duel, first)
    await first.press("space")
    await at_each_size(first, "attack-or-block")
