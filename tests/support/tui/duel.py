"""Playing matches by keys, on in-memory terminals."""

from random import Random

from sshgame.games import Phase
from tests.support.tui.client import Client
from tests.support.tui.games import DRIVERS


def handle_of(client):
    (handle,) = (*client.session.handles.values(), *client.session.watching.values())
    return handle


class Duel:
    """`seats` holds the two clients, in the order of their seats."""

    def __init__(self, screens):
        self.screens = screens
        self.random = Random(7)
        self.seats = []

    async def begin(
        self, game="battleship", options=None, clock=None, *, clients=None, guest=False
    ):
        names = ("Ada", None if guest else "Grace")
        pairs = zip(names, clients or (Client(), Client()), strict=True)
        players = [await self.screens.connect(*pair) for pair in pairs]
        await self.screens.world.pair(*(p.session for p in players), game, options, clock)
        await self.screens.settle()
        self.seats = sorted(players, key=lambda client: handle_of(client).seat)
        # The two screens drew their first fleets in no fixed order.
        self.screens.world.random.seed(3)
        for client in self.seats:
            await client.until(lambda client=client: not client.listener.guarding_input)
            await client.press("s")
        return self.seats

    async def battle(self, *config, **more):
        """Begin, and keep both fleets as they were drawn."""
        for client in await self.begin(*config, **more):
            await self.press(client, "enter")
        return self.seats

    async def press(self, client, *keys):
        await self.screens.press(client, *keys)

    def view(self, seat=0):
        return handle_of(self.seats[seat]).view.game

    def next_move(self):
        """A random move, leaning to attacks so that something happens."""
        seat = self.view().to_move[0]
        view, game = self.view(seat), handle_of(self.seats[seat]).view.config.game
        moves = [game.random_move(view, self.random) for _ in range(6)]
        return seat, max(moves, key=lambda move: DRIVERS[game.name].boldness(move, seat))

    async def play(self, moves):
        """Make moves behind the screens' backs, which is quicker than keys."""
        for _ in range(moves):
            if self.view().phase is Phase.PLAY:
                seat, move = self.next_move()
                await handle_of(self.seats[seat]).move(str(move))
        await self.screens.settle()

    async def reconnect(self, seat, client=None):
        """The old connection is still open, as when a client has frozen."""
        old = self.seats[seat].session
        name = None if old.player.guest else old.player.name
        self.seats[seat] = await self.screens.connect(name, client, resume_code=old.resume_code)
        await self.screens.settle()
        return self.seats[seat]
