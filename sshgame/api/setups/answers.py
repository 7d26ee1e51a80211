"""Answering the requests that list, save and forget set-ups."""

from sshgame.api.messages import Message
from sshgame.api.setups import messages, requests
from sshgame.backend.core.errors import rules_errors_as_refusals
from sshgame.backend.session.session import Session
from sshgame.games import find_game


async def answer_setup_request(session: Session, request: requests.SetupRequest) -> Message:
    """Return the answer. Raises Refusal."""
    if isinstance(request, requests.Forget):
        with rules_errors_as_refusals():
            game = find_game(request.game)
        await session.setups.forget(game, request.name)
        return messages.ForgottenMessage()
    config = session.backend.match_config(request.game, request.options)
    if isinstance(request, requests.Save):
        replace = bool(request.replace)
        name = await session.setups.save(config, request.name, request.move, replace=replace)
        return messages.SavedMessage(name)
    available = await session.setups.available(config, request.seat or 0)
    return messages.SetupsMessage(
        [messages.ListedSetup(each.name, each.kind, each.move, each.fault) for each in available]
    )
