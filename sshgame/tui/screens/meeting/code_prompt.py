"""One prompt for every kind of code."""

from functools import partial

from sshgame.backend.competition.view import Competition
from sshgame.backend.core.codes import CODE_LENGTHS_HINT, CodeKind, identify_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.rooms import RatedRoom
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.session.session import Session
from sshgame.tui.screens.base import Prompt, SessionPage, confirm

_CODE_KINDS = (
    "The code of a room, an arena or a league, a link code from your other key or the operator, "
    "or a guest's resume code."
)
_Unused = tuple[str, str] | Seek | Competition | None


async def _use(session: Session, typed: str) -> _Unused:
    """What needs a yes first is returned: a link code with what it would do, a rated room, or a
    competition."""
    code = identify_code(typed)
    if code is None or code.kind is CodeKind.MATCH_ID:
        raise Refusal(RefusalCode.MALFORMED, CODE_LENGTHS_HINT)
    if code.kind is CodeKind.LINK:
        return code.text, await session.account.link_consequences(code.text)
    if code.kind is CodeKind.COMPETITION:
        return await session.competitions.find(code.text)
    if code.kind is CodeKind.ROOM:
        try:
            await session.lobby.join(code.text)
        except RatedRoom as rated:
            return rated.room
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


def ask_to_join(page: SessionPage, room: Seek) -> None:
    """Show the terms of a rated room, and enter it on a yes."""

    def join() -> None:
        page.act(page.session.lobby.join(room.code or "", even_if_rated=True))

    question = f"{room.seeker.label} invites you to {room.terms}."
    page.app.push_screen(confirm("A rated room", question, "Yes, play", join))


def ask_for_code(page: SessionPage) -> None:
    """Open the prompt for any kind of code."""

    def ask_first(unused: _Unused) -> None:
        if isinstance(unused, Seek):
            ask_to_join(page, unused)
        elif isinstance(unused, Competition):
            page.session_app.open_competition(unused.summary.code)
        elif unused:
            code, consequences = unused
            link = partial(_link, page, code)
            page.app.push_screen(confirm("Link this key", consequences, "Yes, link it", link))

    use = partial(_use, page.session)
    page.app.push_screen(Prompt("Enter a code", _CODE_KINDS, use, ask_first))
