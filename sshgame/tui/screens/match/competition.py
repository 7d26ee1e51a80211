"""What a match screen adds for a competition with a live clock."""

import time

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.following import Seen
from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.competition.view import Competition, CompetitionSummary, EntrantStatus
from sshgame.backend.match.model.view import MatchView
from sshgame.tui.drawing import DIM, TEXT, Line, fit
from sshgame.tui.screens.match.boards import END_PAUSE_SECONDS, BoardsScreen
from sshgame.tui.screens.match.watchers import Overheard
from sshgame.tui.widgets import Item

RESULT_SHOWN_SECONDS = 5
"""The standings then come back, unless the player has pressed a key."""


def in_live_competition(view: MatchView) -> bool:
    return view.in_competition and not view.config.clock.slow


class CompetitionMatch:
    """Names the competition during the match, and leads back to its page afterwards."""

    def __init__(self, screen: BoardsScreen, overheard: Overheard) -> None:
        self._screen, self._overheard = screen, overheard
        self.is_entrant = screen.view.seat is not None
        self._paused = False
        self._summary: CompetitionSummary | None = None
        self._followed: Seen[Competition] | None = None
        self._last_input_at = self._ended_at = 0.0

    async def look_up(self) -> None:
        screen = self._screen
        if competition := await screen.session.use(Competitions).of_match(screen.view.id):
            self._summary = competition.summary
            own = competition.standing_of(screen.session.player.id)
            self.is_entrant = own is not None
            self._paused = own is not None and own.status is EntrantStatus.PAUSED
            if self.is_entrant:
                screen.session_app.return_to_competition(competition.summary.code)
            if screen.view.seat is None:
                self._overheard.listen_to(screen.session.use(Competitions).talk(competition))
            self._followed = screen.session.use(Competitions).follow(competition, self._changed)
            screen.show_status()

    def stop(self) -> None:
        if self._followed:
            self._followed.unlisten(self._changed)

    def _changed(self) -> None:
        """Its organiser may add time, or finish it."""
        screen = self._screen
        assert self._followed
        summary = self._followed.value.summary
        if summary != self._summary and screen in screen.client.screen_stack:
            self._summary = summary
            screen.client.call(screen.show_status)
            if summary.ended_at is not None and screen.view.seat is None:
                self.match_ended()

    def status_row(self) -> Line:
        if (summary := self._summary) is None:
            return ""
        if (left := summary.seconds_left()) == 0 or summary.ended_at is not None:
            return [("This no longer counts for points.", DIM)]
        ends = f" {summary.when()}" if left else ""
        if self._paused and self._screen.view.seat is None:
            return [("You are paused. ", TEXT), ("Esc, Enter: play.", DIM)]
        if self.is_entrant and self._screen.view.seat is None:
            return [
                ("You sit out. ", TEXT),
                (f"{summary.format.capitalize()}{ends or ' is on'}.", DIM),
            ]
        beside = self._screen.panel.status_columns()
        width = len(beside) - 1 if beside else self._screen.client.size.width - 2
        return [(fit(summary.name, width - len(ends)) + ends, DIM)]

    def end_buttons(self) -> list[Item]:
        buttons = [Item("Standings", self._screen.leave, "q")]
        playing = self._screen.view.seat is not None
        if playing and self._summary and self._summary.format is CompetitionFormat.ARENA:
            # The next match may be seconds away, so this cannot wait for the standings.
            buttons.append(Item("Pause", lambda: self._screen.run_worker(self._pause()), "p"))
        return buttons if self.is_entrant else [Item("Leave", self._screen.leave, "q")]

    async def _pause(self) -> None:
        assert self._summary
        await self._screen.session.use(Competitions).withdraw(self._summary.code)
        self._screen.leave()

    def note_input(self) -> None:
        self._last_input_at = time.monotonic()

    def match_ended(self) -> None:
        self._ended_at = time.monotonic()
        self._screen.timers.set("standings", RESULT_SHOWN_SECONDS, self._back_to_standings)

    def _back_to_standings(self) -> None:
        screen = self._screen
        # A key just after the end was meant for the match.
        reading = self._last_input_at > self._ended_at + END_PAUSE_SECONDS
        if not self.is_entrant or (screen.view.seat is not None and self._overheard.lines):
            return
        if screen.client.screen is screen and screen.focused is screen.panel and not reading:
            screen.client.guard_input()
            screen.leave()
