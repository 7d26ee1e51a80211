"""Serving one client: taking the seat that it asked for, and running its app."""

import logging
from contextlib import suppress
from functools import cache

from sshgame.backend.core.codes import CodeKind, identify_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.lobby.feed import LobbyFeed
from sshgame.backend.lobby.rooms import RatedRoom
from sshgame.backend.session.session import Session
from sshgame.channel import Channel
from sshgame.config import Limits
from sshgame.tui.game_app import GameApp
from sshgame.tui.host import ClientApp, ScreenFactory
from sshgame.tui.host.input.meter import WholeLoop
from sshgame.tui.host.internals import share_process
from sshgame.tui.host.stylesheets import shared_stylesheet
from sshgame.tui.themes import DEFAULT_PALETTE

APOLOGY = "Sorry, something went wrong on our side. Your matches are safe."

log = logging.getLogger(__name__)


@cache
def prepare() -> None:
    """Set the process up for many apps. Calling it again does nothing."""
    share_process()
    shared_stylesheet(DEFAULT_PALETTE).parse()


async def run(
    channel: Channel,
    session: Session,
    join: str | None = None,
    watch: str | None = None,
    competition: str | None = None,
    replay: tuple[str, int] | None = None,
    puzzle: bool = False,
) -> None:
    """Serve one client until its session ends. The terminal is then restored.

    `join` is a room's code, and `watch` a room's code or a match's id. Without either, an
    unfinished live match is resumed. If there is no match, the page of `competition` is opened.
    `replay`, a match and a turn, and `puzzle` leave a live match with the connection that has it.
    """
    prepare()
    try:
        refusal = None if replay or puzzle else await _take_seat(session, join, watch)
        if session.visitor.in_browser and (join or watch or replay):
            # The page then says why its link failed, and offers another try and the lobby.
            dead_end = await _check_replay(session, replay[0]) if replay else refusal
            if dead_end and not (isinstance(dead_end, RatedRoom) or session.live_match):
                session.end(str(dead_end))
                return
        if not (session.handles or session.watching):
            # The lobby's first frame then has the shape that it keeps.
            with suppress(Refusal):
                await session.backend.shared(LobbyFeed).refresh_with_companions()
        await session.work.wait_to_arrive()
        await GameApp(channel, session, refusal, competition, replay, puzzle).serve()
    except Exception:
        log.exception("screen_failed")
    session.end(APOLOGY)


async def _take_seat(session: Session, join: str | None, watch: str | None) -> Refusal | None:
    try:
        if join is not None:
            await session.lobby.join(join)
        elif watch is not None:
            await _watch(session, watch)
        elif session.live_match:
            await session.lobby.resume(session.live_match.id)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    return None


async def _check_replay(session: Session, match_id: str) -> Refusal | None:
    try:
        await session.history.replay(match_id)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    return None


async def _watch(session: Session, id_or_code: str) -> None:
    try:
        await session.lobby.watch(id_or_code)
    except Refusal as refusal:
        typed = identify_code(id_or_code)
        if refusal.code is not RefusalCode.NOT_FOUND or (typed and typed.kind is CodeKind.MATCH_ID):
            raise
        await session.lobby.watch(code=id_or_code)


async def show(channel: Channel, screen: ScreenFactory) -> bool:
    """Show a screen that needs no session, until it is closed. False if it crashed."""
    prepare()
    return await ClientApp(channel, Limits(), screen, WholeLoop()).serve()
