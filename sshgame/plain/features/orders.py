"""Queueing shots in Battleship."""

from sshgame.backend.match.model.view import MatchView
from sshgame.backend.match.orders import takes_orders
from sshgame.games import Phase
from sshgame.plain.client import PlainClient
from sshgame.plain.features.match import MATCH
from sshgame.plain.registry import MATCH_CHANGED
from sshgame.plain.text.words import as_notation

HOW = "To queue shots, which fire on your turns until one hits: orders B7 C8 D9."


@MATCH.command(
    "orders [SQUARES or none]",
    "in Battleship, queue shots for your turns, until one hits; alone, it reads them",
    "order",
)
async def orders(client: PlainClient, rest: str) -> None:
    handle, squares = client.handle, as_notation(rest).lower().replace(",", " ").split()
    if squares:
        await handle.set_orders([] if squares == ["none"] else squares)
    else:
        handle.check_takes_orders()
    if handle.view.orders:
        client.say(_in_words(handle.view))
    elif not squares:
        client.say("You have no orders.", HOW)
    elif handle.view.playing:
        client.say("You have no orders left.")


def _in_words(view: MatchView) -> str:
    return f"Your orders: {', '.join(view.orders)}."


@MATCH_CHANGED.subscribe
def _tell_of_orders(client: PlainClient, before: MatchView | None, now: MatchView) -> None:
    if not (now.playing and now.game.phase is Phase.PLAY and takes_orders(now.config.game)):
        return
    if before is None or before.game.phase is Phase.SETUP:
        if now.orders or now.config.clock.slow:
            client.say(_in_words(now) if now.orders else HOW)
    elif before.orders and not now.orders and now.seq != before.seq:
        client.say("You have no orders left.")
