"""What a session can do with competitions. Their matches arrive as the event MatchBegan."""

from collections.abc import Callable, Mapping
from functools import partial

from sshgame.backend.competition import allowed, entries, lifecycle
from sshgame.backend.competition.allowed import CompetitionAction
from sshgame.backend.competition.following import FollowedCompetitions, Seen, listed, reading_now
from sshgame.backend.competition.queries import competitions, pairings
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.start import StartQuestion, question_about
from sshgame.backend.competition.terms import CompetitionFormat, CompetitionTerms, checked_terms
from sshgame.backend.competition.view import (
    Competition,
    CompetitionSummary,
    EntrantStatus,
    find_competition,
    read_competition,
)
from sshgame.backend.core.codes import normalize_code, read_match_id
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.quotas import REPEATS
from sshgame.backend.core.wrong_codes import code_attempt
from sshgame.backend.match.handle import MatchHandle
from sshgame.backend.match.seating import Seated
from sshgame.backend.talk.talk import Talk
from sshgame.store import Transaction

FINISHED_LISTED = 5

_Change = Callable[[Transaction, TransactionContext, CompetitionRow, Competition], object]


class Competitions:
    """A code may be typed in any form. Every coroutine raises Refusal for one that is wrong.

    Those that change a competition return it as it then is.
    """

    def __init__(self, caller: Seated) -> None:
        self._context = caller.context
        self._caller = caller
        self._seating = caller.seating
        self._followed = caller.context.shared(FollowedCompetitions)

    async def listing(self) -> list[CompetitionSummary]:
        """Return the player's own, then the public ones, then a few of each that have ended."""
        player_id, viewer = self._caller.player.id, self._caller.viewer

        def read(tx: Transaction) -> list[CompetitionSummary]:
            finished = competitions.finished_of(tx, player_id, FINISHED_LISTED)
            finished += listed(viewer, competitions.public_finished(tx, FINISHED_LISTED))
            rows = [
                *competitions.unfinished_of(tx, player_id),
                *listed(viewer, competitions.public_unfinished(tx)),
                *sorted(finished, key=lambda row: row.ended_at or 0, reverse=True),
            ]
            reading = reading_now(self._context, tx)
            return [
                CompetitionSummary.of(row, reading).seen_by(viewer) for row in dict.fromkeys(rows)
            ]

        return await self._caller.work.look_up(read)

    async def find(self, code: str) -> Competition:
        with code_attempt(self._context, self._caller.visitor.address):
            return await self._caller.work.look_up(lambda tx: self._read(tx, code))

    async def of_match(self, match_id: str) -> Competition | None:
        """Return the competition of a match in which this session sits or that it watches."""
        handle = self._seating.handles.get(match_id) or self._seating.watching.get(match_id)
        if handle is None:
            return None
        # All the players of an arena ask at its start, and each reading is of all of them.
        if handle.view.playing and (known := self._followed.with_match_in_play(match_id)):
            return known.seen_by(self._caller.viewer)

        def read(tx: Transaction) -> Competition | None:
            pairing = pairings.of_match(tx, match_id)
            return self._read(tx, pairing.code) if pairing else None

        return await self._caller.work.look_up(read)

    def follow(self, competition: Competition, listener: Callable[[], None]) -> Seen[Competition]:
        """Call the listener when the result's `value` changes, until its `unlisten`.

        `value` may be a second behind what a method here has just returned.
        """
        followed = self._followed.follow(competition, listener)
        return Seen(followed, lambda value: value.seen_by(self._caller.viewer))

    @property
    def public(self) -> Seen[tuple[CompetitionSummary, ...]]:
        """Those that are running or to come, for the lobby."""
        return Seen(self._followed.public, lambda all: tuple(listed(self._caller.viewer, all)))

    def talk(self, competition: Competition) -> Talk:
        """Return its own talk, with its results. It is for anyone who can see its page."""
        return Talk(self._caller).of_competition(normalize_code(competition.summary.code))

    def featured(self, competition: Competition) -> str | None:
        """Return the id of the best match in play, if this player is an entrant who sits out."""
        own, in_play = competition.standing_of(self._caller.player.id), competition.in_play
        if own is None or own.status not in (EntrantStatus.ACTIVE, EntrantStatus.PAUSED):
            return None
        if competition.summary.config.clock.slow or any(own.number in p.entrants for p in in_play):
            return None
        return in_play[0].match_id if in_play else None

    def allowed_actions(self, competition: Competition) -> Mapping[CompetitionAction, str | None]:
        """Return what this player may do now, each with the warning to show first, or None."""
        return allowed.allowed_actions(competition, self._caller)

    def advice(self, competition: Competition) -> str:
        """Return a sentence or two on where this player stands and what comes next, or ""."""
        return allowed.advice(competition, self._caller)

    async def question_about(self, terms: CompetitionTerms) -> StartQuestion | None:
        """Return what to ask a person about the start that they typed, before `organise`.

        Raises ZoneNeeded, HourNeeded or another Refusal.
        """
        player = self._caller.player
        lifecycle.check_may_organise(player, checked_terms(terms))
        if not isinstance(terms.start, str):
            return None
        wall = await self._caller.work.look_up(self._context.system_clock.wall)
        zone = player.zone if player.preferences.time_zone else None
        return question_about(terms.start, wall, zone)

    async def organise(self, terms: CompetitionTerms) -> Competition:
        """This does not enter the organiser. Refused for a guest, bad terms, or at a limit."""
        terms = checked_terms(terms)

        def work(tx: Transaction, txc: TransactionContext) -> Competition:
            return self._read(tx, lifecycle.organise(tx, txc, self._caller, terms).code)

        with self._context.quotas.spend(lifecycle.ORGANISED, self._caller.work.owner):
            return await self._caller.transact(work)

    async def enter(self, code: str) -> Competition:
        """Enter, or end a pause. The player's next matches come to this connection."""
        is_new = False

        def change(
            tx: Transaction, txc: TransactionContext, row: CompetitionRow, now: Competition
        ) -> None:
            nonlocal is_new
            allowed.check_enter(now, self._caller)
            is_new = now.standing_of(self._caller.player.id) is None
            entries.enter(tx, txc, row, self._caller)

        entered = await self._change(code, change)
        if is_new and entered.summary.format is CompetitionFormat.LEAGUE:
            self._context.quotas.count(entries.LEAGUE_ENTRIES, self._caller.work.owner)
        return entered

    async def withdraw(self, code: str) -> Competition:
        """Leave before the start. After it, this pauses in an arena and forfeits in a league."""

        def change(
            tx: Transaction, txc: TransactionContext, row: CompetitionRow, now: Competition
        ) -> None:
            allowed.check_withdraw(now, self._caller)
            entries.withdraw(tx, row, self._caller.player.id)

        # Only this counts as a repeat, since nobody can enter twice over without it.
        subject = ("withdraw", normalize_code(code))
        with self._context.quotas.spend(REPEATS, self._caller.work.owner, *subject):
            return await self._change(code, change)

    async def start(self, code: str) -> Competition:
        """Refused for a league with too few entrants."""
        return await self._as_organiser(code, allowed.check_start, lifecycle.start)

    async def cancel(self, code: str) -> Competition:
        return await self._as_organiser(code, allowed.check_unfinished, lifecycle.cancel)

    async def finish(self, code: str) -> Competition:
        """End it now, with the standings as they are."""
        return await self._as_organiser(code, allowed.check_finish, lifecycle.finish)

    async def extend(self, code: str, minutes: float) -> Competition:
        """Make an arena longer."""
        with self._context.quotas.spend(REPEATS, self._caller.work.owner, "extend"):
            extend = partial(lifecycle.extend, minutes=minutes)
            return await self._as_organiser(code, allowed.check_extend, extend)

    async def remove(self, code: str, name: str) -> Competition:
        """The entrant cannot come back."""
        remove = partial(entries.remove, name=name, by_organiser=True)
        return await self._as_organiser(code, allowed.check_unfinished, remove)

    async def _as_organiser(
        self, code: str, check: Callable[[Competition], None], step: lifecycle.Step
    ) -> Competition:
        def change(
            tx: Transaction, txc: TransactionContext, row: CompetitionRow, now: Competition
        ) -> None:
            allowed.check_organiser(now, self._caller)
            check(now)
            step(tx, txc, row)

        return await self._change(code, change)

    async def watch(self, code: str, match_id: str) -> MatchHandle:
        """Return a spectator's handle for one of its matches, even if it is private."""

        def check(tx: Transaction) -> None:
            pairing = pairings.of_match(tx, read_match_id(match_id))
            if pairing is None or pairing.code != normalize_code(code):
                raise Refusal(RefusalCode.NOT_FOUND, "That competition has no such match.")

        with code_attempt(self._context, self._caller.visitor.address):
            await self._caller.work.look_up(check)
        return await self._seating.watch(match_id, gave_room_code=True)

    def _read(self, tx: Transaction, code: str) -> Competition:
        found = read_competition(tx, find_competition(tx, code), reading_now(self._context, tx))
        return found.seen_by(self._caller.viewer)

    async def _change(self, code: str, change: _Change) -> Competition:
        def work(tx: Transaction, txc: TransactionContext) -> Competition:
            row = find_competition(tx, code, lock=True)
            change(tx, txc, row, read_competition(tx, row, reading_now(self._context, tx)))
            return self._read(tx, code)

        with code_attempt(self._context, self._caller.visitor.address):
            return await self._caller.transact(work)
