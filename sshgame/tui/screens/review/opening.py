"""Reading a finished match from the backend, and opening a screen on it."""

from functools import partial

from sshgame.backend.session.session import Session
from sshgame.tui.games.base import Study
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.review.page import AnyStudy, StudyPage
from sshgame.tui.screens.review.replay import ReplayScreen
from sshgame.tui.screens.review.review import ReviewScreen


async def load_study(session: Session, match_id: str, seat: int | None = None) -> AnyStudy:
    """Return the match from a seat's side, by default the player's own. Raises Refusal."""
    replay = await session.history.play_through(await session.history.replay(match_id))
    ids = [player.player_id for player in replay.players]
    own_seat = ids.index(session.player.id) if session.player.id in ids else None
    if seat is None:
        seat = own_seat or 0
    reviewer = partial(session.history.review, replay)
    return Study(replay, reviewer, seat, own_seat)


def _open(screen: type[StudyPage], page: SessionPage, match_id: str, seat: int | None) -> None:
    async def show() -> None:
        study = await load_study(page.session, match_id, seat)
        # A second press of the key finds the first one's screen on top.
        if page.client.screen is page:
            page.client.push_screen(screen(study))

    page.run_worker(show())


def open_review(page: SessionPage, match_id: str, seat: int | None = None) -> None:
    """Without a seat, from the player's own side. A refusal is shown on the page."""
    _open(ReviewScreen, page, match_id, seat)


def open_replay(page: SessionPage, match_id: str, seat: int | None = None) -> None:
    """Without a seat, from the player's own side. A refusal is shown on the page."""
    _open(ReplayScreen, page, match_id, seat)
