"""Counting a result, in the transaction that decides it, and so exactly once.

In a league, someone who is removed or misses over half their matches is struck out. All their
matches are then void, so that it makes no difference who happened to meet them.
"""

from collections import Counter
from collections.abc import Sequence

from sshgame.backend.competition.notices import Decided, Paused, tell
from sshgame.backend.competition.queries import competitions, entrants, pairings
from sshgame.backend.competition.queries.competitions import ARENA, RUNNING, CompetitionRow
from sshgame.backend.competition.queries.pairings import PairingRow
from sshgame.backend.competition.scoring import WIN, PairingResult, with_result, without_results
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.ending import Ending, has_result
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.backend.talk.news import add_news
from sshgame.backend.talk.places import competition_place
from sshgame.games import Outcome
from sshgame.store import Transaction

RESULTS_IN_TALK = 30
"""A newer result replaces an older one, so that a busy arena's do not crowd out its chat."""


@MATCH_ENDED.subscribe_early
def _count_match(
    tx: Transaction, txc: TransactionContext, snapshot: Snapshot, outcome: Outcome
) -> None:
    """Early, so that a competition's lock is always taken before any other subscriber's.

    A match that outlasts its competition counts for nothing there.
    """
    if not snapshot.in_competition:
        return
    seats, moves_made = snapshot.seats, snapshot.match.moves_made
    match_id = snapshot.header.id
    pairing = pairings.of_match(tx, match_id)
    competition = competitions.locked(tx, pairing.code) if pairing else None
    if competition is None or competition.state != RUNNING:
        return
    if competition.end_time is not None and txc.play_time >= competition.end_time:
        return
    # It may have been made void while this waited for the lock.
    pairing = pairings.of_match(tx, match_id)
    if pairing is None or pairing.result:
        return
    result, ending = _result(outcome), snapshot.match.ending
    losers = [entrants.by_number(tx, pairing.code, n) for n in _losers(pairing, result)]
    withdrew = any(each.status == entrants.WITHDRAWN for each in losers)
    if ending is None or ending is Ending.VOID or (ending is Ending.CONCEDED and withdrew):
        ending = Ending.FORFEITED
    count_result(tx, txc, competition, pairing, result, ending, [seat.rating for seat in seats])
    if competition.format == ARENA and ending is Ending.FORFEITED:
        for loser in losers:
            if not moves_made[pairing.entrants.index(loser.number)]:
                _pause(tx, txc, competition, loser.number)


def count_result(
    tx: Transaction,
    txc: TransactionContext,
    competition: CompetitionRow,
    pairing: PairingRow,
    result: PairingResult,
    ending: Ending,
    ratings: Sequence[float | None] = (None, None),
) -> None:
    """For a pairing that has no result. The caller holds the competition's lock."""
    pairings.update(tx, pairing, result=result.value, ending=ending.value)
    arena = competition.format == ARENA
    gains = []
    for seat, number in enumerate(pairing.entrants):
        before = entrants.by_number(tx, competition.code, number)
        after = with_result(before, result.points(seat), ratings[1 - seat], doubling=arena)
        entrants.replace(tx, before, after._replace(free_time=txc.play_time))
        gains.append((after.points - before.points, before.player_id or 0))
    (points, first_id), (_, second_id) = sorted(gains, reverse=True)
    if points and first_id and second_id:
        add_news(
            tx,
            txc,
            Decided(result is PairingResult.DRAW, ending is Ending.FORFEITED, points > WIN),
            player_id=first_id,
            other_id=second_id,
            subject=f"pairing:{pairing.code}:{pairing.number % RESULTS_IN_TALK}",
            place=competition_place(pairing.code),
        )
    if arena:
        tx.publish(competitions.competition_topic(competition.code))
    else:
        competitions.update(tx, competition.code, changed=1)
        competitions.announce(tx, competition.code)


def absentee(schedule: Sequence[PairingRow]) -> int | None:
    """Return the number of a league's entrant who has forfeited over half their matches."""
    counted = [pairing for pairing in schedule if pairing.ending != Ending.VOID]
    matches = Counter(number for pairing in counted for number in pairing.entrants)
    missed = Counter(
        number
        for pairing in counted
        if pairing.result and pairing.ending == Ending.FORFEITED
        for number in _losers(pairing, PairingResult(pairing.result))
    )
    return next((number for number in missed if 2 * missed[number] > matches[number]), None)


def strike_out(tx: Transaction, code: str, number: int) -> None:
    """Make an entrant's matches void, and work out the league's points again.

    A match in play goes on, and is rated as it is played.
    """
    for pairing in pairings.of_competition(tx, code):
        if number in pairing.entrants:
            pairings.update(
                tx, pairing, result=PairingResult.NEITHER.value, ending=Ending.VOID.value
            )
    stored = entrants.of_competition(tx, code)
    rows = {each.number: without_results(each) for each in stored}
    for pairing in pairings.of_competition(tx, code):
        if pairing.result and pairing.ending != Ending.VOID:
            for seat, own in enumerate(pairing.entrants):
                points = PairingResult(pairing.result).points(seat)
                rows[own] = with_result(rows[own], points, None, doubling=False)
    for before in stored:
        entrants.replace(tx, before, rows[before.number])


def _losers(pairing: PairingRow, result: PairingResult) -> list[int]:
    return [number for seat, number in enumerate(pairing.entrants) if not result.points(seat)]


def _result(outcome: Outcome) -> PairingResult:
    if outcome.winner is not None:
        return PairingResult.won_by(outcome.winner)
    return PairingResult.DRAW if has_result(outcome) else PairingResult.NEITHER


def _pause(
    tx: Transaction, txc: TransactionContext, competition: CompetitionRow, number: int
) -> None:
    """Someone who has walked away would otherwise waste one opponent's time after another's."""
    entrant = entrants.by_number(tx, competition.code, number)
    if entrant.player_id and entrant.status == entrants.ACTIVE:
        entrants.replace(tx, entrant, entrant._replace(status=entrants.PAUSED))
        tell(tx, txc, competition, entrant.player_id, Paused(competition.name, competition.format))
