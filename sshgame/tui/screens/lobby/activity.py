"""The lobby's rows with digits: what waits for this player, and then who is here."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import chain, islice

from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.view import CompetitionState, CompetitionSummary
from sshgame.backend.lobby.seeks import Seek
from sshgame.backend.match.model.summary import MatchSummary
from sshgame.backend.notices.notice import Notice, NoticeKind
from sshgame.backend.people.people import People
from sshgame.backend.people.roster import Person
from sshgame.backend.session.session import Session
from sshgame.dates import near_time
from sshgame.durations import HOUR
from sshgame.tui.drawing import DIM, GOOD, LINE, STRONG, TEXT, fit
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.people.menu import person_item
from sshgame.tui.screens.play import chosen_config, rows, wait_for
from sshgame.tui.screens.tabs import open_tab
from sshgame.tui.widgets import Item
from sshgame.words import count

SOON_SECONDS = 12 * HOUR
_MOST_COMPETITIONS = 2
_LEAST_ROWS_HERE = 2
_ROWS_FOR_A_HEADING = 6
_ROWS_FOR_EACH_BOT = 4
_NOBODY = (
    "Nobody else is here yet.\nPress Enter to be first, and play\nthe computer until they come."
)

Presence = Seek | Person | MatchSummary


def _for_you(page: SessionPage, width: int) -> rows.Rows:
    """The most pressing comes first."""
    session = page.session
    found: rows.Rows = {}
    for challenge in session.challenges:
        found["challenge", challenge.id] = rows.challenge_item(page, challenge, width)
    for match in session.matches:
        if match.your_move or not match.config.clock.slow:
            found["own match", match.id] = rows.own_match_item(page, match, width)
    for notice in reversed(session.notices.unseen):
        found["notice", notice.id] = Item(fit(notice.text, width), partial(_open, page, notice))
    for summary in islice(_soon(session), _MOST_COMPETITIONS):
        found["competition", summary.code] = _competition_item(page, summary, width)
    return found


def _open(page: SessionPage, notice: Notice) -> None:
    if notice.kind is NoticeKind.MENTION:
        open_tab(page.app, "t")
        return
    # The row may have had room for only a part of it.
    page.notify(notice.text)
    page.session.notices.mark_seen_later([notice])
    if notice.match_id:
        page.run_worker(page.session.lobby.resume(notice.match_id))
    elif notice.competition:
        page.session_app.open_competition(notice.competition)


def _soon(session: Session) -> Iterator[CompetitionSummary]:
    """Yield the arenas that are on, and whatever starts soon."""
    for summary in session.use(Competitions).public.value:
        if (left := summary.seconds_left()) is not None and left < SOON_SECONDS:
            yield summary


def _competition_item(page: SessionPage, summary: CompetitionSummary, width: int) -> Item:
    """It gives a time of day, since a countdown would go stale on an idle screen."""
    when = " is on"
    if summary.state is CompetitionState.OPEN and summary.starts_at:
        now, zone = summary.reading.wall_now(), page.session.player.zone
        when = f" at {near_time(summary.starts_at, now, zone)}"
    label = [(fit(summary.name, width - len(when)), TEXT), (when, DIM)]
    entrants = count(summary.entrants, "player")
    fits = len(summary.name + when + entrants) < width
    action = partial(page.session_app.open_competition, summary.code)
    return Item(label, action, detail=entrants if fits else "")


def _presences(session: Session, room: int) -> list[Presence]:
    """Return what fits: offers, contacts, matches, everyone else, and a few bots in the last rows.

    Nobody is listed twice, and the work does not grow with the number who are here.
    """
    lobby, people, own_id = session.lobby, session.use(People), session.player.id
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


def _presence_row(page: SessionPage, presence: Presence, width: int) -> tuple[Hashable, Item]:
    if isinstance(presence, Seek):
        return ("seek", presence.id), rows.seek_item(page, presence, width)
    if isinstance(presence, MatchSummary):
        return ("match", presence.id), rows.live_match_item(page, presence, width)
    if not presence.bot:
        return ("person", presence.player_id), person_item(page, presence, width)
    config, lobby = chosen_config(page), page.session.lobby
    name = fit(presence.name, width - len("Challenge  (bot)"))
    label = [("Challenge ", GOOD), (name, TEXT), (" (bot)", DIM)]
    item = Item(label, lambda: wait_for(page, lobby.challenge(presence.name, config)))
    return ("bot", presence.player_id), item


class ActivityList(rows.LiveList):
    """It holds all that waits for the player, and as many of those who are here as fit."""

    def __init__(self, page: SessionPage) -> None:
        super().__init__(self._rows, _NOBODY)
        self._page = page
        self._room = 0
        self._shown: object = None

    def allow_focus(self) -> bool:
        return bool(self.items)

    def _rows(self, width: int) -> rows.Rows:
        found = _for_you(self._page, width)
        self._show_titles(for_you=bool(found))
        height = self.size.height
        headed = bool(found) and height >= _ROWS_FOR_A_HEADING
        self._room = max(height - len(found) - headed, _LEAST_ROWS_HERE)
        presences = _presences(self._page.session, self._room)
        self._shown = self._change_key(presences)
        if headed and presences:
            found["heading"] = Item([("Here ", STRONG), ("─" * (width - len("Here ")), LINE)])
        found.update(_presence_row(self._page, each, width) for each in presences)
        return rows.numbered(found)

    def _show_titles(self, *, for_you: bool) -> None:
        title = "For you" if for_you else "Here"
        hint = "x clears" if self._page.session.notices.unseen else None
        # Even an assignment that changes nothing would render the list again.
        if (title, hint) != (self.border_title, self.border_subtitle):
            self.border_title, self.border_subtitle = title, hint

    def _change_key(self, presences: list[Presence]) -> object:
        """On a busy server matches begin all the time, and that repaints no lobby."""
        busy = len(self._page.session.lobby.live_matches) > self._room
        return [
            (None if busy else (each.id, each.players)) if isinstance(each, MatchSummary) else each
            for each in presences
        ]

    def out_of_date(self) -> bool:
        """Whether the feed has changed in a way that is worth showing."""
        return self._change_key(_presences(self._page.session, self._room)) != self._shown
