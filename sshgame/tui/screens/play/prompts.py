"""Asking for a player's name, for any kind of code, and for the reason of a report."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

from textual import work
from textual.binding import Binding
from textual.suggester import Suggester

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.view import Competition
from sshgame.backend.core.codes import CODE_LENGTHS_HINT, CodeKind, identify_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.rooms import RatedRoom
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.moderation.reports import MAX_REASON_LENGTH, REPORT_NOTICE, REPORT_SENT
from sshgame.backend.people.people import People
from sshgame.backend.session.session import Session
from sshgame.tui.screens.base import Prompt, SessionApp, SessionPage, confirm

T = TypeVar("T")

_CODE_KINDS = """Type or paste any of these:
∙ a friend's room code
∙ an arena's or a league's code
∙ a match's id or link
∙ a link code, to add this key
∙ a guest's resume code"""
_Unused = tuple[str, str] | Seek | Competition | MatchHandle | str | None


class _NameSuggester(Suggester):
    def __init__(self, session: Session) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._people = session.use(People)

    async def get_suggestion(self, value: str) -> str | None:
        with suppress(Refusal):
            found = await self._people.find(value) if value.strip() else []
            return next((person.name for person in found if not person.guest), None)
        return None


class NamePrompt(Prompt[T]):
    """The name completes as it is typed."""

    BINDINGS = [Binding("tab", "complete", "finish the name", priority=True)]

    def on_mount(self) -> None:
        self.field.suggester = _NameSuggester(cast(SessionApp, self.client).session)

    @work(exclusive=True, group="complete")
    async def action_complete(self) -> None:
        typed = self.field.value
        name = self.field.suggester and await self.field.suggester.get_suggestion(typed)
        if name and self.field.value == typed:
            self.field.value = name
            self.field.action_end()


def ask_for_report(
    page: SessionPage, name: str, send: Callable[[str], Coroutine[Any, Any, int]]
) -> None:
    """`send` gets the reason."""
    prompt = Prompt(
        f"Report {name}",
        f"What happened? {REPORT_NOTICE}",
        send,
        lambda _number: page.notify(REPORT_SENT),
        limit=MAX_REASON_LENGTH,
    )
    page.app.push_screen(prompt)


async def _use(session: Session, typed: str) -> _Unused:
    """What needs a yes first is returned: a link code with what it would do, a rated room, or a
    competition. So is a match to watch, or the id of one to replay."""
    code = identify_code(typed)
    if code is None:
        raise Refusal(RefusalCode.MALFORMED, CODE_LENGTHS_HINT)
    if code.kind is CodeKind.MATCH_ID:
        with suppress(Refusal):
            await session.history.replay(code.text)
            return code.text
        return await session.lobby.watch(code.text)
    if code.kind is CodeKind.LINK:
        return code.text, await session.account.link_consequences(code.text)
    if code.kind is CodeKind.COMPETITION:
        return await session.use(Competitions).find(code.text)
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


@work
async def _link(page: SessionPage, code: str) -> None:
    await page.session.account.link(code)
    page.notify(f"Both keys now open {page.session.player.name}.")


def ask_to_join(page: SessionPage, room: Seek) -> None:
    """Show the terms of a rated room, and enter it on a yes."""

    def join() -> None:
        page.run_worker(page.session.lobby.join(room.code or "", even_if_rated=True))

    question = f"{room.seeker.label} invites you to {room.terms}."
    page.app.push_screen(confirm("A rated room", question, "Yes, play", join))


def ask_for_code(page: SessionPage, text: str = _CODE_KINDS) -> None:
    """Open the prompt for any kind of code."""

    def ask_first(unused: _Unused) -> None:
        if isinstance(unused, Seek):
            ask_to_join(page, unused)
        elif isinstance(unused, Competition):
            page.session_app.open_competition(unused.summary.code)
        elif isinstance(unused, MatchHandle):
            page.session_app.show_match(unused)
        elif isinstance(unused, str):
            page.run_worker(page.session_app.open_replay(unused))
        elif unused:
            link = partial(_link, page, unused[0])
            page.app.push_screen(confirm("Link this key", unused[1], "Yes, link it", link))

    use = partial(_use, page.session)
    page.app.push_screen(Prompt("Enter a code", text, use, ask_first))
