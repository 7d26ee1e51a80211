"""Playing any game's lesson by its real rules, so that a front end only has to show it."""

from dataclasses import dataclass, replace
from random import Random

from sshgame.games.base import Illegal, Phase, View
from sshgame.games.game import AnyGame
from sshgame.games.lesson import COACH, PUPIL


@dataclass(frozen=True, slots=True)
class LessonRun:
    """A lesson at one moment. Show `view` and `advice`, and pass the pupil's move to `play`.

    Whenever `coach_to_move`, call `coach_reply`, after a pause if the pupil should see it come.
    """

    game: AnyGame
    state: object
    moves: tuple[tuple[int, str], ...] = ()
    """Each seat and move so far, set-ups included."""
    steps_done: int = 0

    @classmethod
    def start(cls, game: AnyGame) -> "LessonRun":
        """Return the game's lesson, ready for the pupil's set-up or first step."""
        run = cls(game, game.start(game.fill_options({})))
        for seat, setup in game.lesson.setups.items():
            run = run._after(seat, setup)
        return run._after_opening() if PUPIL in game.lesson.setups else run

    @property
    def view(self) -> View:
        """What the pupil sees."""
        view: View = self.game.view(self.state, PUPIL)
        return view

    @property
    def finished(self) -> bool:
        return self.game.phase(self.state) is Phase.OVER

    @property
    def coach_to_move(self) -> bool:
        return self.game.to_move(self.state) == (COACH,)

    @property
    def advice(self) -> str:
        """What the coach says now."""
        lesson = self.game.lesson
        if self.finished:
            return lesson.conclusion
        if self.game.phase(self.state) is Phase.SETUP:
            return lesson.setup_advice
        step = self.steps_done - 1 if self.coach_to_move else self.steps_done
        return lesson.steps[step].advice

    def play(self, text: str) -> "LessonRun":
        """Return the lesson after the pupil's set-up or move.

        Raises Malformed, or Illegal for a move that the rules refuse or the step does not want.
        """
        game = self.game
        if game.phase(self.state) is Phase.SETUP:
            return self._after(PUPIL, text)._after_opening()
        game.check_turn(self.state, PUPIL, placing=False)
        wanted = game.lesson.steps[self.steps_done].move
        if not game.lesson.is_wanted(game.parse(text), game.parse(wanted)):
            raise Illegal(f"For this lesson: {wanted}.")
        return replace(self._after(PUPIL, text), steps_done=self.steps_done + 1)

    def coach_reply(self) -> "LessonRun":
        """Return the lesson after the coach's move. Raises Illegal unless `coach_to_move`."""
        if not self.coach_to_move:
            raise Illegal("The coach is waiting for you.")
        return self._after(COACH, self.game.lesson.coach_move(self.view, self.steps_done))

    def _after_opening(self) -> "LessonRun":
        run = self
        for move in self.game.lesson.opening:
            run = run._after(PUPIL, move).coach_reply()
        return run

    def _after(self, seat: int, text: str) -> "LessonRun":
        game = self.game
        # A fixed seed, because the rules have no random source of their own.
        move = game.resolve(game.fill_options({}), seat, game.parse(text), Random(0))
        state = game.apply(self.state, seat, move)
        return replace(self, state=state, moves=(*self.moves, (seat, game.format(move))))
