"""Making a move, or placing a fleet. The game's rules say whether it is legal."""

from random import Random

from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.match.model.snapshot import Snapshot


def make_move(
    snapshot: Snapshot,
    seat: int,
    now: float,
    text: str,
    turn: int | None,
    random: Random,
    lag: float = 0.0,
) -> Snapshot:
    """Return the match after the move. Raises Refusal if it is malformed, illegal or late."""
    config = snapshot.match.config
    with rules_errors_as_refusals():
        parsed = config.game.parse(text)
        snapshot.check_unfinished()
        if turn is not None and turn != snapshot.match.turn:
            raise Refusal(
                RefusalCode.ILLEGAL, f"That move is not for this turn, {snapshot.match.turn}."
            )
        settled = config.game.resolve(config.options, seat, parsed, random)
        return snapshot.with_action(seat, config.game.format(settled), now, lag)
