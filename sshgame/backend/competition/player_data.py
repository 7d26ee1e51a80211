"""What is stored of a player's competitions, as plain data."""

from sshgame.backend.accounts.hooks import PLAYER_SHUT_OUT
from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.competition.queries import competitions, departures, entrants, trophies
from sshgame.backend.core.codes import format_code
from sshgame.backend.core.records import Record
from sshgame.dates import timestamp
from sshgame.store import Transaction

_ALL = 2**31 - 1


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    return {
        "competitions": [
            {
                "code": format_code(row.code),
                "name": row.name,
                "format": row.format,
                "state": row.state,
                "created": timestamp(row.created_at),
                "organiser": row.organiser_id == player_id,
                "entry": _entry(entrants.of_player(tx, row.code, player_id)),
            }
            for row in competitions.all_of(tx, player_id)
        ],
        "trophies": [
            {"name": row.name, "place": row.place, "of": row.entrants, "won": timestamp(row.won_at)}
            for row in trophies.of_player(tx, player_id, _ALL)
        ],
    }


def _entry(row: entrants.EntrantRow | None) -> dict[str, object] | None:
    if row is None:
        return None
    return {
        "status": row.status,
        "bot": bool(row.bot),
        "points": row.points,
        "wins": row.wins,
        "draws": row.draws,
        "losses": row.losses,
    }


@PLAYER_SHUT_OUT.subscribe
def _withdraw(tx: Transaction, player_id: int) -> None:
    departures.withdraw_from_all(tx, player_id)


declare(
    PlayerData(
        name="competition",
        handled=[
            "competitions.organiser_id",
            "entrants.player_id",
            "trophies.player_id",
            "trophies.organiser_id",
        ],
        erase=departures.erase,
        merge=departures.inherit,
        export=_export,
    )
)
