"""Other players, for the lobby and the pages that lead from it to a match."""

CODE_MASK = r"\b[A-Z0-9]{3}-[A-Z0-9]{3}\b"
PLACING = "Place your fleet"


async def seek_as(world, name, game, clock=None, options=None):
    await (await world.enter(name)).lobby.seek(world.backend.match_config(game, options, clock))
    await world.wait(1)


async def fill_the_lobby(world):
    await seek_as(world, "Grace", "salvo")
    await seek_as(world, "Mary Lacy", "battleship", "3d", {"fleet": "five"})
    await world.pair(await world.enter("Nelson"), await world.enter("Yi Sun-sin"), "flagship")
