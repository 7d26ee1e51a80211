"""Seeks, challenges and matches as rows of a list, each doing what its reader would want."""

from collections.abc import Iterable
from functools import partial

from sshgame.backend import MatchConfig, MatchSummary, PlayerSummary, Seek
from sshgame.tui.kit import ACCENT, DIM, GOOD, Item, Menu, Span, fit, line_width
from sshgame.tui.match.page import MatchPage
from sshgame.tui.pages.parts import versus, who
from sshgame.tui.session_page import SessionPage


def short_terms(config: MatchConfig, width: int) -> str:
    """The fullest wording that fits. A star stands for options that were left out."""
    if len(str(config)) <= width:
        return str(config)
    title = config.game.title
    rest = "*" * (config.variant != title) + f" {config.clock}" * config.clock.timed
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
    text = f"{challenge.seeker.label} challenges you to {challenge.config}."
    page.ask(Menu("Challenge", answers, text))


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


def watch(page: SessionPage, match_id: str | None = None, *, code: str | None = None) -> None:
    page.act(page.session.lobby.watch(match_id, code=code), lambda t: page.open(MatchPage(t)))


def live_match_item(page: SessionPage, match: MatchSummary, width: int, mark: str = "") -> Item:
    title = match.config.game.title
    names = len(mark) + line_width(versus(match.players, 44))
    detail = (
        short_terms(match.config, width - 46)
        if width > 50
        else title * (names + len(title) < width)
    )
    label = [(mark, DIM), *versus(match.players, width - len(mark) - len(detail) - 1)]
    return Item(label, partial(watch, page, match.id), detail=detail)


def numbered(items: Iterable[Item]) -> list[Item]:
    """The first nine, each on its digit."""
    return [item._replace(key=key) for key, item in zip("123456789", items, strict=False)]
