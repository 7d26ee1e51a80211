"""The steps towards a match that several pages offer."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from sshgame.backend import (
    CODE_LENGTHS_HINT,
    CodeKind,
    MatchConfig,
    Refusal,
    RefusalCode,
    Seek,
    Session,
    identify_code,
)
from sshgame.tui.kit import Item, Prompt, confirm
from sshgame.tui.pages.waiting import WaitingPage
from sshgame.tui.session_page import SessionPage

_CODE_KINDS = "A friend's room code, a link code from your other key, or a guest's resume code."


def _show(page: SessionPage, seek: Seek) -> None:
    # It may have been paired at once, or be a second press of the key.
    if any(own.id == seek.id for own in page.session.seeks):
        if isinstance(earlier := page.shell.top, WaitingPage):
            earlier.close()
        page.open(WaitingPage(seek))


def wait_for(page: SessionPage, posting: Coroutine[Any, Any, Seek]) -> None:
    page.act(posting, partial(_show, page))


def ask_until_accepted(
    page: SessionPage,
    title: str,
    text: str,
    work: Callable[[str], Coroutine[Any, Any, object]],
    value: str = "",
) -> None:
    """A refused answer stays in the prompt, to be put right."""

    async def submit(typed: str) -> None:
        try:
            await work(typed)
        except Refusal:
            page.ask(prompt)
            raise

    prompt = Prompt(
        title,
        lambda typed: page.act(submit(typed)) if typed else None,
        limit=200,
        text=text,
        value=value,
    )
    page.ask(prompt)


def challenge(page: SessionPage, config: MatchConfig, name: str) -> None:
    wait_for(page, page.session.lobby.challenge(name, config))


def ask_whom_to_challenge(page: SessionPage, config: MatchConfig) -> None:
    async def post(name: str) -> None:
        seek = await page.session.lobby.challenge(name, config)
        page.shell.call(_show, page, seek)

    ask_until_accepted(page, "Challenge", f"{config}. The player's name:", post)


def friend_items(page: SessionPage, config: MatchConfig) -> list[Item]:
    return [
        Item("Open a private room", lambda: wait_for(page, page.session.lobby.host(config)), "r"),
        Item("Challenge a player by name", partial(ask_whom_to_challenge, page, config), "n"),
    ]


async def _resume_as_guest(session: Session, code: str) -> None:
    await session.account.resume_as_guest(code)
    if session.live_match:
        await session.lobby.resume(session.live_match.id)


def _confirm_link(page: SessionPage, code: str) -> None:
    def linked(_: None) -> None:
        page.say(f"This key now belongs to {page.session.player.name}.")

    question = (
        "This key will move to the account that made the code. If it is your only key, "
        "your history moves with it, and your name and ratings are lost."
    )
    link = partial(page.session.account.link, code)
    page.ask(confirm("Link this key", question, "Yes, link it", lambda: page.act(link(), linked)))


def ask_for_code(page: SessionPage) -> None:
    async def use(typed: str) -> None:
        code = identify_code(typed)
        if code is None or code.kind is CodeKind.MATCH_ID:
            raise Refusal(RefusalCode.MALFORMED, CODE_LENGTHS_HINT)
        if code.kind is CodeKind.ROOM:
            await page.session.lobby.join(code.text)
        elif code.kind is CodeKind.RESUME:
            await _resume_as_guest(page.session, code.text)
        else:
            _confirm_link(page, code.text)

    ask_until_accepted(page, "Enter a code", _CODE_KINDS, use)
