"""What the review and the replay have in common. They need no session, so they also show files."""

import asyncio
from functools import partial
from typing import Any

from textual import events, on, work
from textual.binding import Binding

from sshgame.backend.session.session import Session
from sshgame.tui.drawing import Span, fit
from sshgame.tui.games.base import Study
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.screens.base import Page, SessionPage
from sshgame.tui.screens.help import open_help

AnyStudy = Study[Any, Any]

OTHER_SIDE = Binding("s", "change_sides", "other side", tooltip="See it from the other side")


class StudyPage(Page):
    def __init__(self, study: AnyStudy) -> None:
        super().__init__()
        self.study = study
        self._screens = SCREENS[study.replay.config.game.name]
        self.game_replay = self._screens.replay(study)

    def name_of(self, seat: int, width: int) -> Span:
        side = self._screens.side_ink(seat, self.study.seat)
        return fit(self.study.name_of(seat), width), side

    def show_study(self) -> None:
        """Bring the widgets up to date with the side chosen and its review."""
        raise NotImplementedError

    @property
    def awaits_result(self) -> bool:
        """A match that begins while a review is being made was not asked for."""
        return False

    def action_change_sides(self) -> None:
        self.study.change_sides()
        self._follow_side()

    def action_help(self) -> None:
        open_help(self, self.study.replay.config.game.name)

    @on(events.ScreenResume)
    def _follow_side(self) -> None:
        job = self.study.start_review()
        if not job.done():
            self._show_when_made(job)
        self.sub_title = self.study.title
        self.show_study()

    @work(exclusive=True)
    async def _show_when_made(self, job: asyncio.Task[None]) -> None:
        await asyncio.shield(job)
        self.show_study()


async def load_study(session: Session, match_id: str, seat: int | None = None) -> AnyStudy:
    """Return the match from a seat's side, by default the player's own. Raises Refusal."""
    replay = await session.history.play_through(await session.history.replay(match_id))
    ids = [player.player_id for player in replay.players]
    own_seat = ids.index(session.player.id) if session.player.id in ids else None
    if seat is None:
        seat = own_seat or 0
    reviewer = partial(session.history.review, replay)
    return Study(replay, reviewer, seat, own_seat)


@work
async def open_study(
    page: SessionPage, screen: type[StudyPage], match_id: str, seat: int | None = None
) -> None:
    """Without a seat, from the player's own side. A refusal is shown on the page."""
    study = await load_study(page.session, match_id, seat)
    # A second press of the key finds the first one's screen on top.
    if page.client.screen is page:
        page.client.push_screen(screen(study))
