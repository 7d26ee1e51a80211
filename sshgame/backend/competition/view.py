"""A competition as front ends show it. It is read once, and then `seen_by` each viewer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from enum import StrEnum

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.competition.queries import competitions, entrants, pairings
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.queries.entrants import EntrantRow
from sshgame.backend.competition.queries.pairings import PairingRow
from sshgame.backend.competition.scoring import (
    PairingResult,
    Ranked,
    is_doubled,
    rank_arena,
    rank_league,
)
from sshgame.backend.competition.terms import CompetitionFormat
from sshgame.backend.core.codes import format_code, normalize_code
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.core.play_time import PlayTime
from sshgame.backend.match.ending import Ending
from sshgame.backend.match.model.config import MatchConfig, stored_config
from sshgame.backend.visibility.rule import FORMER_PLAYER, Viewer
from sshgame.dates import near_time
from sshgame.durations import rough_duration
from sshgame.store import Transaction

PODIUM_PLACES = 3


class CompetitionState(StrEnum):
    OPEN = competitions.OPEN
    RUNNING = competitions.RUNNING
    OVER = competitions.OVER


class EntrantStatus(StrEnum):
    ACTIVE = entrants.ACTIVE
    PAUSED = entrants.PAUSED
    """Only in an arena. Entering again ends the pause."""
    WITHDRAWN = entrants.WITHDRAWN
    """Only in a league."""
    REMOVED = entrants.REMOVED


def name_for(viewer: Viewer, organiser_id: int | None, name: str, format: str) -> str:
    """Return a competition's name, which is its organiser's words, or else "Arena" or "League"."""
    return name if viewer.hears(organiser_id) else format.capitalize()


@dataclass(frozen=True, slots=True)
class Reading:
    """When something was read, by both clocks, so that it can count down afterwards."""

    wall: float
    play_time: float
    clock: PlayTime

    def wall_now(self) -> float:
        return self.wall + self.clock.now() - self.play_time


@dataclass(frozen=True, slots=True)
class CompetitionSummary:
    code: str
    """As it is shown. `session.ssh_command(f"enter {code}")` is the line to send round."""
    name: str
    """The organiser's text, and never markup."""
    format: CompetitionFormat
    state: CompetitionState
    cancelled: bool
    config: MatchConfig
    minutes: float | None
    rated: bool
    bots: bool
    public: bool
    organiser: str | None
    organiser_id: int | None
    entrants: int
    starts_at: float | None
    ended_at: float | None
    end_time: float | None
    reading: Reading = field(compare=False, repr=False)

    @classmethod
    def of(cls, row: CompetitionRow, reading: Reading) -> "CompetitionSummary":
        return cls(
            code=format_code(row.code),
            name=row.name,
            format=CompetitionFormat(row.format),
            state=CompetitionState(row.state),
            cancelled=bool(row.cancelled),
            config=stored_config(row.game, row.options, row.clock),
            minutes=row.minutes,
            rated=bool(row.rated),
            bots=bool(row.bots),
            public=bool(row.public),
            organiser=row.organiser,
            organiser_id=row.organiser_id,
            entrants=row.entrants,
            starts_at=row.starts_at,
            ended_at=row.ended_at,
            end_time=row.end_time,
            reading=reading,
        )

    def seen_by(self, viewer: Viewer) -> "CompetitionSummary":
        return replace(
            self,
            name=name_for(viewer, self.organiser_id, self.name, self.format),
            organiser=self.organiser and viewer.name(self.organiser_id, self.organiser),
        )

    @property
    def terms(self) -> str:
        """Such as "Arena of 45 min, Salvo, 5+3, rated"."""
        kind = f"Arena of {self.minutes:g} min" if self.minutes else "League"
        words = [kind, str(self.config), "rated" if self.rated else "unrated"]
        return ", ".join(words + ["bots allowed"] * self.bots + ["private"] * (not self.public))

    def seconds_left(self) -> float | None:
        """Return the seconds to its start or, in an arena, to its end. None if there is no time."""
        if self.state is CompetitionState.OPEN and self.starts_at is not None:
            return max(0.0, self.starts_at - self.reading.wall_now())
        if self.state is CompetitionState.RUNNING and self.end_time is not None:
            return max(0.0, self.end_time - self.reading.clock.now())
        return None

    def when(self, zone: tzinfo | None = None) -> str:
        """Return words to follow its name, such as "starts in 12 min, at 12:30 CET".

        Without a zone, the time of day is left out.
        """
        wall, left = self.reading.wall_now(), self.seconds_left()
        is_open = self.state is CompetitionState.OPEN
        if self.ended_at is not None:
            words, moment = "was cancelled" if self.cancelled else "ended", self.ended_at
        elif left is None:
            return "waits for its organiser to start it" if is_open else "is being played"
        elif is_open:
            words, moment = f"starts in {rough_duration(left)},", self.starts_at or wall
        else:
            words, moment = f"ends in {rough_duration(left)},", wall + left
        return f"{words} at {near_time(moment, wall, zone)}" if zone else words.rstrip(",")


