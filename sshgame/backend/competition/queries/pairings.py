"""Who meets whom in a competition, in which match, and with what result."""

from typing import NamedTuple

from sshgame.store.base import Transaction


class PairingRow(NamedTuple):
    code: str
    number: int
    first_entrant: int
    second_entrant: int
    match_id: str | None = None
    result: str | None = None
    ending: str | None = None
    """An `Ending`. Here a match that both abandoned is forfeited, and "void" is struck out."""

    @property
    def entrants(self) -> tuple[int, int]:
        """In the order of their seats."""
        return self.first_entrant, self.second_entrant


def _select(tx: Transaction, condition: str, *parameters: object) -> list[PairingRow]:
    return tx.select(PairingRow, f"SELECT * FROM pairings WHERE {condition}", *parameters)


def of_competition(tx: Transaction, code: str) -> list[PairingRow]:
    return _select(tx, "code = ? ORDER BY number", code)


def undecided(tx: Transaction, code: str) -> list[PairingRow]:
    return _select(tx, "code = ? AND result IS NULL ORDER BY number", code)


def of_match(tx: Transaction, match_id: str) -> PairingRow | None:
    return next(iter(_select(tx, "match_id = ?", match_id)), None)


def next_number(tx: Transaction, code: str) -> int:
    return int(tx.value("SELECT MAX(number) FROM pairings WHERE code = ?", code) or 0) + 1


def add(tx: Transaction, pairing: PairingRow) -> None:
    tx.insert("pairings", pairing)


def set_match(tx: Transaction, pairing: PairingRow, match_id: str) -> None:
    sql = "UPDATE pairings SET match_id = ? WHERE code = ? AND number = ?"
    tx.run(sql, match_id, pairing.code, pairing.number)


def set_result(tx: Transaction, pairing: PairingRow, result: str, ending: str) -> None:
    sql = "UPDATE pairings SET result = ?, ending = ? WHERE code = ? AND number = ?"
    tx.run(sql, result, ending, pairing.code, pairing.number)


def entrants_who_played(tx: Transaction, code: str) -> set[int]:
    sql = "SELECT first_entrant, second_entrant FROM pairings WHERE code = ? AND ending = 'played'"
    return {number for pair in tx.rows(sql, code) for number in pair}
