"""Finding the player whom another means by a name."""

import re
from itertools import islice
from typing import NamedTuple

from sshgame.backend.accounts.names import MAX_NAME_LENGTH, folded, name_key
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.store import Transaction

_QUOTES = "\"'\u201c\u201d\u2018\u2019"


class Reading(NamedTuple):
    """One way to split a line into a name and the rest."""

    name: str
    rest: str


def bare_name(typed: str) -> str:
    """Return it without the quotes, the @ or the comma that people put round a name."""
    return typed.strip(f"{_QUOTES} @,:")


def player_named(tx: Transaction, typed: str) -> PlayerRow:
    """Return an account, or a guest who is here or has talked in the lobby. Raises Refusal."""
    if player := _find(tx, bare_name(typed)):
        return player
    raise Refusal(RefusalCode.NOT_FOUND, "No account has that name, and no guest in the lobby.")


def readings(tx: Transaction, line: str) -> list[Reading]:
    """Return each name that the line may begin with, the longest first. Quotes leave only one."""
    if quoted := re.fullmatch(rf"\s*[{_QUOTES}](.+?)[{_QUOTES}](.*)", line):
        return [Reading(player_named(tx, quoted[1]).name, quoted[2].strip(" ,:"))]
    exact: dict[int, Reading] = {}
    alike: dict[int, Reading] = {}
    for word in islice(re.finditer(r"[^\s,]+", line), MAX_NAME_LENGTH // 2):
        typed = bare_name(" ".join(line[: word.end()].split()))
        if player := _find(tx, typed):
            found = exact if folded(player.name) == folded(typed) else alike
            found.setdefault(player.id, Reading(player.name, line[word.end() :].strip(" ,")))
    return [*reversed((exact or alike).values())]


def _find(tx: Transaction, name: str) -> PlayerRow | None:
    if guest := re.fullmatch(r"guest[-_ ]*([0-9]{1,9})", name.lower()):
        return _guest_in_lobby(tx, f"Guest {guest[1]}")
    return players.by_name_key(tx, name_key(name))


def _guest_in_lobby(tx: Transaction, name: str) -> PlayerRow | None:
    """Guests may share a name: the one who spoke last, or else one who is connected."""
    named = "JOIN players p ON p.id = player_id WHERE p.guest = 1 AND p.name = ?"
    spoke = tx.value(f"SELECT p.id FROM talk {named} ORDER BY number DESC LIMIT 1", name)
    found = spoke or tx.value(f"SELECT p.id FROM sessions {named} LIMIT 1", name)
    return players.by_id(tx, found) if found else None