@dataclass(frozen=True, slots=True)
class Standing:
    number: int
    """Stays the same throughout. Pairings name entrants by it."""
    place: int
    player: PlayerSummary
    status: EntrantStatus
    points: int
    played: int
    """Forfeits count."""
    wins: int
    draws: int
    losses: int
    tie_breaks: tuple[float, ...]
    """`Competition.tie_break_names` says what each is."""
    recent: tuple[int, ...]
    """The points from each of the last ten matches, the newest last."""
    doubled: bool
    """Their next match in this arena is worth double."""
    placed: bool
    """It is over, and they played a match that counts. Only those have a final place."""
    on_podium: bool


@dataclass(frozen=True, slots=True)
class Pairing:
    entrants: tuple[int, int]
    """Their numbers, in the order of their seats."""
    match_id: str | None
    result: PairingResult | None
    void: bool
    """One of its entrants was struck out of the league, so it counts for neither."""

    @property
    def in_play(self) -> bool:
        return self.match_id is not None and self.result is None

    def points_of(self, number: int) -> int | None:
        """Return 2, 1 or 0 for one of its entrants, or None until it has a result."""
        return self.result.points(self.entrants.index(number)) if self.result else None


@dataclass(frozen=True, slots=True)
class Competition:
    summary: CompetitionSummary
    standings: tuple[Standing, ...]
    """Best first. Someone who was removed is last, or is left out if they never played."""
    pairings: tuple[Pairing, ...]
    """All of a league's. Of an arena's, those in play."""
    removed: frozenset[int]
    """The ids of the players who may not enter again."""

    @property
    def tie_break_names(self) -> tuple[str, ...]:
        if self.summary.format is CompetitionFormat.ARENA:
            return ("performance",)
        return ("head_to_head", "sonneborn_berger")

    @property
    def in_play(self) -> list[Pairing]:
        """The matches to watch, those of the leaders first."""
        if self.summary.state is not CompetitionState.RUNNING:
            return []
        position = {row.number: index for index, row in enumerate(self.standings)}
        playing = [pairing for pairing in self.pairings if pairing.in_play]
        return sorted(playing, key=lambda pairing: min(map(position.__getitem__, pairing.entrants)))

    def earned_no_place(self, row: Standing) -> bool:
        """At the end, points from forfeits alone earn none."""
        return self.standings[0].placed and not row.placed

    @property
    def podium(self) -> list[Standing]:
        """Empty until the end, and perhaps then too."""
        return [row for row in self.standings if row.on_podium]

    def seen_by(self, viewer: Viewer) -> "Competition":
        """Hide players, and their matches with others. Its organiser has names, to remove."""
        seen = replace(self, summary=self.summary.seen_by(viewer))
        hidden = {row.number for row in self.standings if not viewer.sees(row.player.player_id)}
        if not hidden:
            return seen
        if viewer.player_id != self.summary.organiser_id:
            names = [viewer.name(row.player.player_id, row.player.name) for row in self.standings]
            seen = replace(seen, standings=_renamed(self.standings, names))
        own = {row.number for row in self.standings if row.player.player_id == viewer.player_id}
        paired = tuple(
            each
            if hidden.isdisjoint(each.entrants) or own.intersection(each.entrants)
            else replace(each, match_id=None)
            for each in self.pairings
        )
        return replace(seen, pairings=paired)

    def entrant(self, number: int) -> Standing:
        return next(row for row in self.standings if row.number == number)

    def standing_of(self, player_id: int) -> Standing | None:
        return next((row for row in self.standings if row.player.player_id == player_id), None)

    def cross_table(self) -> list[list[Pairing | None]]:
        """Return a league's pairings, with rows and columns in the order of `standings`."""
        between = {frozenset(pairing.entrants): pairing for pairing in self.pairings}
        numbers = [row.number for row in self.standings]
        return [[between.get(frozenset((one, other))) for other in numbers] for one in numbers]


