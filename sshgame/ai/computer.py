"""What each game's computer player must do. It runs in a worker process, and may use numpy."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Generic, TypeVar

from sshgame.ai.review import Analysis
from sshgame.games import Game, Options, View

ViewT = TypeVar("ViewT", bound=View)


class Computer(ABC, Generic[ViewT]):
    fewest_graded_moves = 3
    """A player who made fewer moves than this gets a review with no `skill`."""

    def __init__(self, game: Game[Any, Any, ViewT]) -> None:
        self.game = game
        self.earlier_setups: Sequence[str] = ()
        """The opponent's, from finished matches, the oldest first. See `remembers_setups`."""

    @abstractmethod
    def choose(self, view: ViewT, level: str, random: Random, effort: float) -> object:
        """Return a legal move or set-up, of the game's own type, for one of the LEVELS.

        `effort`, up to 1, scales counts of work and not a clock, so one seed gives one move.
        """

    @abstractmethod
    def review(self, match: ViewT, views: Iterable[ViewT], seat: int) -> Analysis:
        """Make a seat's review, yielding every few milliseconds.

        `match` is the end, with nothing hidden. `views` are the seat's own: one after set-up, and
        one after each move.
        """

    def analyse(self, options: Options, moves: Sequence[tuple[int, str]], seat: int) -> Analysis:
        """Play a match's (seat, notation) moves through, and review it. Raises RulesError."""
        game = self.game
        end = game.start(options)
        for state in self._states(options, moves):
            end = state
            yield
        # Played again as they are needed, since each state holds all the events before it.
        views = (game.view(each, seat) for each in self._states(options, moves) if game.turn(each))
        match = game.view(end, seat, reveal=True)
        review = yield from self.review(match, views, seat)
        made = sum(event.seat == seat for event in match.events)
        if review.skill is not None and made < self.fewest_graded_moves:
            return replace(review, skill=None, too_short=True)
        return review

    def _states(self, options: Options, moves: Sequence[tuple[int, str]]) -> Iterator[object]:
        state = self.game.start(options)
        for mover, text in moves:
            state = self.game.apply(state, mover, self.game.parse(text))
            yield state
