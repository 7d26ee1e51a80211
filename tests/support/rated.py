"""Short rated matches in a `World`."""


async def room_match(world, host, other, clock=None, *, rated=True):
    """Begin Battleship in a room, and return the host's handle and then the other's."""
    config = world.backend.match_config("battleship", None, clock)
    room = await host.lobby.host(config, rated=rated)
    handle = await other.lobby.join(room.code, even_if_rated=True)
    await world.settle()
    return [host.handles[handle.id], handle]


async def play_out(world, handles, loser):
    """Both set up and move once, and then the session `loser` resigns."""
    await world.play(handles, 4)
    await loser.handles[handles[0].id].resign()
    await world.settle()
