"""The match screen for a competition with a live clock."""

import time

from textual import work

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.following import Seen
from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.competition.view import Competition, CompetitionSummary, EntrantStatus
from sshgame.backend.match.handle import MatchHandle
from sshgame.tui.drawing import DIM, TEXT, Line, fit
from sshgame.tui.screens.match.boards import END_PAUSE_SECONDS
from sshgame.tui.screens.match.screen import MatchScreen
from sshgame.tui.widgets import Item

RESULT_SHOWN_SECONDS = 5
"""The standings then come back, unless the player has pressed a key."""


def match_screen(handle: MatchHandle, chat_draft: str | None = None) -> MatchScreen:
    live = handle.view.in_competition and not handle.view.config.clock.slow
    return (CompetitionMatchScreen if live else MatchScreen)(handle, chat_draft)


class CompetitionMatchScreen(MatchScreen):
    """Names the competition during the match, and leads back to its page afterwards."""

    _summary: CompetitionSummary | None = None
    _followed: Seen[Competition] | None = None
    _is_entrant = _paused = False
    _last_input_at = _ended_at = 0.0

    def on_mount(self) -> None:
        self._is_entrant = self.view.seat is not None
        self._look_up()

    @work
    async def _look_up(self) -> None:
        competitions = self.session.use(Competitions)
        if competition := await competitions.of_match(self.view.id):
            self._summary = competition.summary
            own = competition.standing_of(self.session.player.id)
            self._is_entrant = own is not None
            self._paused = own is not None and own.status is EntrantStatus.PAUSED
            if self._is_entrant:
                self.session_app.return_to_competition(competition.summary.code)
            if self.view.seat is None:
                self.overhear(competitions.talk(competition))
            elif competition.summary.ended_at is None:
                self.session.notices.mark_start_seen(competition.summary.code)
            self._followed = competitions.follow(competition, self._changed)
            self.show_status()

    def on_unmount(self) -> None:
        if self._followed:
            self._followed.unlisten(self._changed)

    def _changed(self) -> None:
        """Its organiser may add time, or finish it."""
        assert self._followed
        summary = self._followed.value.summary
        if summary != self._summary and self in self.client.screen_stack:
            self._summary = summary
            self.client.call(self.show_status)
            if summary.ended_at is not None and self.view.seat is None:
                self._return_soon()

    def spare_row(self) -> Line:
        if (summary := self._summary) is None or self.view.game.outcome:
            return ""
        if (left := summary.seconds_left()) == 0 or summary.ended_at is not None:
            return [("This no longer counts for points.", DIM)]
        ends = f" {summary.when()}" if left else ""
        if self._paused and self.view.seat is None:
            return [("You are paused. ", TEXT), ("Esc, Enter: play.", DIM)]
        if self._is_entrant and self.view.seat is None:
            state = f"{summary.format.capitalize()}{ends or ' is on'}."
            return [("You sit out. ", TEXT), (state, DIM)]
        return [(fit(summary.name, self.panel.status_width - len(ends)) + ends, DIM)]

    def end_buttons(self) -> list[Item]:
        leave, *others = super().end_buttons()
        arena = self._summary and self._summary.format is CompetitionFormat.ARENA
        if arena and self.view.seat is not None:
            # The next match may be seconds away, so this cannot wait for the standings.
            others.insert(0, Item("Pause", self._pause, "p"))
        return [leave._replace(label="Standings") if self._is_entrant else leave, *others]

    @work
    async def _pause(self) -> None:
        assert self._summary
        await self.session.use(Competitions).withdraw(self._summary.code)
        self.leave()

    def before_input(self) -> None:
        super().before_input()
        self._last_input_at = time.monotonic()

    def match_ended(self) -> None:
        super().match_ended()
        self._return_soon()

    def _return_soon(self) -> None:
        self._ended_at = time.monotonic()
        self.timers.set("standings", RESULT_SHOWN_SECONDS, self._back_to_standings)

    def _back_to_standings(self) -> None:
        # A key just after the end was meant for the match.
        reading = self._last_input_at > self._ended_at + END_PAUSE_SECONDS
        if not self._is_entrant or (self.view.seat is not None and self.overheard):
            return
        if self.client.screen is self and self.focused is self.panel and not reading:
            self.client.guard_input()
            self.leave()
