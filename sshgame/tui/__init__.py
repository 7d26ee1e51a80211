"""The full-screen front end: one Textual app for each client."""

import logging
from collections.abc import Callable
from functools import cache

from sshgame.backend import Refusal, RefusalCode, Session
from sshgame.channel import Channel
from sshgame.config import Limits
from sshgame.tui.app import GameApp
from sshgame.tui.engine.internals import share_process
from sshgame.tui.engine.shell import Shell
from sshgame.tui.kit import Page
from sshgame.tui.pages.lobby import LobbyPage

__all__ = ["prepare", "run", "show"]

APOLOGY = "Sorry, something went wrong on our side. Your matches are safe."

log = logging.getLogger(__name__)


@cache
def prepare() -> None:
    """Set the process up for many apps. Calling it again does nothing."""
    share_process()


async def run(
    channel: Channel, session: Session, join: str | None = None, watch: str | None = None
) -> None:
    """Serve one client until its session ends. The terminal is then restored.

    `join` is a room's code, and `watch` a room's code or a match's id. Without either, an
    unfinished live match is resumed.
    """
    prepare()
    try:
        refusal = await _take_seat(session, join, watch)
        await GameApp(channel, session, LobbyPage, refusal).serve()
    except Exception:
        log.exception("screen_failed")
    session.end(APOLOGY)


async def _take_seat(session: Session, join: str | None, watch: str | None) -> str:
    try:
        if join is not None:
            await session.lobby.join(join)
        elif watch is not None:
            await _watch(session, watch)
        elif session.live_match:
            await session.lobby.resume(session.live_match.id)
    except Refusal as refusal:
        return str(refusal)
    return ""


async def _watch(session: Session, id_or_code: str) -> None:
    try:
        await session.lobby.watch(id_or_code)
    except Refusal as refusal:
        if refusal.code is not RefusalCode.NOT_FOUND:
            raise
        await session.lobby.watch(code=id_or_code)


async def show(channel: Channel, page: Callable[[], Page]) -> bool:
    """Show a page that needs no session, until it is closed. False if it crashed."""
    prepare()
    return await Shell(channel, Limits(), page).serve()
