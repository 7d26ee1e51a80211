"""Whoever keeps spoiling matches waits before their next quick match.

blame.py says who spoilt one.
"""

from math import ceil

from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.notices.notice import NoticeFact, NoticeKind, Other
from sshgame.backend.rating.queries import conduct
from sshgame.backend.rating.queries.conduct import ConductRow
from sshgame.durations import MINUTE
from sshgame.store import Transaction

IN_A_ROW = 6
MATCHES_REMEMBERED = 30
SHARE = 0.4
FEWEST = 4
FIRST_WAIT_SECONDS = 10 * 60
MOST_DOUBLINGS = 5
REPEAT_WITHIN_SECONDS = 7 * 24 * 60 * 60

_SPOILT, _PLAYED = "x", "."


class Wait(NoticeFact, frozen=True, tag="conduct wait"):
    kind = NoticeKind.OTHER
    seconds: float

    def words(self, other: Other) -> str:
        return _explanation(self.seconds)


def note_conduct(tx: Transaction, player_id: int, now: float, *, spoilt: bool) -> Wait | None:
    """Count one finished match. If it begins a wait, return the notice that says so."""
    row = conduct.of_player(tx, player_id)
    latest = (row.latest + (_SPOILT if spoilt else _PLAYED))[-MATCHES_REMEMBERED:]
    if not (spoilt and _too_many(latest)):
        if latest != row.latest:
            conduct.save(tx, row._replace(latest=latest))
        return None
    earlier = row.waits if now < row.wait_end_time + REPEAT_WITHIN_SECONDS else 0
    seconds = FIRST_WAIT_SECONDS * 2 ** min(earlier, MOST_DOUBLINGS)
    conduct.save(tx, ConductRow(player_id, "", earlier + 1, now + seconds))
    return Wait(seconds)


def _too_many(latest: str) -> bool:
    spoilt = latest.count(_SPOILT)
    return latest.endswith(_SPOILT * IN_A_ROW) or spoilt >= max(FEWEST, SHARE * len(latest))


def check_no_wait(tx: Transaction, player_id: int, now: float) -> None:
    """Raise Refusal while the player must wait."""
    if (seconds := conduct.of_player(tx, player_id).wait_end_time - now) > 0:
        raise Refusal(RefusalCode.LIMIT, _explanation(seconds))


def _explanation(seconds: float) -> str:
    return (
        f"No quick match for {ceil(seconds / MINUTE)} min: you aborted, left or sat out too many."
        " You can still play a friend or, unrated, the computer."
    )


def inherit_conduct(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Linking a key to another account ends no wait."""
    theirs = conduct.of_player(tx, player_id)
    if theirs.wait_end_time > conduct.of_player(tx, heir_id).wait_end_time:
        conduct.save(tx, theirs._replace(player_id=heir_id))


def conduct_record(tx: Transaction, player_id: int) -> dict[str, int]:
    """Return what is stored, for the player's own data."""
    row = conduct.of_player(tx, player_id)
    return {"matches": len(row.latest), "spoilt": row.latest.count(_SPOILT), "waits": row.waits}
