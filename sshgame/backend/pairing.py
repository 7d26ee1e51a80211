"""Which seeks meet. Callers hold the lobby lock."""

from sshgame.backend.match_config import stored_config
from sshgame.backend.starting import (
    Entrant,
    Moment,
    Origin,
    draw_lots,
    may_begin,
    start_match,
)
from sshgame.store import Transaction
from sshgame.store.queries import players, seeks
from sshgame.store.queries.seeks import SeekRow

RATING_WINDOW = 100
WIDENING_PER_SECOND = 20


def welcomes(one: SeekRow, other: SeekRow) -> bool:
    """A person meets a bot only by choice."""
    return bool(one.bot or one.allow_bots or not other.bot)


def _gap(one: SeekRow, other: SeekRow) -> float:
    return 0 if one.rating is None or other.rating is None else abs(one.rating - other.rating)


def _near_enough(one: SeekRow, other: SeekRow, now: float) -> bool:
    waited = max(0.0, now - min(one.began_time, other.began_time))
    doubt = (one.deviation or 0) + (other.deviation or 0)
    return _gap(one, other) <= RATING_WINDOW + doubt + WIDENING_PER_SECOND * waited


def find_partner(tx: Transaction, moment: Moment, seek: SeekRow) -> SeekRow | None:
    """The nearest in rating of those who will do, and of equals the longest waiting."""
    unwanted = players.kept_apart_from(tx, seek.player_id) | {seek.player_id}
    waiting = seeks.quick_for(tx, seek.game, seek.options, seek.clock)
    suitable = (
        other
        for other in sorted(waiting, key=lambda other: _gap(seek, other))
        if other.player_id not in unwanted
        and not (moment.has_gone(seek) or moment.has_gone(other))
        and welcomes(seek, other)
        and welcomes(other, seek)
        and _near_enough(seek, other, moment.play_time)
        and may_begin(tx, moment, other.player_id)
    )
    return next(suitable, None)


def pair(tx: Transaction, moment: Moment, waiting: SeekRow, arriving: SeekRow) -> str:
    """Begin the match that `waiting` asked for."""
    entrants = []
    for seek in (waiting, arriving):
        seeks.remove(tx, seek)
        entrants.append(Entrant(seek.player_id, seek.session_id, bool(seek.bot)))
    config = stored_config(waiting.game, waiting.options, waiting.clock)
    seated = draw_lots(moment, *entrants)
    return start_match(tx, moment, config, seated, Origin(waiting.kind), waiting.code)


def pairs_ready(tx: Transaction, moment: Moment) -> tuple[SeekRow, SeekRow] | None:
    """Two seeks that did not suit each other at first, and now do."""
    for config in seeks.contested_terms(tx):
        for seek in seeks.quick_for(tx, *config):
            partner = find_partner(tx, moment, seek)
            if partner and may_begin(tx, moment, seek.player_id):
                return seek, partner
    return None
