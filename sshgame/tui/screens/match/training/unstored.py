"""A match on the real boards that the backend knows nothing of."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.view import MatchView
from sshgame.games import View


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

    def allowed_actions(self) -> Mapping[SeatAction, str | None]:
        return {SeatAction.LEAVE: None}

    async def perform(self, action: SeatAction) -> None:
        raise Refusal(RefusalCode.ILLEGAL, "This is only a lesson.")

    async def say(self, typed: str) -> None:
        await self.perform(SeatAction.CHAT)

    def save_notes(self, **notes: str) -> None:
        """It is not resumed."""

    def time_left(self) -> None:
        return None

    def opening_left(self) -> None:
        return None

    def grace_left(self, seat: int) -> None:
        return None
