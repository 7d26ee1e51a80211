"""The lobby's two lists of rows with digits: what waits for this player, and who is here."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.backend.people.roster import Person
from sshgame.backend.session.session import Session
from sshgame.tui.drawing import DIM, GOOD, TEXT, fit
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.lobby.competition_rows import competition_item, soonest
from sshgame.tui.screens.meeting import challenge, rows
from sshgame.tui.screens.people import TalkScreen, person_item
from sshgame.tui.widgets import Item
from sshgame.tui.widgets.fitted_list import FittedList

_NOBODY = (
    "Nobody else is here yet.\nPress Enter to be first, and play\nthe computer until they come."
)
_NOBODY_ROWS = 3
_ROWS_FOR_EACH_BOT = 4

RowMaker = Callable[[int], Item]
"""Words a row for a width."""
Presence = Seek | Person | MatchSummary


def waiting_rows(page: SessionPage) -> list[RowMaker]:
    """Return what waits for the player, the most pressing first."""
    session, public = page.session, page.session.competitions.public.value
    matches = [each for each in session.matches if each.your_move or not each.config.clock.slow]
    return [
        *(partial(rows.challenge_item, page, each) for each in session.challenges),
        *(partial(rows.own_match_item, page, each) for each in matches),
        *(partial(_notice_item, page, each) for each in reversed(session.notices.unseen)),
        *(partial(competition_item, page, each) for each in soonest(public)),
    ]


def _notice_item(page: SessionPage, notice: Notice, width: int) -> Item:
    def open_notice() -> None:
        if notice.kind is NoticeKind.MENTION:
            page.client.push_screen(TalkScreen())
        else:
            # The row may have had room for only a part of it.
            page.say(notice.text)
            page.session_app.open_notice(notice)

    return Item(fit(notice.text, width), open_notice)


class ForYouList(FittedList):
    BORDER_TITLE = "For you"

    def __init__(self, makers: list[RowMaker]) -> None:
        super().__init__(self._numbered_items)
        self.makers = makers

    def _numbered_items(self, width: int) -> list[Item]:
        return rows.numbered(make(width - rows.KEY_COLUMN) for make in self.makers)


def _presences(session: Session, room: int) -> list[Presence]:
    """Return what fits: offers, contacts, matches, everyone else, and a few bots in the last rows.

    Nobody is listed twice, and the work does not grow with the number who are here.
    """
    lobby, people, own_id = session.lobby, session.people, session.player.id
    open_seeks = lobby.open_seeks
    listed: set[int | None] = {own_id}

    def unlisted(persons: Iterator[Person]) -> Iterator[Person]:
        for person in persons:
            if person.player_id not in listed:
                listed.add(person.player_id)
                yield person

    def offers(*, bots: bool = False, present: bool = True) -> Iterator[Seek]:
        for seek in open_seeks:
            if (seek.seeker.bot, seek.seeker.present) == (bots, present):
                listed.add(seek.seeker.player_id)
                yield seek

    def matches() -> Iterator[MatchSummary]:
        for match in lobby.live_matches:
            ids = {player.player_id for player in match.players}
            with_person = any(not (player.bot or player.computer) for player in match.players)
            if with_person and own_id not in ids and ids - listed - {None}:
                listed.update(ids)
                yield match

    persons: Iterator[Presence] = chain(
        offers(),
        unlisted(people.contacts_here()),
        matches(),
        unlisted(people.people_here()),
        offers(present=False),
    )
    first = list(islice(persons, room))
    most_bots = max(room // _ROWS_FOR_EACH_BOT, room - len(first))
    programs: Iterator[Presence] = chain(offers(bots=True), unlisted(people.bots_here()))
    bots = list(islice(programs, most_bots))
    return [*first[: room - len(bots)], *bots]


class HereList(FittedList):
    """Holds only the rows that fit."""

    BORDER_TITLE = "Here"

    def __init__(self, page: SessionPage, config: Callable[[], MatchConfig]) -> None:
        super().__init__(self._fitting_items, _NOBODY)
        self.first_digit = 1
        self._page = page
        self._config = config
        self._room = 0
        self._shown: object = None

    def allow_focus(self) -> bool:
        return bool(self.items)

    def _fitting_items(self, width: int) -> list[Item]:
        self._room = self.size.height
        presences = _presences(self._page.session, self._room)
        self._shown = self._change_key(presences)
        self.empty = "\n" * ((self._room - _NOBODY_ROWS) // 2) + _NOBODY
        items = (self._item(each, width - rows.KEY_COLUMN) for each in presences)
        return rows.numbered(items, self.first_digit)

    def _item(self, presence: Presence, width: int) -> Item:
        page = self._page
        if isinstance(presence, Seek):
            return rows.seek_item(page, presence, width)
        if isinstance(presence, MatchSummary):
            return rows.live_match_item(page, presence, width, "Watch ")
        if not presence.bot:
            return person_item(page, self._config(), presence, width)
        name = fit(presence.name, width - len("Challenge  (bot)"))
        label = [("Challenge ", GOOD), (name, TEXT), (" (bot)", DIM)]
        return Item(label, lambda: challenge(page, self._config(), presence.name))

    def _change_key(self, presences: list[Presence]) -> object:
        """On a busy server matches begin all the time, and that repaints no lobby."""
        busy = len(self._page.session.backend.lobby_feed.matches) > self._room
        return [
            (None if busy else each.id) if isinstance(each, MatchSummary) else each
            for each in presences
        ]

    def out_of_date(self) -> bool:
        """Whether the feed has changed in a way that is worth showing."""
        return self._change_key(_presences(self._page.session, self._room)) != self._shown
