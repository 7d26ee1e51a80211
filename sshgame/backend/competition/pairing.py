"""Which of a running competition's matches can begin now, and beginning them."""

from collections import Counter
from typing import NamedTuple

from sshgame.backend.accounts.visitor import FrontEnd
from sshgame.backend.competition.notices import StruckOut, tell
from sshgame.backend.competition.opponents import Waiting, pair_arena
from sshgame.backend.competition.queries import competitions, entrants, pairings
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.queries.entrants import ACTIVE, ConnectionRow, EntrantRow
from sshgame.backend.competition.queries.pairings import PairingRow
from sshgame.backend.competition.results import absentee, count_result, strike_out
from sshgame.backend.competition.scoring import PairingResult, rank_arena
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.heartbeat import SERVER_EXPIRY_SECONDS
from sshgame.backend.match.create import MatchOrigin, NewSeat, create_match
from sshgame.backend.match.ending import Ending
from sshgame.backend.match.model.config import stored_config
from sshgame.store import Transaction

REST_SECONDS = 8
"""For a person to see how their last match ended."""
LEAGUE_PATIENCE_SECONDS = 120
"""How long a live league waits for someone who is away."""
SLOW_MATCHES_AT_ONCE = 3
LAST_PAIRING_SECONDS = 30
"""Before an arena's end. One that lasts under ten minutes pairs until its last twentieth."""
SILENT_SERVER_SECONDS = 3
"""Players are not paired while their server's heartbeat is this late."""
STEPS_AT_ONCE = 10
"""In one transaction, for which moves and logins may have to wait."""


class Plan(NamedTuple):
    begin: list[PairingRow]
    forfeit: list[tuple[PairingRow, PairingResult]]
    resign: list[tuple[str, int]]
    """Matches in play, each with the seat of someone who has left the league."""
    finished: bool = False
    absentee: int | None = None
    """An entrant to strike out of a league."""

    @property
    def needs_writing(self) -> bool:
        return bool(self.begin or self.forfeit or self.finished or self.absentee)


class Field:
    """A competition's entrants, and who among them could play now."""

    def __init__(self, tx: Transaction, txc: TransactionContext, row: CompetitionRow) -> None:
        self.row = row
        self.now = txc.play_time
        self.config = stored_config(row.game, row.options, row.clock)
        self.entrants = {each.number: each for each in entrants.of_competition(tx, row.code)}
        read = pairings.undecided if row.format == competitions.ARENA else pairings.of_competition
        self.pairings = read(tx, row.code)
        self.undecided = [each for each in self.pairings if each.result is None]
        self.in_play = Counter(n for p in self.undecided if p.match_id for n in p.entrants)
        self.blocks = entrants.blocks(tx, row.code)
        seated = entrants.in_live_matches(tx, row.code)
        self._busy = {player_id for player_id, _ in seated}
        self.playing = {
            player_id
            for player_id, left in seated
            if left is None or self.now - left < LEAGUE_PATIENCE_SECONDS
        }
        """The ids of those who are at a live match, or were a moment ago."""
        self._connections: dict[int | None, list[ConnectionRow]] = {}
        expiring_after = self.now + SERVER_EXPIRY_SECONDS - SILENT_SERVER_SECONDS
        by_player = {each.player_id: each for each in self.entrants.values()}
        for each in entrants.connections(tx, row.code, expiring_after):
            allowed = _takes_matches(row, by_player.get(each.player_id), each)
            if allowed and each.session_id not in txc.ended_sessions:
                self._connections.setdefault(each.player_id, []).append(each)

    def connection(self, entrant: EntrantRow) -> ConnectionRow | None:
        """Return the one on which they last entered or logged in. An older one may be dead.

        A program's other connections are for asking things, so its entering one comes first.
        """

        def preference(each: ConnectionRow) -> tuple[bool, bool, float, bool]:
            entered, program = each.session_id == entrant.session_id, each.front == FrontEnd.API
            latest = entrant.entered_at if entered else each.began_at
            return entered and program, program == bool(entrant.bot), latest, entered

        return max(self._connections.get(entrant.player_id, []), key=preference, default=None)

    def is_draining(self, entrant: EntrantRow) -> bool:
        return any(each.draining for each in self._connections.get(entrant.player_id, []))

    def is_free(self, entrant: EntrantRow) -> bool:
        """Connected, and in no live match against a player."""
        connected = entrant.player_id in self._connections and not self.is_draining(entrant)
        return connected and entrant.player_id not in self._busy

    def has_rested(self, entrant: EntrantRow) -> bool:
        return not _rest(entrant) or self.now >= entrant.free_time + _rest(entrant)


def _takes_matches(
    row: CompetitionRow, entrant: EntrantRow | None, connection: ConnectionRow
) -> bool:
    if entrant is None or connection.front == FrontEnd.COMMAND:
        return False
    if connection.front != FrontEnd.API:
        return True
    # A script that shares a person's key may know nothing of competitions.
    return bool(row.bots) and (bool(entrant.bot) or connection.session_id == entrant.session_id)


def _rest(entrant: EntrantRow) -> float:
    return 0 if entrant.last_opponent is None or entrant.bot else REST_SECONDS


def plan(field: Field) -> Plan:
    return _plan_arena(field) if field.row.format == competitions.ARENA else _plan_league(field)


