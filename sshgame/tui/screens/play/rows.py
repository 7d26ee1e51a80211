"""Seeks, challenges and matches as rows of a list, each doing what its reader would want."""

import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from textual import work
from textual.binding import Binding

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.tui.drawing import ACCENT, DIM, GOOD, Ink, Span, line_width
from sshgame.tui.screens.base import Menu, SessionPage
from sshgame.tui.widgets import ActionList, Item
from sshgame.tui.widgets.players import versus, who

REACTION_SECONDS = 1.0
"""A key that comes this soon after a change was meant for what was there before."""
JUST_CHANGED = "That has just changed. Look, and try again."
_KEY_COLUMN = 3

Rows = dict[Hashable, Item]
"""Each row, under what it stands for."""


class LiveList(ActionList):
    """Rows that other players change. Choosing one does what was seen there, or nothing."""

    BINDINGS = [Binding("enter", "select", "play", tooltip="Do what is marked")]

    def __init__(
        self, rows_for: Callable[[int], Rows], empty: str = "", *, id: str | None = None
    ) -> None:
        """`rows_for` gets the width that a label and its detail share."""
        super().__init__(empty=empty, id=id, classes="panel")
        self._rows_for = rows_for
        self._subjects: list[Hashable] = []
        self._doubtful_until: dict[int, float] = {}

    def on_resize(self) -> None:
        self.refill()

    def refill(self) -> None:
        if not self.size.width:
            return
        rows = self._rows_for(self.room - _KEY_COLUMN)
        earlier, self._subjects = self._subjects, list(rows)
        marked = earlier[self.highlighted or 0] if earlier else None
        self.set_items([self._guarded(place, item) for place, item in enumerate(rows.values())])
        changed = [at for at, each in enumerate(earlier) if self._subjects[at : at + 1] != [each]]
        if marked is not None and marked not in rows and self.highlighted is not None:
            # The cursor has slid onto another row.
            changed.append(self.highlighted)
        self._doubtful_until |= dict.fromkeys(changed, time.monotonic() + REACTION_SECONDS)

    def _guarded(self, place: int, item: Item) -> Item:
        def choose() -> None:
            if time.monotonic() < self._doubtful_until.get(place, 0):
                self.notify(JUST_CHANGED, severity="warning")
            elif item.action:
                item.action()

        return item._replace(action=choose)


def numbered(rows: Rows) -> Rows:
    """Return the rows, the first nine that can be chosen with digits for keys."""
    digits = iter("123456789")
    return {
        subject: item._replace(key=next(digits, "")) if item.action else item
        for subject, item in rows.items()
    }


def short_terms(config: MatchConfig, width: int) -> str:
    """The fullest wording that fits, and never part of a word. A star stands for options."""
    title = config.game.title if config.variant == config.game.title else f"{config.game.title}*"
    clock = str(config.clock) if config.clock.timed else ""
    wordings = (str(config), f"{title} {clock}".strip(), title, clock)
    return next((words for words in wordings if len(words) <= width), "")


def _row(
    wordings: Sequence[tuple[str, str]],
    ink: Ink,
    player: PlayerSummary,
    config: MatchConfig,
    width: int,
) -> tuple[list[Span], str]:
    """Each wording is what goes before and after the name. The name is shortened last."""
    needed = line_width(player.label) + len(config.game.title) + 2
    fitting = (pair for pair in wordings if len("".join(pair)) + needed <= width)
    before, after = next(fitting, wordings[-1])
    room = width - len(before + after)
    detail = short_terms(config, room - line_width(player.label) - 2)
    name = who(player, room - (len(detail) + 2 if detail else 0))
    return [(before, ink), *name, (after, ink)], detail


def _answer(page: SessionPage, challenge: Seek) -> None:
    lobby = page.session.lobby
    answers = [
        Item("Accept", lambda: page.run_worker(lobby.accept(challenge.id)), "y"),
        Item("Decline", lambda: page.run_worker(lobby.cancel(challenge.id)), "n"),
    ]
    text = f"{challenge.seeker.label} challenges you to {challenge.terms}."
    page.app.push_screen(Menu("Challenge", answers, text))


def challenge_item(page: SessionPage, challenge: Seek, width: int) -> Item:
    wordings = [("", " wants a rematch" if challenge.rematch_of else " challenges you")]
    label, detail = _row(wordings, ACCENT, challenge.seeker, challenge.config, width)
    return Item(label, partial(_answer, page, challenge), detail=detail)


def seek_item(page: SessionPage, seek: Seek, width: int) -> Item:
    label, detail = _row([("Play ", "")], GOOD, seek.seeker, seek.config, width)
    return Item(label, lambda: page.run_worker(page.session.lobby.accept(seek.id)), detail=detail)


def own_match_item(page: SessionPage, match: MatchSummary, width: int) -> Item:
    whose, ink = ("Your move", ACCENT) if match.your_move else ("Their move", DIM)
    wordings = [(f"{whose} against ", ""), (f"{whose}: ", "")]
    label, detail = _row(wordings, ink, match.opponent, match.config, width)
    return Item(label, lambda: page.run_worker(page.session.lobby.resume(match.id)), detail=detail)


@work
async def watch_match(page: SessionPage, match_id: str) -> None:
    page.session_app.show_match(await page.session.lobby.watch(match_id))


def live_match_item(page: SessionPage, match: MatchSummary, width: int) -> Item:
    room = width - len("Watch ")
    detail = short_terms(match.config, room - line_width(versus(match.players, 44)) - 2)
    label = [("Watch ", DIM), *versus(match.players, room - len(detail) - bool(detail))]
    return Item(label, partial(watch_match, page, match.id), detail=detail)
