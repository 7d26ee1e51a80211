"""A player's private guesses about the enemy. Each game says what a guess is."""

from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.match.handle import SEAT_LOST, MatchHandle
from sshgame.games import Phase, Square

PENCIL_NOTE = "pencil"


def write_in_pencil(handle: MatchHandle, square: Square, guess: str) -> str:
    """Mark a square, or with no guess rub its mark out. Return the new note. Raises Refusal."""
    view = handle.view
    if handle.seat is None:
        raise Refusal(RefusalCode.FORBIDDEN, "You are only watching this match.")
    if handle.closed:
        raise Refusal(RefusalCode.FORBIDDEN, SEAT_LOST)
    if view.game.phase is not Phase.PLAY:
        raise Refusal(RefusalCode.ILLEGAL, "The pencil is for use during the battle.")
    with rules_errors_as_refusals():
        old = handle.notes.get(PENCIL_NOTE, "")
        note = view.config.game.pencil(view.game, old, square, guess.strip())
    handle.save_notes(pencil=note)
    return note
