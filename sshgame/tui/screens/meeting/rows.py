"""Seeks, challenges and matches as rows of a list, each doing what its reader would want."""

from collections.abc import Iterable, Sequence
from functools import partial

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.tui.drawing import ACCENT, DIM, GOOD, Ink, Span, line_width
from sshgame.tui.screens.base import Menu, SessionPage
from sshgame.tui.widgets import Item
from sshgame.tui.widgets.players import versus, who

KEY_COLUMN = 3
"""What a list in which any row has a key takes from each row's width."""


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
    detail = short_terms(config, room - line_width(player.label) - 1)
    return [(before, ink), *who(player, room - len(detail) - bool(detail)), (after, ink)], detail


def _answer(page: SessionPage, challenge: Seek) -> None:
    lobby = page.session.lobby
    answers = [
        Item("Accept", lambda: page.act(lobby.accept(challenge.id)), "y"),
        Item("Decline", lambda: page.act(lobby.cancel(challenge.id)), "n"),
    ]
    text = f"{challenge.seeker.label} challenges you to {challenge.terms}."
    page.app.push_screen(Menu("Challenge", answers, text))


def challenge_item(page: SessionPage, challenge: Seek, width: int) -> Item:
    wordings = [("", " wants a rematch" if challenge.rematch_of else " challenges you")]
    label, detail = _row(wordings, ACCENT, challenge.seeker, challenge.config, width)
    return Item(label, partial(_answer, page, challenge), detail=detail)


def seek_item(page: SessionPage, seek: Seek, width: int) -> Item:
    label, detail = _row([("Play ", "")], GOOD, seek.seeker, seek.config, width)
    return Item(label, lambda: page.act(page.session.lobby.accept(seek.id)), detail=detail)


def own_match_item(page: SessionPage, match: MatchSummary, width: int) -> Item:
    whose, ink = ("Your move", ACCENT) if match.your_move else ("Their move", DIM)
    wordings = [(f"{whose} against ", ""), (f"{whose}: ", "")]
    label, detail = _row(wordings, ink, match.opponent, match.config, width)
    return Item(label, lambda: page.act(page.session.lobby.resume(match.id)), detail=detail)


def _watch(page: SessionPage, match_id: str) -> None:
    page.act(page.session.lobby.watch(match_id), page.session_app.show_match)


def live_match_item(page: SessionPage, match: MatchSummary, width: int, mark: str = "") -> Item:
    detail = match.config.game.title
    room = width - len(mark) - line_width(versus(match.players, 44)) - 1
    if room < len(detail):
        detail = ""
    elif room >= len(f"{detail}* {match.config.clock}"):
        detail = short_terms(match.config, room)
    label = [(mark, DIM), *versus(match.players, width - len(mark) - len(detail) - 1)]
    return Item(label, partial(_watch, page, match.id), detail=detail)


def numbered(items: Iterable[Item], first: int = 1) -> list[Item]:
    """Return the items, with the digits from `first` to 9 for keys."""
    return [
        item._replace(key=str(number)) if number <= 9 else item
        for number, item in enumerate(items, first)
    ]
