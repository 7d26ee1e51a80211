"""The computer's seat: asking a worker process for its move."""

from sshgame.ai import SETUPS_REMEMBERED, remembers_setups
from sshgame.backend.core.context import Context
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.backend.match.actions import make_move
from sshgame.backend.match.model.snapshot import Change, Snapshot
from sshgame.backend.match.model.state import MatchState
from sshgame.backend.match.queries import match_lists
from sshgame.games import Phase
from sshgame.store import Transaction

COMPUTER_PAUSE_SECONDS = 0.6


def computer_to_move(match: MatchState) -> int | None:
    """Return the seat of a computer whose turn it is, or None."""
    return next((seat for seat in match.to_move if seat in match.computers), None)


def _earlier_setups(tx: Transaction, snapshot: Snapshot, seat: int) -> tuple[str, ...]:
    """They are read from the finished matches, so nothing outlives those or the account."""
    player_id = snapshot.seats[seat].player_id
    if player_id is None:
        return ()
    latest = match_lists.against_computer_before(tx, player_id, snapshot.header, SETUPS_REMEMBERED)
    return tuple(match.setup for match in reversed(latest) if match.setup)


async def choose_computer_move(
    context: Context, snapshot: Snapshot, seat: int, owner: WorkOwner
) -> Change:
    """Return the change that makes its move, unless the turn has passed. Raises ThinkingFailed."""
    clock = context.system_clock
    view = snapshot.match.view(seat)
    level = snapshot.seats[seat].computer or ""
    began = clock.monotonic()
    earlier: tuple[str, ...] = ()
    if view.phase is Phase.PLAY and remembers_setups(view.game, level):
        earlier = await context.database.read(lambda tx: _earlier_setups(tx, snapshot, 1 - seat))
    text = await context.pool.choose(view, level, context.random.getrandbits(63), owner, earlier)
    # A person wants to see their own shot land first. With both to move, nobody is waiting.
    if view.phase is Phase.PLAY and view.to_move == (seat,) and not snapshot.seats[1 - seat].bot:
        await clock.pause(began + COMPUTER_PAUSE_SECONDS - clock.monotonic())

    def move_if_still_due(latest: Snapshot, now: float) -> Snapshot:
        if latest.match.turn != view.turn or seat not in latest.match.to_move:
            return latest
        return make_move(latest, seat, now, text, view.turn, context.random)

    return move_if_still_due
