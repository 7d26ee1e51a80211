"""Trying one of a review's decisions again, on the real boards."""

from dataclasses import replace

from textual.binding import Binding

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.history.practice import Practice
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.tui.drawing import ACCENT, TEXT, Line, ink
from sshgame.tui.games.base.status_rows import Row
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.match.boards import BUTTON_BINDINGS, BoardsScreen
from sshgame.tui.screens.match.training.unstored import UnstoredMatch
from sshgame.tui.widgets import Item


class PracticeMatch(UnstoredMatch):
    """It takes one move."""

    def __init__(self, practice: Practice) -> None:
        replay = practice.replay
        players = tuple(replace(player, present=True) for player in replay.players)
        super().__init__(replace(replay.config, clock=TimeControl()), players, practice.view)
        self.practice = practice
        self.verdict = ""

    async def move(self, text: str, turn: int | None = None) -> None:
        if self.verdict:
            raise Refusal(RefusalCode.ILLEGAL, "Press r to try another move.")
        after, self.verdict = self.practice.attempt(text)
        self.show(after)


class PracticeScreen(BoardsScreen):
    """It lies over the review."""

    BINDINGS = [
        *BUTTON_BINDINGS,
        Binding("r", "again", "again", tooltip="Put the position back"),
        Binding("q", "close", show=False),
        HELP,
        Binding("escape", "close", "back", tooltip="Back to the review"),
    ]

    def __init__(self, practice: Practice) -> None:
        self._match = PracticeMatch(practice)
        super().__init__(self._match)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "again":
            return bool(self._match.verdict)
        return super().check_action(action, parameters)

    def action_help(self) -> None:
        open_help(self, self.view.game.game)

    def action_again(self) -> None:
        app, practice = self.session_app, self._match.practice
        self.close()
        app.open_practice(practice)

    def rows_below_events(self) -> list[Row]:
        words = self._match.verdict or self._match.practice.task
        return [Row([(f"▸ {words}", ink("dark"))], "chosen")]

    def instruction(self) -> Line:
        if self._match.verdict:
            return [
                ("r", ACCENT),
                (" to try again, ", TEXT),
                ("Esc", ACCENT),
                (" to go back.", TEXT),
            ]
        return super().instruction()

    def end_buttons(self) -> list[Item]:
        return [Item("Again", self.action_again, "r"), Item("Review", self.close, "q")]

    def close(self) -> None:
        """Only this screen: `BoardsScreen` would return to the lobby."""
        SessionPage.close(self)
