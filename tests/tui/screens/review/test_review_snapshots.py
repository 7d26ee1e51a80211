from dataclasses import replace

import pytest

from sshgame.ai import Decision, FlagshipReview, ShootingReview, ShootingTurn, TurningAttack
from sshgame.games import GAMES, SEATS, all_squares
from sshgame.games.shooting.rules import Fire
from tests.support.backend import RandomPool
from tests.support.tui.client import SIZES, Client
from tests.support.tui.history import finish_match, rivals
from tests.support.tui.snapshots import assert_snapshot


class FixedPool(RandomPool):
    """Made-up figures for real moves, so that a better reviewer changes no snapshot."""

    async def review(self, game, options, moves, seat, owner):
        if game == "flagship":
            ours = tuple(72 - move // 9 * 3 for move in range(len(moves) - 1))
            theirs = tuple(72 - move**2 // 150 for move in range(len(moves) - 1))
            turning = TurningAttack(9, False, all_squares(8)[27], 6, 3, -3, False)
            forces = (theirs, ours) if seat else (ours, theirs)
            return FlagshipReview(game, seat, 71, -4.5, forces, (turning,), winner=1 - seat)
        volleys = [GAMES[game].parse(text).squares for by, text in moves[2:] if by == seat]
        heat = tuple(0.4 / (1 + abs(at.row - 4) + abs(at.column - 5)) for at in all_squares(10))
        turns = tuple(
            ShootingTurn(
                GAMES[game].turn_of_event(2 * taken + seat),
                heat,
                shots,
                all_squares(10)[45 : 45 + len(shots)],
                (),
            )
            for taken, shots in enumerate(volleys)
        )
        race = tuple(
            tuple(n * (12 - 4 * side) // len(turns) for n in range(len(turns) + 1))
            for side in SEATS
        )
        why = "Your hit on F4 pointed to a ship still afloat, so F5 had a chance of 40%."
        decisions = tuple(
            Decision(turn.number, str(Fire(turn.shots)), str(Fire(turn.best)), why)
            for turn in turns[1::2][:3]
        )
        return ShootingReview(game, seat, 88, 1.5, -0.7, turns, race, 14, decisions=decisions)


class OneDecisionPool(FixedPool):
    async def review(self, game, options, moves, seat, owner):
        review = await super().review(game, options, moves, seat, owner)
        played, better = moves[2 + seat][1], moves[4 + seat][1]
        return replace(review, decisions=(Decision(1 + seat, played, better, "It was safer."),))


async def study(screens, client, game, moves, name):
    screens.world.backend.context.pool = FixedPool()
    await finish_match(screens.world, *await rivals(screens.world), game, moves)
    await screens.connect("Ada", client)
    await screens.press(client, "r", "v")
    assert_snapshot(client, __file__, f"review-{name}")
    await screens.press(client, "enter", "end", "left")
    assert_snapshot(client, __file__, f"replay-{name}")


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
@pytest.mark.parametrize("game", ["battleship", "flagship"])
async def test_every_size(screens, size, game):
    await study(screens, Client(size, "256"), game, 60, game)


async def test_a_flagship_decision_has_a_board_of_ships_at_the_commonest_size(screens):
    world, client = screens.world, Client(look="256")
    await finish_match(world, *await rivals(world), "flagship", 60)
    world.backend.context.pool = OneDecisionPool()
    await screens.connect("Ada", client)
    await screens.press(client, "r", "v", "a")
    assert_snapshot(client, __file__, "decision-flagship")
    await screens.press(client, "space")
    assert "Forces" in client.text and "+" in client.text


async def test_salvo(screens):
    await study(screens, Client(look="256"), "salvo", 10, "salvo")


@pytest.mark.parametrize("look", ["16", "none", "ascii"])
async def test_every_look(screens, look):
    client = Client(look=look)
    await study(screens, client, "battleship", 60, look)
    assert look != "ascii" or (client.output.isascii() and "??" not in client.text)
