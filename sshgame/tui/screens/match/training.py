"""Matches on the real boards that are never stored: lessons, and decisions tried again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import msgspec
from textual.binding import Binding

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.history.practice import Practice
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.time_control import TimeControl
from sshgame.backend.match.model.view import MatchView
from sshgame.games import GAMES, LessonRun, View
from sshgame.tui.drawing import ACCENT, TEXT, Line, ink
from sshgame.tui.games.base.panel import Row
from sshgame.tui.screens.base import SessionApp, SessionPage
from sshgame.tui.screens.help import HELP
from sshgame.tui.screens.match.boards import BoardsScreen
from sshgame.tui.screens.play import play_the_easiest
from sshgame.tui.widgets import Item

REPLY_SECONDS = 0.8


def _prompt_row(words: str) -> Row:
    return Row([(f"▸ {words}", ink("dark"))], "chosen")


class UnstoredMatch:
    """A `MatchSource` but for `move`, which a subclass adds. It has no clock and no chat."""

    def __init__(self, config: MatchConfig, players: tuple[PlayerSummary, ...], game: View) -> None:
        self.notes: Mapping[str, str] = {}
        self._listener: Callable[[], None] | None = None
        self.view = MatchView(
            id="unstored",
            config=config,
            game=game,
            seq=0,
            players=players,
            rated=False,
            private=True,
            running=(),
            can_abort=False,
            draw_offer=None,
            wants_rematch=(False, False),
            rematch_id=None,
            chat=(),
            muted=False,
        )

    def show(self, game: View) -> None:
        """Make this the next position, and tell the listener."""
        self.view = replace(self.view, game=game, seq=self.view.seq + 1)
        if self._listener:
            self._listener()

    def listen(self, listener: Callable[[], None] | None) -> None:
        self._listener = listener

    def leave(self) -> None:
        self._listener = None

    def save_notes(self, **notes: str) -> None:
        """It is not resumed."""

    def time_left(self) -> None:
        return None

    def opening_left(self) -> None:
        return None

    def grace_left(self, seat: int) -> None:
        return None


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
        self._first_instruction: Line = ""

    def followed(self, old: MatchView) -> None:
        self._first_instruction = self.panel.instruction()
        if self._lesson.run.coach_to_move:
            self.timers.set("coach", REPLY_SECONDS, self._lesson.reply)

    def match_ended(self) -> None:
        super().match_ended()
        preferences = self.session.player.preferences
        learnt = tuple(sorted({*preferences.learnt, self.view.game.game}))
        changed = msgspec.structs.replace(preferences, learnt=learnt)
        self.run_worker(self.session.account.set_preferences(changed))

    def rows_below_events(self) -> list[Row]:
        """The coach says how to begin a move, so the usual instruction waits until it is news."""
        if self.view.game.outcome:
            return [self.instruction_row()]
        return [] if self.instruction() == self._first_instruction else [super().instruction_row()]

    def instruction_row(self) -> Row:
        advice = self._lesson.run.advice
        return _prompt_row(advice) if advice else Row(self._first_instruction)

    def end_buttons(self) -> list[Item]:
        play_on = partial(play_the_easiest, self, self.view.config)
        return [Item("Play", play_on, "p"), Item("Lobby", self.leave, "q")]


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

    def action_again(self) -> None:
        app, practice = self.session_app, self._match.practice
        self.close()
        app.open_practice(practice)

    def rows_below_events(self) -> list[Row]:
        return [_prompt_row(self._match.verdict or self._match.practice.task)]

    def instruction(self) -> Line:
        if self._match.verdict:
            return [("r", ACCENT), (" to try again, Esc to go back.", TEXT)]
        return super().instruction()

    def end_buttons(self) -> list[Item]:
        return [Item("Again", self.action_again, "r"), Item("Review", self.close, "q")]

    def close(self) -> None:
        """Only this screen: `BoardsScreen` would return to the lobby."""
        SessionPage.close(self)
