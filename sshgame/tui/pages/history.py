"""Finished matches: one's own, everyone's public ones, or another player's."""

import math
from functools import partial

from sshgame.backend import PAGE_SIZE, MatchSummary, read_match_id
from sshgame.games import Reason
from sshgame.tui.kit import BAD, DIM, GOOD, TEXT, Hints, Item, Line, Prompt, Span, line_width
from sshgame.tui.pages.base import ListPage
from sshgame.tui.pages.parts import day, versus, who
from sshgame.tui.pages.review import open_replay, open_review


def _result(match: MatchSummary) -> Span:
    assert match.outcome
    if match.outcome.winner is None:
        void = match.outcome.reason in (Reason.ABORTED, Reason.ABANDONED)
        return ("Void ", DIM) if void else ("Drew ", TEXT)
    return ("Won  ", GOOD) if match.outcome.winner == match.seat else ("Lost ", BAD)


class HistoryPage(ListPage):
    verb = "replay"

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self.heading = f"{name}'s matches" if name else "Replays"
        self.tabs = () if name else ("Yours", "Everyone's")
        self._player_name = name
        self._matches: dict[int, list[MatchSummary]] = {}
        self._more: set[int] = set()

    def entered(self) -> None:
        if self.tab not in self._matches:
            self._read(math.inf)

    def _read(self, before: float) -> None:
        history, tab = self.session.history, self.tab

        def add(matches: list[MatchSummary]) -> None:
            newer = [m for m in self._matches.get(tab, ()) if (m.ended_at or 0) >= before]
            self._matches[tab] = newer + matches
            (self._more.add if len(matches) == PAGE_SIZE else self._more.discard)(tab)

        name = self._player_name
        self.act(
            history.recent(before=before) if tab else history.finished_matches(name, before=before),
            add,
        )

    def _item(self, match: MatchSummary, width: int) -> Item:
        title = match.config.game.title
        detail: list[Span] = [(title, DIM)]
        if width > 50:
            detail = [(f"{title:12}{day(match.ended_at or 0)}", DIM)]
            change = match.players[match.seat or 0].rating_change
            if change is not None and not self.tab:
                detail.insert(0, (f"{change:+}  ", GOOD if change >= 0 else BAD))
        room = width - line_width(detail) - 1
        label = versus(match.players, room)
        if not self.tab:
            label = [_result(match), *who(match.opponent, room - 5)]
        return Item(label, partial(open_replay, self, match.id, match.seat), detail=detail)

    def items(self, width: int) -> list[Item]:
        matches = self._matches.get(self.tab)
        self.empty = "" if matches is None else "No finished matches yet."
        items = [self._item(match, width) for match in matches or ()]
        if matches and self.tab in self._more:
            items.append(Item([("Older…", DIM)], partial(self._read, matches[-1].ended_at or 0)))
        return items

    def _current(self) -> MatchSummary | None:
        matches, index = self._matches.get(self.tab, []), self.choices.index
        return matches[index] if index < len(matches) else None

    def status(self) -> Line:
        match = self._current()
        if not (match and match.outcome):
            return ""
        names = [player.name for player in match.players]
        told = match.config.game.describe_outcome(
            match.outcome, names, None if self._player_name else match.seat
        )
        return [(f"{told} ", TEXT), (f"Id {match.id}", DIM)]

    def press(self, key: str) -> None:
        if key in ("v", "V") and (match := self._current()):
            open_review(self, match.id, match.seat)
        elif key in ("i", "I"):
            self.ask(Prompt("Open a match", self._open_by_id, limit=40, text="The match's id:"))
        else:
            super().press(key)

    def _open_by_id(self, typed: str) -> None:
        if typed:
            open_replay(self, read_match_id(typed))

    def more_hints(self) -> Hints:
        return [*[("v", "review")] * bool(self._current()), ("i", "by id")]
