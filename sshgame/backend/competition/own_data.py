"""What is stored of a player's competitions, as plain data."""

from sshgame.backend.competition.queries import competitions, entrants, trophies
from sshgame.backend.core.codes import format_code
from sshgame.dates import timestamp
from sshgame.store import Transaction

_ALL = 2**31 - 1


def competition_data(tx: Transaction, player_id: int) -> dict[str, object]:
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
