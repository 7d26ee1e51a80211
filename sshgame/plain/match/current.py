"""The one match that a client has open, with its draft set-up, tips and reminders."""

import asyncio
from collections.abc import Callable, Iterator
from random import Random

from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.model.view import MatchView
from sshgame.backend.match.notes import DRAFT_NOTE
from sshgame.games import Phase, Square, View
from sshgame.plain.games.description import AnyDescription
from sshgame.plain.games.registry import describe
from sshgame.plain.match import narration


class CurrentMatch:
    def __init__(self, handle: MatchHandle, random: Random, *, guided: bool) -> None:
        self.handle = handle
        self.guided = guided
        self.aim: list[Square] = []
        """Squares typed towards a move that takes several."""
        self._earlier: tuple[int, View] | None = None
        """The match's `seq` when the player stepped back, and the position stepped to."""
        self._random = random
        self._tips_given = 0
        self._tipped_turn: int | None = None
        self._timers: list[asyncio.TimerHandle] = []

    @property
    def view(self) -> MatchView:
        return self.handle.view

    @property
    def setting_up(self) -> bool:
        game = self.handle.view.game
        return game.phase is Phase.SETUP and self.handle.seat in game.to_move

    def description(self) -> AnyDescription:
        """Return the position in words: while setting up, the draft."""
        view = self.handle.view
        if not self.setting_up:
            return narration.description_of(view)
        if DRAFT_NOTE not in self.handle.notes:
            self.shuffle()
        return describe(
            self._view_after_setup(self.handle.notes[DRAFT_NOTE]), view.players, self.handle.seat
        )

    @property
    def earlier(self) -> View | None:
        """The position that the player has stepped back to, until the match moves on."""
        return self._earlier[1] if self._earlier and self._earlier[0] == self.view.seq else None

    @property
    def turns_shown(self) -> int:
        return (self.earlier or self.view.game).turn - 1

    def step_to(self, turns: int) -> list[str]:
        """Go to the position after that many turns, and return what to say. Raises Illegal."""
        view = self.view
        earlier = view.config.game.earlier_view(view.game, max(turns, 0))
        if earlier.turn >= view.game.turn:
            return self.step_to_present()
        self._earlier = view.seq, earlier
        last_move = self.shown().events_from(len(earlier.events) - 1)
        place = f"Turn {earlier.turn - 1}." if last_move else "The start, after setting up."
        return [place, *last_move, "Enter returns to the present."]

    def step_to_present(self) -> list[str]:
        self._earlier = None
        return ["The present position.", *narration.situation(self.handle)]

    def shown(self) -> AnyDescription:
        """Return the position that questions are about, which may be an earlier one."""
        if earlier := self.earlier:
            return describe(earlier, self.view.players, self.handle.seat)
        return self.description()

    def shuffle(self) -> None:
        config = self.handle.view.config
        self.draft(str(config.game.deal_setup(config.options, self.setup_seat(), self._random)))

    def rearrange(self, words: list[str]) -> list[str]:
        """Change the draft as `put` asks, and return what changed. Raises Refusal or RulesError."""
        self.setup_seat()
        setup, changes = self.description().rearranged(words, self._random)
        self.draft(setup)
        return changes

    def draft(self, setup: str) -> None:
        self._view_after_setup(setup)
        self.handle.save_notes(draft=setup)

    def setup_seat(self) -> int:
        """Return the seat, or raise Refusal unless the player is setting up."""
        if self.handle.seat is None or not self.setting_up:
            raise Refusal(RefusalCode.ILLEGAL, "That is only for setting up your fleet.")
        return self.handle.seat

    def _view_after_setup(self, setup: str) -> View:
        config, seat = self.handle.view.config, self.setup_seat()
        with rules_errors_as_refusals():
            state = config.game.apply(
                config.game.start(config.options), seat, config.game.parse(setup)
            )
        view: View = config.game.view(state, seat)
        return view

    def tips(self) -> Iterator[str]:
        """Yield the next tip of a guided match, once for each of the player's turns."""
        game = self.handle.view.game
        if (
            not self.guided
            or self.handle.seat not in game.to_move
            or game.turn == self._tipped_turn
        ):
            return
        description = narration.description_of(self.handle.view)
        tip = description.tips[self._tips_given]
        self._tips_given, self._tipped_turn = self._tips_given + 1, game.turn
        yield f"Tip: {tip.format(example=description.example() if game.turn else '')}"
        if self._tips_given == len(description.tips):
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