def find_competition(tx: Transaction, typed: str, *, lock: bool = False) -> CompetitionRow:
    """Raises Refusal if no competition has this code."""
    row = (competitions.locked if lock else competitions.by_code)(tx, normalize_code(typed))
    if row is None:
        raise Refusal(RefusalCode.NOT_FOUND, "No competition has that code.")
    return row


def read_competition(tx: Transaction, row: CompetitionRow, reading: Reading) -> Competition:
    everyone, paired = _read_rows(tx, row)
    return Competition(
        summary=CompetitionSummary.of(row, reading),
        standings=_standings(tx, row, everyone, paired),
        pairings=tuple(
            Pairing(
                p.entrants,
                p.match_id,
                PairingResult(p.result) if p.result else None,
                void=p.ending == Ending.VOID,
            )
            for p in paired
        ),
        removed=frozenset(
            e.player_id for e in everyone if e.player_id and e.status == entrants.REMOVED
        ),
    )


def read_standings(tx: Transaction, row: CompetitionRow) -> tuple[Standing, ...]:
    return _standings(tx, row, *_read_rows(tx, row))


def _read_rows(tx: Transaction, row: CompetitionRow) -> tuple[list[EntrantRow], list[PairingRow]]:
    shown = pairings.undecided if row.format == competitions.ARENA else pairings.of_competition
    return entrants.of_competition(tx, row.code), shown(tx, row.code)


def _standings(
    tx: Transaction, row: CompetitionRow, everyone: list[EntrantRow], paired: list[PairingRow]
) -> tuple[Standing, ...]:
    arena = row.format == competitions.ARENA
    seated = {number for pairing in paired for number in pairing.entrants}
    shown = [e for e in everyone if e.status != entrants.REMOVED or e.played or e.number in seated]
    placed: set[int] = set()
    if row.state == competitions.OVER and not row.cancelled:
        placed = pairings.entrants_who_played(tx, row.code)
        placed -= {each.number for each in shown if each.status == entrants.REMOVED}
    unplaced = {each.number for each in shown} - placed
    ranked = rank_arena(shown, unplaced) if arena else rank_league(shown, paired, unplaced)
    standings = [_standing(row, each, placed=each.entrant.number in placed) for each in ranked]
    return _renamed(standings, [each.player.name for each in standings])


def _standing(competition: CompetitionRow, ranked: Ranked, *, placed: bool) -> Standing:
    row = ranked.entrant
    # An organiser must gain nothing by choosing who is left in.
    stood_aside = competition.organiser_removed and row.player_id == competition.organiser_id
    return Standing(
        number=row.number,
        place=ranked.place,
        player=PlayerSummary(row.name or FORMER_PLAYER, row.player_id, bot=bool(row.bot)),
        status=EntrantStatus(row.status),
        points=row.points,
        played=row.played,
        wins=row.wins,
        draws=row.draws,
        losses=row.losses,
        tie_breaks=ranked.tie_breaks,
        recent=tuple(map(int, row.recent)),
        doubled=competition.format == competitions.ARENA and is_doubled(row),
        placed=placed,
        on_podium=placed and ranked.place <= PODIUM_PLACES and row.points > 0 and not stood_aside,
    )


def _renamed(standings: Sequence[Standing], names: Sequence[str]) -> tuple[Standing, ...]:
    """Guests may share a name. The later entrants' then end in " #2" and so on."""
    used: Counter[str] = Counter()
    named = {}
    in_order = sorted(
        zip(standings, names, strict=True),
        key=lambda pair: (pair[0].status is EntrantStatus.REMOVED, pair[0].number),
    )
    for row, name in in_order:
        used[name] += 1
        unique = name if used[name] == 1 else f"{name} #{used[name]}"
        if unique != row.player.name:
            named[row.number] = replace(row, player=replace(row.player, name=unique))
    return tuple(named.get(row.number, row) for row in standings)
