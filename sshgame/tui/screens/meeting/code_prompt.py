"""One prompt for every kind of code."""

from functools import partial

from sshgame.backend import (
    CODE_LENGTHS_HINT,
    CodeKind,
    Refusal,
    RefusalCode,
    Session,
    identify_code,
)
from sshgame.tui.screens.base import Prompt, SessionPage, confirm

_CODE_KINDS = (
    "A room code, a link code from your other key or the operator, or a guest's resume code."
)


async def _use(session: Session, typed: str) -> tuple[str, str] | None:
    """A link code needs a yes first, so it is returned unused, with what it would do."""
    code = identify_code(typed)
    if code is None or code.kind is CodeKind.MATCH_ID:
        raise Refusal(RefusalCode.MALFORMED, CODE_LENGTHS_HINT)
    if code.kind is CodeKind.LINK:
        return code.text, await session.account.link_consequences(code.text)
    if code.kind is CodeKind.ROOM:
        await session.lobby.join(code.text)
    elif code.kind is CodeKind.RESUME:
        await session.account.resume_as_guest(code.text)
        if session.live_match:
            await session.lobby.resume(session.live_match.id)
    return None


def _link(page: SessionPage, code: str) -> None:
    page.act(
        page.session.account.link(code),
        lambda _: page.say(f"Both keys now open {page.session.player.name}."),
    )


def ask_for_code(page: SessionPage) -> None:
    """Open the prompt for a room, link or resume code."""

    def confirm_link(unused: tuple[str, str] | None) -> None:
        if unused:
            code, consequences = unused
            link = partial(_link, page, code)
            page.app.push_screen(confirm("Link this key", consequences, "Yes, link it", link))

    use = partial(_use, page.session)
    page.app.push_screen(Prompt("Enter a code", _CODE_KINDS, use, confirm_link))
