"""Flagship matches of any length up to about 2,600 moves, every move of them legal."""

from functools import cache
from itertools import count
from random import Random

from sshgame.backend.match.queries import matches
from sshgame.backend.match.queries.matches import ActionRow
from sshgame.games import GAMES
from sshgame.games.flagship.board import QUIET_MOVES_TO_DRAW, legal_moves

USUAL, LONG = 260, 2600
GAME = GAMES["flagship"]


def _attempt(length, random):
    """Both drift about, and attack only to put off the draw. None if the match ends too soon."""
    state, moves = GAME.start({}), []
    while len(moves) < length:
        seat = GAME.to_move(state)[0]
        if GAME.turn(state):
            legal = list(legal_moves(state.board, seat, "any"))
            random.shuffle(legal)
            must_attack = state.quiet_moves >= QUIET_MOVES_TO_DRAW - 10
            legal.sort(key=lambda move, wanted=must_attack: move.attacks != wanted)
        else:
            legal = [GAME.random_setup(state.options, seat, random)]
        move = next((m for m in legal if not GAME.outcome(GAME.apply(state, seat, m))), None)
        if move is None:
            return None
        state = GAME.apply(state, seat, move)
        moves.append((seat, GAME.format(move)))
    return tuple(moves)


@cache
def flagship_moves(length):
    """The (seat, notation) of each move, the two set-ups included. The match is not over."""
    return next(filter(None, (_attempt(length, Random(seed)) for seed in count())))


async def store_match(world, length, *, finished=True, names=("Longa", "Longb")):
    """Return the id of a public slow game with this many moves, which nobody has open."""
    sessions = [await world.enter(name) for name in names]
    handles = await world.pair(*sessions, "flagship", clock="14d")
    match_id, now = handles[0].id, world.backend.context.play_time.now()
    moves = flagship_moves(length)

    def append_all(tx):
        for seq, (seat, text) in enumerate(moves, 1):
            matches.append(tx, match_id, seq, ActionRow(seat, text, now))
        matches.touch(tx, match_id)

    await world.backend.write(append_all)
    await world.settle()
    if finished:
        await handles[0].resign()
    for session in sessions:
        session.end("Goodbye.")
    await world.settle()
    return match_id
