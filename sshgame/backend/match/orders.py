"""Orders, in Battleship: squares that a player queues, and that the server fires on their turns.

They are fired in the transaction that stores the move before them. So each is fired exactly once,
whichever server stores it, and no stored match has orders for the seat that is to move. A shot by
hand therefore never finds any to clear.
"""

from collections.abc import Sequence

from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.durations import MINUTE
from sshgame.games import GAMES, AnyGame, Outcome, Phase, parse_square
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import ShootingView
from sshgame.store import Transaction

MAX_ORDERS = 20

ORDER_CHANGES = Quota("changes of orders", (Rate(240, MINUTE, Per.PLAYER),))
"""For each match."""


def takes_orders(game: AnyGame) -> bool:
    return game is GAMES["battleship"]


def check_takes_orders(snapshot: Snapshot) -> None:
    """Raise Refusal unless this is a battle in Battleship."""
    if not takes_orders(snapshot.match.config.game):
        raise Refusal(RefusalCode.ILLEGAL, "Only Battleship has orders.")
    snapshot.check_unfinished()
    if snapshot.match.phase is not Phase.PLAY:
        raise Refusal(RefusalCode.ILLEGAL, "You can give orders once both fleets are placed.")


def set_orders(snapshot: Snapshot, seat: int, typed: Sequence[str]) -> Snapshot:
    """Return the match with these squares as the seat's whole queue. Raises Refusal."""
    check_takes_orders(snapshot)
    if len(typed) > MAX_ORDERS:
        raise Refusal(RefusalCode.LIMIT, f"You can queue at most {MAX_ORDERS} squares.")
    with rules_errors_as_refusals():
        squares = [parse_square(name, SIZE) for name in typed]
    tried = _view(snapshot, seat).tried_by(seat)
    for index, square in enumerate(squares):
        if square in tried:
            raise Refusal(RefusalCode.ILLEGAL, f"You have already fired at {square}.")
        if square in squares[:index]:
            raise Refusal(RefusalCode.ILLEGAL, f"{square} is in your orders twice.")
    return snapshot.with_seat(seat, orders=" ".join(map(str, squares)))


def change_order(snapshot: Snapshot, seat: int, name: str, *, queued: bool) -> Snapshot:
    """Return the match with this square last in the seat's queue, or out of it. Raises Refusal."""
    others = [each for each in snapshot.seats[seat].orders.split() if each != name]
    return set_orders(snapshot, seat, [*others, name] if queued else others)


def fire_orders(snapshot: Snapshot, now: float) -> Snapshot:
    """Return the match once it waits for a seat that has no orders, or is over."""
    while due := [seat for seat in snapshot.match.to_move if snapshot.seats[seat].orders]:
        seat = due[0]
        first, _, rest = snapshot.seats[seat].orders.partition(" ")
        # The lag is carried on, since the seat's next shot by hand is allowed that much.
        snapshot = snapshot.with_action(seat, f"fire {first}", now, snapshot.match.lag[seat])
        hit = _view(snapshot, seat).events[-1].hit_count
        snapshot = snapshot.with_seat(seat, orders="" if hit else rest)
    return snapshot


@MATCH_ENDED.subscribe
def _forget_orders(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> Snapshot:
    return snapshot.with_seat(0, orders="").with_seat(1, orders="")


def _view(snapshot: Snapshot, seat: int) -> ShootingView:
    view = snapshot.match.view(seat)
    assert isinstance(view, ShootingView)
    return view
