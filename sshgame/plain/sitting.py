"""The one match that a reader is at, and the one that they are replaying."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from sshgame.ai import Review
from sshgame.backend import (
    DRAFT_NOTE,
    MatchHandle,
    Refusal,
    RefusalCode,
    Replay,
    rules_errors_as_refusals,
)
from sshgame.games import Phase, Square, View
from sshgame.plain import narration
from sshgame.plain.descriptions import AnyDescription, describe


class Sitting:
    def __init__(self, handle: MatchHandle, random: Random, *, guided: bool) -> None:
        self.handle = handle
        self.guided = guided
        self.aim: list[Square] = []
        self._random = random
        self._tips_given = 0
        self._tipped_turn: int | None = None
        self._timers: list[asyncio.TimerHandle] = []

    @property
    def unfinished(self) -> bool:
        """The reader has a seat, and the match is not over."""
        return self.handle.seat is not None and not self.handle.view.game.outcome

    @property
    def keeps_someone_waiting(self) -> bool:
        view = self.handle.view
        alone = any(player.computer for player in view.players)
        return self.unfinished and not (alone or view.config.clock.slow)

    @property
    def setting_up(self) -> bool:
        game = self.handle.view.game
        return game.phase is Phase.SETUP and self.handle.seat in game.to_move

    @property
    def waits_for_computer(self) -> bool:
        view = self.handle.view
        return self.unfinished and all(view.players[seat].computer for seat in view.game.to_move)

    def description(self) -> AnyDescription:
        """While setting up, of the draft."""
        view = self.handle.view
        if not self.setting_up:
            return narration.description_of(view)
        if DRAFT_NOTE not in self.handle.notes:
            self.shuffle()
        return describe(self._try(self.handle.notes[DRAFT_NOTE]), view.players, self.handle.seat)

    def shuffle(self) -> None:
        config = self.handle.view.config
        self.draft(str(config.game.random_setup(config.options, self._placer(), self._random)))

    def rearrange(self, words: list[str]) -> list[str]:
        self._placer()
        setup, changes = self.description().rearranged(words, self._random)
        self.draft(setup)
        return changes

    def draft(self, setup: str) -> None:
        self._try(setup)
        self.handle.save_notes(draft=setup)

    def _placer(self) -> int:
        if self.handle.seat is None or not self.setting_up:
            raise Refusal(RefusalCode.ILLEGAL, "That is only for setting up your fleet.")
        return self.handle.seat

    def _try(self, setup: str) -> View:
        config, seat = self.handle.view.config, self._placer()
        with rules_errors_as_refusals():
            state = config.game.apply(
                config.game.start(config.options), seat, config.game.parse(setup)
            )
        view: View = config.game.view(state, seat)
        return view

    def tips(self) -> Iterator[str]:
        """The next step of the lesson, once for each of the reader's turns."""
        game = self.handle.view.game
        if (
            not self.guided
            or self.handle.seat not in game.to_move
            or game.turn == self._tipped_turn
        ):
            return
        told = narration.description_of(self.handle.view)
        tip = told.lesson[self._tips_given]
        self._tips_given, self._tipped_turn = self._tips_given + 1, game.turn
        yield f"Tip: {tip.format(example=told.example() if game.turn else '')}"
        if self._tips_given == len(told.lesson):
            self.guided = False
            yield "That is the whole lesson. Play on, or type resign."

    def remind(self, say: Callable[[str], None]) -> None:
        self._stop_timers()
        later = asyncio.get_running_loop().call_later
        self._timers = [later(wait, say, text) for wait, text in narration.reminders(self.handle)]

    def _stop_timers(self) -> None:
        for timer in self._timers:
            timer.cancel()
        self._timers = []

    def close(self) -> None:
        self._stop_timers()
        self.handle.listen(None)


@dataclass
class Replaying:
    replay: Replay
    you: int | None
    position: int = 0
    review: Review | None = None

    @cached_property
    def positions(self) -> list[View]:
        return self.replay.positions(self.you or 0)

    def description(self) -> AnyDescription:
        return describe(self.positions[self.position], self.replay.players, self.you)
