"""A player's competitions and trophies as stored data."""

from sshgame.backend.accounts.hooks import PLAYER_CUT_OFF
from sshgame.backend.accounts.player_data import PlayerData, declare
from sshgame.backend.competition.entries import withdraw_from_all
from sshgame.backend.competition.queries import competitions, entrants
from sshgame.backend.competition.trophies import all_trophies
from sshgame.backend.competition.view import name_for
from sshgame.backend.core.codes import format_code
from sshgame.backend.core.records import Record
from sshgame.backend.visibility.rule import read_viewer
from sshgame.dates import timestamp
from sshgame.store import Transaction

_NAMELESS = "name = CASE format WHEN 'arena' THEN 'Arena' ELSE 'League' END"


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    viewer = read_viewer(tx, player_id)
    return {
        "competitions": [
            {
                "code": format_code(row.code),
                "name": name_for(viewer, row.organiser_id, row.name, row.format),
                "format": row.format,
                "state": row.state,
                "created": timestamp(row.created_at),
                "organiser": row.organiser_id == player_id,
                "entry": _entry(entrants.of_player(tx, row.code, player_id)),
            }
            for row in competitions.all_of(tx, player_id)
        ],
        "trophies": [
            {
                "name": name_for(viewer, row.organiser_id, row.name, row.format),
                "place": row.place,
                "of": row.entrants,
                "won": timestamp(row.won_at),
            }
            for row in all_trophies(tx, player_id)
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


def _erase(tx: Transaction, player_id: int) -> None:
    """Their scores stay, with no name. The names that they gave to competitions go."""
    withdraw_from_all(tx, player_id)
    for row in competitions.all_of(tx, player_id):
        competitions.locked(tx, row.code)
        competitions.announce(tx, row.code)
        entrant = entrants.of_player(tx, row.code, player_id)
        if entrant and row.format == competitions.ARENA and entrant.last_opponent is None:
            entrants.remove(tx, entrant)
        if row.organiser_id == player_id:
            sql = f"UPDATE competitions SET organiser_id = NULL, {_NAMELESS} WHERE code = ?"
            tx.run(sql, row.code)
    tx.run("UPDATE entrants SET player_id = NULL, session_id = NULL WHERE player_id = ?", player_id)
    tx.run("DELETE FROM trophies WHERE player_id = ?", player_id)
    sql = f"UPDATE trophies SET organiser_id = NULL, {_NAMELESS} WHERE organiser_id = ?"
    tx.run(sql, player_id)


def _merge(tx: Transaction, heir_id: int, player_id: int) -> None:
    """Where both were in one competition, the heir keeps only their own place."""
    for row in competitions.all_of(tx, player_id):
        competitions.locked(tx, row.code)
        competitions.announce(tx, row.code)
    for table in ("entrants", "trophies"):
        tx.run(
            f"UPDATE {table} SET player_id = ? WHERE player_id = ?"
            f" AND code NOT IN (SELECT code FROM {table} WHERE player_id = ?)",
            heir_id,
            player_id,
            heir_id,
        )
    for table in ("competitions", "trophies"):
        tx.run(f"UPDATE {table} SET organiser_id = ? WHERE organiser_id = ?", heir_id, player_id)


@PLAYER_CUT_OFF.subscribe
def _keep_entries(tx: Transaction, player_id: int) -> None:
    """A guest who did not choose to leave is kept: see `keeps_guest`."""
    for code in entrants.unfinished_codes_of(tx, player_id):
        sql = "UPDATE entrants SET session_id = NULL WHERE code = ? AND player_id = ?"
        tx.run(sql, code, player_id)


declare(
    PlayerData(
        name="competition",
        handled=[
            "competitions.organiser_id",
            "entrants.player_id",
            "trophies.player_id",
            "trophies.organiser_id",
        ],
        erase=_erase,
        merge=_merge,
        export=_export,
        # A league's table is fixed at its start, and a guest may come back by their resume code.
        keeps_guest=[
            "entrants.player_id AND code IN"
            " (SELECT code FROM competitions WHERE format = 'league' AND state <> 'open')",
            "entrants.player_id AND session_id IS NULL",
        ],
    )
)
