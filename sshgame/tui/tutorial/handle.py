"""A table at which the coach plays from a script. Nothing at it is stored."""

from collections.abc import Mapping
from random import Random

from sshgame.backend import (
    MatchConfig,
    MatchHandle,
    MatchView,
    PlayerSummary,
    Refusal,
    RefusalCode,
    TimeControl,
    rules_errors_as_refusals,
)
from sshgame.games import GAMES, Phase
from sshgame.games.shooting.fleets import SIZE
from sshgame.games.shooting.rules import Fire, ShootingView
from sshgame.games.squares import all_squares
from sshgame.tui.tutorial.lessons import LESSONS, SETTING_UP

PUPIL, COACH = 0, 1


class LessonTable(MatchHandle):
    def __init__(self, game_name: str, pupil: str) -> None:
        self.id, self.seat, self.closed = "lesson", PUPIL, False
        self._listener = None
        self._game, self._lesson = GAMES[game_name], LESSONS[game_name]
        self._config = MatchConfig(self._game, self._game.fill_options({}), TimeControl())
        self._players = (PlayerSummary(pupil), PlayerSummary("Coach", computer="cadet"))
        self._state = self._game.start(self._config.options)
        self._seq = self._steps_done = 0
        for seat, setup in self._lesson.setups.items():
            self._apply(seat, setup)

    @property
    def view(self) -> MatchView:
        return self._view

    @property
    def advice(self) -> str:
        game = self._view.game
        if game.phase is Phase.SETUP:
            return SETTING_UP
        if game.outcome:
            return self._lesson.moral
        return self._lesson.steps[self._steps_done - self.coach_to_move].advice

    @property
    def coach_to_move(self) -> bool:
        return self._view.game.to_move == (COACH,)

    async def move(self, text: str, turn: int | None = None) -> None:
        if self._view.game.phase is Phase.SETUP:
            self._apply(PUPIL, text)
            for move in self._lesson.opening:
                self._apply(PUPIL, move)
                self._apply(COACH, self._coach_move())
        else:
            wanted = self._lesson.steps[self._steps_done].move
            in_any_order = sorted if wanted.startswith("fire") else list
            if in_any_order(text.split()) != in_any_order(wanted.split()):
                raise Refusal(RefusalCode.ILLEGAL, f"For this lesson: {wanted}.")
            self._apply(PUPIL, text)
            self._steps_done += 1
        self._changed()

    def answer(self) -> None:
        self._apply(COACH, self._coach_move())
        self._changed()

    def _coach_move(self) -> str:
        view = self._view.game
        if not isinstance(view, ShootingView):
            return self._lesson.steps[self._steps_done - 1].answer
        layout, tried = view.layouts[PUPIL] or (), view.tried_by(COACH)
        water = [at for at in all_squares(SIZE) if not any(at in placement for placement in layout)]
        Random(0).shuffle(water)
        # Misses come first, so that the pupil keeps every gun through the opening.
        plan = [*water[:7], *layout[0][: self._lesson.losses], *water[7:]]
        return str(Fire(tuple([at for at in plan if at not in tried][: view.allowance[COACH]])))

    def _apply(self, seat: int, text: str) -> None:
        with rules_errors_as_refusals():
            self._state = self._game.apply(self._state, seat, self._game.parse(text))
        self._seq += 1
        self._view = MatchView(
            *(self.id, self._config, self._game.view(self._state, PUPIL), self._seq, self._players),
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