def _plan_arena(field: Field) -> Plan:
    row = field.row
    assert row.end_time is not None and row.minutes is not None
    if field.now >= row.end_time - min(LAST_PAIRING_SECONDS, row.minutes * 60 / 20):
        return Plan([], [], [], finished=field.now >= row.end_time)
    present, waiting = [], []
    for position, (_, entrant, _) in enumerate(rank_arena(field.entrants.values())):
        playing = entrant.number in field.in_play
        if entrant.status == ACTIVE and (playing or field.is_free(entrant)):
            present.append(entrant.number)
            if not playing and field.has_rested(entrant):
                waited = max(0.0, field.now - entrant.free_time - _rest(entrant))
                lead = 2 * entrant.first_moves - entrant.played
                waiting.append(
                    Waiting(entrant.number, position, waited, entrant.last_opponent, lead)
                )
    pairs = pair_arena(waiting, present, set(map(frozenset, field.blocks)))
    return Plan([PairingRow(row.code, 0, *pair) for pair in pairs], [], [])


def _plan_league(field: Field) -> Plan:
    result = Plan([], [], [], finished=not field.undecided)
    unopened = []
    for pairing in field.undecided:
        left = [field.entrants[number].status != ACTIVE for number in pairing.entrants]
        if pairing.match_id:
            if any(left):
                result.resign.append((pairing.match_id, left.index(True)))
        elif any(left):
            result.forfeit.append((pairing, _forfeited_by(left)))
        else:
            unopened.append(pairing)
    # A leaver's matches in play are resigned first, or they would be left to run out of time.
    if not result.resign and (number := absentee(field.pairings)):
        return Plan([], [], [], absentee=number)
    in_play = field.in_play.copy()
    at_once = SLOW_MATCHES_AT_ONCE if field.config.clock.slow else 1
    # Those who are here meet each other before they sit out the clock of someone who is not.
    unopened.sort(key=lambda pairing: not _both_free(field, pairing))
    for pairing in unopened:
        if all(in_play[n] < at_once for n in pairing.entrants) and _may_open(field, pairing):
            blocks = [pair in field.blocks for pair in (pairing.entrants, pairing.entrants[::-1])]
            if any(blocks):
                result.forfeit.append((pairing, _forfeited_by(blocks)))
            else:
                in_play.update(pairing.entrants)
                result.begin.append(pairing)
    return result


def _forfeited_by(seats: list[bool]) -> PairingResult:
    return PairingResult.NEITHER if all(seats) else PairingResult.won_by(seats.index(False))


def _both_free(field: Field, pairing: PairingRow) -> bool:
    slow = field.config.clock.slow
    return slow or all(field.is_free(field.entrants[number]) for number in pairing.entrants)


def _may_open(field: Field, pairing: PairingRow) -> bool:
    if field.config.clock.slow:
        return True
    both = [field.entrants[number] for number in pairing.entrants]
    if any(field.is_draining(each) or not field.has_rested(each) for each in both):
        return False
    if any(each.player_id in field.playing for each in both):
        return False
    waited = field.now - max(each.free_time for each in both)
    return _both_free(field, pairing) or waited >= LEAGUE_PATIENCE_SECONDS


def carry_out(tx: Transaction, txc: TransactionContext, field: Field, steps: Plan) -> None:
    """Take the first few steps. The caller holds LOBBY_LOCK and the competition's lock."""
    for pairing in steps.begin[:STEPS_AT_ONCE]:
        _begin_match(tx, txc, field, pairing)
    for pairing, result in steps.forfeit[:STEPS_AT_ONCE]:
        count_result(tx, txc, field.row, pairing, result, Ending.FORFEITED)
    if steps.absentee:
        _strike_out_absentee(tx, txc, field.row, field.entrants[steps.absentee])
    tx.publish(competitions.competition_topic(field.row.code))


def _strike_out_absentee(
    tx: Transaction, txc: TransactionContext, row: CompetitionRow, entrant: EntrantRow
) -> None:
    if entrant.status == ACTIVE and entrant.player_id:
        entrants.replace(tx, entrant, entrant._replace(status=entrants.WITHDRAWN))
        tell(tx, txc, row, entrant.player_id, StruckOut(row.name, row.format))
    strike_out(tx, row.code, entrant.number)


def _begin_match(
    tx: Transaction, txc: TransactionContext, field: Field, pairing: PairingRow
) -> None:
    row, seats = field.row, []
    for seat, number in enumerate(pairing.entrants):
        before = field.entrants[number]
        connection = field.connection(before)
        bot = connection.front == FrontEnd.API if connection else bool(before.bot)
        seats.append(NewSeat(before.player_id, connection.session_id if connection else None, bot))
        field.entrants[number] = before._replace(
            bot=int(bot or before.bot),
            first_moves=before.first_moves + (seat == 0),
            last_opponent=pairing.entrants[1 - seat],
        )
        entrants.replace(tx, before, field.entrants[number])
    code = None if row.public else row.code
    match_id = create_match(
        tx, txc, field.config, seats, MatchOrigin.COMPETITION, code, rated=bool(row.rated)
    )
    if row.format == competitions.ARENA:
        number = pairings.next_number(tx, row.code)
        pairings.add(tx, pairing._replace(number=number, match_id=match_id))
    else:
        pairings.update(tx, pairing, match_id=match_id)
