"""Two matches that differ only in what is hidden send the same bytes."""

import pytest

from tests.support.line_clients import FLEET, GAME_NAMES, SETUPS, Bot, Reader, deployment

QUESTIONS = ["board both", "fleet", "row 1", "row 6", "column a", "square a2", "square b6"]
QUESTIONS += ["moves", "moves b6", "clock", "last", "log", "help", "help setup", ""]
QUESTIONS += ["ship", "ship battleship", "pencil b1 battleship", "pencil c3 water", "pencil"]
QUESTIONS += ["ship b6", "pencil b6 8", "pencil b7 10", "back", "board", "ship b7", "", "setups"]
QUESTIONS += ["replay", "review", "export", "heat", "history", "matches", "orders"]

OTHER_FLEET = "place A1-A5 C3-F3 C5-E5 C7-D7"
# Seat 1's two set-ups, and moves that are answered alike. Salvo ends with a salvo on its way.
SECRETS = {
    "battleship": (FLEET, OTHER_FLEET),
    "salvo": (FLEET, OTHER_FLEET),
    "flagship": (deployment("678"), deployment("678", "1 1 6 1 1 2 2 2 2 3 3 3 4 4 4 5 5 6 8 10")),
}
MOVES = {
    "battleship": lambda _: [(0, "fire A1"), (1, "fire A1"), (0, "fire J10"), (0, "fire B1")],
    "salvo": lambda variant: [
        (0, "fire A1 J1 J2 J3 J4 J5 J6"),
        (1, "fire A1 A2 A3 A4 A5 A6 A7"),
        (1, "fire " + " ".join(f"{'BC'[variant]}{row}" for row in range(1, 8))),
    ],
    "flagship": lambda _: [(0, "move A3 A4"), (1, "move C6 C5"), (0, "attack C3 C4 C5")],
}


async def transcripts(club, kind, game, variant):
    pair = await club.pair(kind, game, placed=False)
    match, onlooker = pair[0].handle.id, await club.connect(kind, "Eve")
    await (
        onlooker.type(f"watch {match}") if kind is Reader else onlooker.send("watch", match=match)
    )
    moves = [(1, SECRETS[game][variant]), (0, SETUPS[game][0]), *MOVES[game](variant)]
    for seat, move in moves:
        await pair[seat].move(move)
        for client in (pair[0], onlooker):
            if kind is Bot:
                await client.send("watch" if client is onlooker else "resume", match=match)
                await client.send("pencil", match=match, square="B1", guess="battleship")
                await client.send("knowledge", match=match)
                await client.send("pencil", match=match, square="B7", guess="10")
                await client.send("knowledge", match=match, turn=1)
                await client.send("setups", game=game)
            elif client is onlooker or pair[0].handle.view.game.turn:
                await client.feed("".join(f"{question}\n" for question in QUESTIONS).encode())
    if kind is Reader:
        await pair[1].type("fleet")
    assert onlooker.handle.view.game.events
    return [bytes(client.output).replace(match.encode(), b"ID") for client in (*pair, onlooker)]


@pytest.mark.parametrize("kind", [Bot, Reader])
@pytest.mark.parametrize("game", GAME_NAMES)
async def test_only_its_owner_can_tell_two_set_ups_apart(open_club, kind, game):
    one, other = [await transcripts(await open_club(), kind, game, variant) for variant in (0, 1)]
    assert [a == b for a, b in zip(one, other, strict=True)] == [True, False, True]


async def with_orders(club, kind, squares):
    """What the opponent, the owner and a spectator get. Both queues begin with the same square."""
    pair = await club.pair(kind, clock="1d")
    match, onlooker = pair[0].handle.id, await club.connect(kind, "Eve")
    await (
        onlooker.type(f"watch {match}") if kind is Reader else onlooker.send("watch", match=match)
    )
    for queue in (squares, [], ["J9", *squares]):
        if queue or squares:
            await pair[1].handle.set_orders(queue)
        await club.settle()
    await pair[0].move("fire J1")
    for client in (*pair, onlooker):
        if kind is Bot:
            await client.send("watch" if client is onlooker else "resume", match=match)
            await client.send("actions", match=match)
        else:
            await client.feed("".join(f"{question}\n" for question in QUESTIONS).encode())
    return [bytes(client.output).replace(match.encode(), b"ID") for client in (*pair, onlooker)]


@pytest.mark.parametrize("kind", [Bot, Reader])
async def test_only_their_owner_can_tell_that_there_are_unfired_orders(open_club, kind):
    one, other = [await with_orders(await open_club(), kind, each) for each in ([], ["A1", "C8"])]
    assert [a == b for a, b in zip(one, other, strict=True)] == [True, False, True]


async def test_a_match_in_play_has_no_replay_review_or_export(club):
    player, _ = await club.pair(Reader)
    match, stranger = player.handle.id, await club.connect(Reader)
    refusal = "That match is still in play. Ask again when it is over."
    for command in ("review", "export"):
        assert await player.type(command) == refusal
    for command in ("replay", "review", "export"):
        assert await stranger.type(f"{command} {match}") == refusal
    assert await club.command("Ada", "export", match) == (1, "", f"{refusal}\n")
