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


def update(tx: Transaction, pairing: PairingRow, **columns: str) -> None:
    tx.update("pairings", columns, code=pairing.code, number=pairing.number)


def entrants_who_played(tx: Transaction, code: str) -> set[int]:
    sql = "SELECT first_entrant, second_entrant FROM pairings WHERE code = ? AND ending = 'played'"
    return {number for pair in tx.rows(sql, code) for number in pair}
