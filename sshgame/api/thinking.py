"""What is known of the enemy's ships, and a program's own guesses about them."""

from sshgame.api import messages, requests
from sshgame.backend.core.errors import rules_errors_as_refusals
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.pencil import PENCIL_NOTE, write_in_pencil
from sshgame.games import parse_square

_LARGEST_BOARD = 26
"""The game checks the square against its own board."""


def answer_thinking(
    handle: MatchHandle, request: requests.Knowledge | requests.Pencil
) -> messages.KnowledgeMessage:
    with rules_errors_as_refusals():
        if isinstance(request, requests.Pencil):
            square = parse_square(request.square, _LARGEST_BOARD)
            write_in_pencil(handle, square, request.guess or "")
        view = handle.view
        game, position = view.config.game, view.game
        if (
            isinstance(request, requests.Knowledge)
            and request.turn
            and request.turn < position.turn
        ):
            position = game.earlier_view(position, request.turn - 1)
        known = game.knowledge(position, handle.notes.get(PENCIL_NOTE, ""))
    return messages.KnowledgeMessage(handle.id, position.turn, known)
