"""Short matches against the computer."""

from sshgame.backend.match.queries import matches
from sshgame.games import SEATS


def fleet_in_rows(top):
    """A classic fleet on four rows, from this one down."""
    ships = (f"A{row}-{end}{row}" for row, end in enumerate("EDCB", top))
    return "place " + " ".join(ships)


async def begin_against(world, session, level, game="battleship", setup="place random"):
    """Return the handle once it is the player's turn to make a first move."""
    handle = await session.lobby.play_computer(world.backend.match_config(game), level)
    await handle.move(setup)
    await world.settle()
    return handle


async def finish_against(world, session, level, *, win=False, setup="place random"):
    """Win a match of Battleship by peeping at the store, or resign it. Return the last view."""
    handle = await begin_against(world, session, level, setup=setup)
    game = handle.view.config.game
    stored = await world.backend.write(lambda tx: matches.load(tx, handle.id))
    state = game.start(handle.view.config.options)
    for action in stored.actions[: len(SEATS)]:
        state = game.apply(state, action.seat, game.parse(action.text))
    targets = [square for ship in state.layouts[1 - handle.seat] for square in ship]
    for square in targets if win else targets[:1]:
        await handle.move(f"fire {square}")
        await world.settle()
    if not win:
        await handle.resign()
    view = handle.view
    handle.leave()
    await world.wait(60)
    return view
