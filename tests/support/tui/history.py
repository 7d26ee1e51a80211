"""Players and finished matches for the pages outside a match."""

from sshgame.ai.players import analyse
from tests.support.backend import RandomPool


class ReviewingPool(RandomPool):
    """Makes real reviews, with no worker process."""

    async def review(self, game, options, moves, seat, owner):
        analysis = analyse(game, options, moves, seat)
        try:
            while True:
                next(analysis)
        except StopIteration as done:
            return done.value


async def finish_match(world, winner, loser, game="battleship", moves=2):
    """A rated match, which the loser resigns after this many moves. Returns its id."""
    handles = await world.pair(winner, loser, game)
    await world.play(handles, 2 + moves)
    await loser.handles[handles[0].id].resign()
    for handle in handles:
        handle.leave()
    await world.wait(60)
    return handles[0].id


async def rivals(world, matches=0):
    """Ada and Grace, away from any screen. Ada has won two of every three matches."""
    ada, grace = await world.enter("Ada"), await world.enter("Grace")
    for number in range(matches):
        await finish_match(world, *((ada, grace) if number % 3 else (grace, ada)))
    return ada, grace
