"""A guided first match: a game's script, played by the real rules on the real boards."""

from functools import partial

import msgspec
from textual.binding import Binding

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.errors import rules_errors_as_refusals
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.match.model.view import MatchView
from sshgame.games import GAMES, LessonRun
from sshgame.tui.drawing import ink
from sshgame.tui.games.base.status_rows import Row
from sshgame.tui.screens.base import SessionApp
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.match.boards import BUTTON_BINDINGS, BoardsScreen
from sshgame.tui.screens.match.training.unstored import UnstoredMatch
from sshgame.tui.screens.play import play_the_easiest
from sshgame.tui.widgets import Item

REPLY_SECONDS = 0.8


class LessonMatch(UnstoredMatch):
    """The coach plays from the script."""

    def __init__(self, game_name: str, pupil: str) -> None:
        game = GAMES[game_name]
        self.run = LessonRun.start(game)
        config = MatchConfig(game, game.fill_options({}), TimeControl())
        players = (PlayerSummary(pupil), PlayerSummary("Coach", computer="cadet"))
        super().__init__(config, players, self.run.view)

    async def move(self, text: str, turn: int | None = None) -> None:
        with rules_errors_as_refusals():
            self.run = self.run.play(text)
        self.show(self.run.view)

    def reply(self) -> None:
        self.run = self.run.coach_reply()
        self.show(self.run.view)


class LessonScreen(BoardsScreen):
    BINDINGS = [
        *BUTTON_BINDINGS,
        Binding("p", "press_button('p')", show=False, tooltip="Play the computer"),
        Binding("q", "press_button('q')", show=False),
        HELP,
        Binding("escape", "close", "leave", tooltip="Back to the lobby"),
    ]

    def __init__(self, game_name: str) -> None:
        app = self.app
        assert isinstance(app, SessionApp)
        self._lesson = LessonMatch(game_name, app.session.player.name)
        super().__init__(self._lesson)

    def action_help(self) -> None:
        open_help(self, self.view.game.game)

    def followed(self, old: MatchView) -> None:
        if self._lesson.run.coach_to_move:
            self.timers.set("coach", REPLY_SECONDS, self._lesson.reply)

    def match_ended(self) -> None:
        super().match_ended()
        preferences = self.session.player.preferences
        learnt = tuple(sorted({*preferences.learnt, self.view.game.game}))
        changed = msgspec.structs.replace(preferences, learnt=learnt)
        self.run_worker(self.session.account.set_preferences(changed))

    def rows_below_events(self) -> list[Row]:
        advice = self._lesson.run.advice
        return [Row([(f"▸ {advice}", ink("dark"))], "chosen")] if advice else []

    def end_buttons(self) -> list[Item]:
        play_on = partial(play_the_easiest, self, self.view.config)
        return [Item("Play", play_on, "p"), Item("Lobby", self.leave, "q")]
