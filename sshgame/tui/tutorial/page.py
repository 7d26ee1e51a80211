"""The match screen, with the coach's advice on it."""

from functools import partial

import msgspec

from sshgame.tui.kit import Hints, Item
from sshgame.tui.match.ending import Ending
from sshgame.tui.match.page import MatchPage
from sshgame.tui.pages.forms import play_the_easiest
from sshgame.tui.tutorial.handle import LessonTable

ANSWER_SECONDS = 0.8


class _LessonEnding(Ending):
    def _buttons(self) -> list[Item]:
        page = self._page
        play_on = partial(play_the_easiest, page, page.handle.view.config)
        return [Item("Play", play_on, "p"), Item("Lobby", page.close, "q")]


class LessonPage(MatchPage):
    def __init__(self, game_name: str, pupil: str) -> None:
        self._lesson = LessonTable(game_name, pupil)
        super().__init__(self._lesson)
        self.coach = lambda _: self._lesson.advice

    def _follow_result(self) -> None:
        if self._lesson.coach_to_move:
            self.after(ANSWER_SECONDS, self._lesson.answer)
        if self.game_view.outcome and not self.ending:
            self.ending = _LessonEnding(self)
            preferences = self.session.player.preferences
            learnt = tuple(sorted({*preferences.learnt, self.game_view.game}))
            changed = msgspec.structs.replace(preferences, learnt=learnt)
            self.act(self.session.account.set_preferences(changed))

    def press(self, key: str) -> None:
        if key not in ("escape", "m", "M"):
            super().press(key)
        elif key == "escape" and not self.station.press(key):
            self.close()

    def hints(self) -> Hints:
        return [*self.station.hints(), ("?", "rules"), ("esc", "leave")]
