"""Queueing shots in Battleship."""

from sshgame.api.client import ApiClient
from sshgame.api.features.match import InMatch
from sshgame.api.protocol import Message
from sshgame.games.json_types import SquareJson


class OrdersMessage(Message, frozen=True):
    match: str
    squares: list[SquareJson]


class Orders(InMatch, frozen=True):
    squares: list[str]

    async def answer(self, client: ApiClient) -> Message:
        handle = await client.find_handle(self.match)
        await handle.set_orders(self.squares)
        return OrdersMessage(handle.id, list(handle.view.orders))
