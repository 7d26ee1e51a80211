"""A table at which the coach plays from a script. Nothing at it is stored."""

from collections.abc import Mapping

from sshgame.backend import (
    MatchConfig,
    MatchHandle,
    MatchView,
    PlayerSummary,
    TimeControl,
    rules_errors_as_refusals,
)
from sshgame.games import GAMES, PUPIL, LessonRun


class LessonTable(MatchHandle):
    def __init__(self, game_name: str, pupil: str) -> None:
        self.id, self.seat, self.closed = "lesson", PUPIL, False
        self._listener = None
        self._game = GAMES[game_name]
        self._config = MatchConfig(self._game, self._game.fill_options({}), TimeControl())
        self._players = (PlayerSummary(pupil), PlayerSummary("Coach", computer="cadet"))
        self._show(LessonRun.start(self._game))

    @property
    def view(self) -> MatchView:
        return self._view

    @property
    def advice(self) -> str:
        return self._run.advice

    @property
    def coach_to_move(self) -> bool:
        return self._run.coach_to_move

    async def move(self, text: str, turn: int | None = None) -> None:
        with rules_errors_as_refusals():
            self._show(self._run.play(text))
        self._changed()

    def answer(self) -> None:
        self._show(self._run.coach_reply())
        self._changed()

    def _show(self, run: LessonRun) -> None:
        self._run = run
        self._view = MatchView(
            *(self.id, self._config, run.view, len(run.moves), self._players),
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

    def _changed(self) -> None:
        if self._listener:
            self._listener()

    def time_left(self) -> None:
        return None

    def opening_left(self) -> None:
        return None

    def grace_left(self, seat: int) -> None:
        return None

    @property
    def notes(self) -> Mapping[str, str]:
        return {}

    def save_notes(self, **notes: str) -> None:
        """A lesson is not resumed."""

    def leave(self) -> None:
        self.closed, self._listener = True, None
