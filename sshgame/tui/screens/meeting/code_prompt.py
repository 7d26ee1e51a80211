"""One prompt for every kind of code."""

from functools import partial

from sshgame.backend import (
    CODE_LENGTHS_HINT,
    CodeKind,
    Refusal,
    RefusalCode,
    Session,
    TypedCode,
    identify_code,
)
from sshgame.tui.screens.base import Prompt, SessionPage, confirm

_CODE_KINDS = (
    "A room code, a link code from your other key or the operator, or a guest's resume code."
)
_LINK_WARNING = (
    "This key will move to the account that made the code. If it is your only key, "
    "your history moves with it, and your name and ratings are lost."
)


async def _use(session: Session, typed: str) -> TypedCode:
    """Return the code. A link code is left unused, since it needs a yes first."""
    code = identify_code(typed)
    if code is None or code.kind is CodeKind.MATCH_ID:
        raise Refusal(RefusalCode.MALFORMED, CODE_LENGTHS_HINT)
    if code.kind is CodeKind.ROOM:
        await session.lobby.join(code.text)
    elif code.kind is CodeKind.RESUME:
        await session.account.resume_as_guest(code.text)
        if session.live_match:
            await session.lobby.resume(session.live_match.id)
    return code


def _link(page: SessionPage, code: str) -> None:
    page.act(
        page.session.account.link(code),
        lambda _: page.say(f"This key now belongs to {page.session.player.name}."),
    )


def ask_for_code(page: SessionPage) -> None:
    """Open the prompt for a room, link or resume code."""

    def confirm_link(code: TypedCode) -> None:
        if code.kind is CodeKind.LINK:
            link = partial(_link, page, code.text)
            page.app.push_screen(confirm("Link this key", _LINK_WARNING, "Yes, link it", link))

    use = partial(_use, page.session)
    page.app.push_screen(Prompt("Enter a code", _CODE_KINDS, use, confirm_link))
