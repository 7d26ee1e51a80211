"""Taking a player out of competitions: by their own wish, a ban, erasure or linking."""

from sshgame.backend.competition.queries import competitions, entrants
from sshgame.backend.competition.queries.competitions import CompetitionRow
from sshgame.backend.competition.queries.entrants import EntrantRow
from sshgame.store.base import Transaction

_NAMELESS = "name = CASE format WHEN 'arena' THEN 'Arena' ELSE 'League' END"


def withdraw(tx: Transaction, competition: CompetitionRow, entrant: EntrantRow) -> None:
    """A server then forfeits what a league still had for them. The caller holds the lock."""
    if competition.state == competitions.OPEN:
        entrants.remove(tx, entrant)
    else:
        status = entrants.PAUSED if competition.format == competitions.ARENA else entrants.WITHDRAWN
        entrants.replace(tx, entrant, entrant._replace(status=status))
        competitions.update(tx, competition.code, changed=1)
    competitions.announce(tx, competition.code)


def withdraw_from_all(tx: Transaction, player_id: int) -> None:
    for code in entrants.unfinished_codes_of(tx, player_id):
        competition = competitions.locked(tx, code)
        entrant = entrants.of_player(tx, code, player_id)
        if competition and entrant:
            withdraw(tx, competition, entrant)


def erase(tx: Transaction, player_id: int) -> None:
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


def inherit(tx: Transaction, heir_id: int, player_id: int) -> None:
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
