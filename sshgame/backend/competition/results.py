"""Counting a result, in the transaction that decides it, and so exactly once."""

from collections.abc import Sequence

from sshgame.backend.competition.notices import Paused, tell
from sshgame.backend.competition.points import PairingResult, with_result
from sshgame.backend.competition.queries import competitions, entrants, pairings
from sshgame.backend.competition.queries.competitions import ARENA, RUNNING, CompetitionRow
from sshgame.backend.competition.queries.pairings import PairingRow
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.match.eligibility import has_result
from sshgame.backend.match.hooks import MATCH_ENDED
from sshgame.backend.match.model.snapshot import Snapshot
from sshgame.games import Outcome, Reason
from sshgame.store import Transaction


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
    pairing = pairings.of_match(tx, seats[0].match_id)
    competition = competitions.locked(tx, pairing.code) if pairing else None
    if pairing is None or competition is None or competition.state != RUNNING:
        return
    if competition.end_time is not None and txc.play_time >= competition.end_time:
        return
    count_result(tx, txc, competition, pairing, _result(outcome), [seat.rating for seat in seats])
    if competition.format == ARENA and outcome.reason in (Reason.TIME, Reason.ABANDONED):
        for seat, number in enumerate(pairing.entrants):
            if not moves_made[seat] and outcome.winner != seat:
                _pause(tx, txc, competition, number)


def count_result(
    tx: Transaction,
    txc: TransactionContext,
    competition: CompetitionRow,
    pairing: PairingRow,
    result: PairingResult,
    ratings: Sequence[float | None] = (None, None),
) -> None:
    """The caller holds the competition's lock."""
    if not pairings.set_result(tx, pairing, result.value):
        return
    arena = competition.format == ARENA
    for seat, number in enumerate(pairing.entrants):
        before = entrants.by_number(tx, competition.code, number)
        after = with_result(before, result.points(seat), ratings[1 - seat], doubling=arena)
        entrants.replace(tx, before, after._replace(free_time=txc.play_time))
    if arena:
        tx.publish(competitions.competition_topic(competition.code))
    else:
        competitions.update(tx, competition.code, changed=1)
        competitions.announce(tx, competition.code)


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
