"""Seeks, challenges and matches as rows of a list, each doing what its reader would want."""

from collections.abc import Iterable
from functools import partial

from sshgame.backend import MatchConfig, MatchSummary, PlayerSummary, Seek
from sshgame.tui.drawing import ACCENT, DIM, GOOD, Span, fit, line_width
from sshgame.tui.screens.base import Menu, SessionPage
from sshgame.tui.widgets import Item
from sshgame.tui.widgets.players import versus, who

KEY_COLUMN = 3
"""What a list in which any row has a key takes from each row's width."""


def short_terms(config: MatchConfig, width: int) -> str:
    """The fullest wording that fits. A star stands for options that were left out."""
    if len(str(config)) <= width:
        return str(config)
    title = config.game.title
    rest = "" if config.variant == title else "*"
    if config.clock.timed:
        rest += f" {config.clock}"
    return fit(title, max(width - len(rest), 5)) + rest


def _row(
    mark: Span, player: PlayerSummary, config: MatchConfig, width: int
) -> tuple[list[Span], str]:
    room = width - len(mark[0]) - 1
    detail = short_terms(config, room - min(len(player.label), room // 2 + 2))
    return [mark, *who(player, room - len(detail))], detail


def _answer(page: SessionPage, challenge: Seek) -> None:
    lobby = page.session.lobby
    answers = [
        Item("Accept", lambda: page.act(lobby.accept(challenge.id)), "y"),
        Item("Decline", lambda: page.act(lobby.cancel(challenge.id)), "n"),
    ]
    text = f"{challenge.seeker.label} challenges you to {challenge.terms}."
    page.app.push_screen(Menu("Challenge", answers, text))


def challenge_item(page: SessionPage, challenge: Seek, width: int) -> Item:
    mark = "Challenge " if width < 50 else "Challenge from "
    label, detail = _row((mark, ACCENT), challenge.seeker, challenge.config, width)
    return Item(label, partial(_answer, page, challenge), detail=detail)


def seek_item(page: SessionPage, seek: Seek, width: int) -> Item:
    label, detail = _row(("Play ", GOOD), seek.seeker, seek.config, width)
    return Item(label, lambda: page.act(page.session.lobby.accept(seek.id)), detail=detail)


def own_match_item(page: SessionPage, match: MatchSummary, width: int) -> Item:
    mark = ("Your move ", ACCENT) if match.your_move else ("Waiting   ", DIM)
    label, detail = _row(mark, match.opponent, match.config, width)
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


def numbered(items: Iterable[Item]) -> list[Item]:
    """Return the items, the first nine each with a digit for its key."""
    return [
        item._replace(key=str(number)) if number <= 9 else item
        for number, item in enumerate(items, 1)
    ]
