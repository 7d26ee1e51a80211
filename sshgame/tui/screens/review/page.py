"""What the review and the replay have in common. They need no session, so they also show files."""

import asyncio
from typing import Any

from textual import work
from textual.binding import Binding

from sshgame.tui.games.base import Study
from sshgame.tui.games.registry import SCREENS
from sshgame.tui.screens.base import Page
from sshgame.tui.screens.help import open_help

AnyStudy = Study[Any, Any]

OTHER_SIDE = Binding("s", "change_sides", "other side", tooltip="See it from the other side")


class StudyPage(Page):
    def __init__(self, study: AnyStudy) -> None:
        super().__init__()
        self.study = study
        self.game_replay = SCREENS[study.replay.config.game.name].replay(study)

    def show_study(self) -> None:
        """Bring the widgets up to date with the side chosen and its review."""
        raise NotImplementedError

    @property
    def awaits_result(self) -> bool:
        """A match that begins while a review is being made was not asked for."""
        return False

    def on_screen_resume(self) -> None:
        self._follow_side()

    def action_change_sides(self) -> None:
        self.study.change_sides()
        self._follow_side()

    def action_help(self) -> None:
        open_help(self, self.study.replay.config.game.name)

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
