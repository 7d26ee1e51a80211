"""Finding whom a line names with an @."""

import re
from collections.abc import Iterator
from itertools import islice

from sshgame.backend.accounts.names import MAX_NAME_LENGTH, folded, name_key
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.store import Transaction

MENTIONS_PER_LINE = 3


def _readings(text: str) -> Iterator[list[str]]:
    """Yield for each @ the names that it may begin, the longest first. A name may have spaces."""
    for mark in islice(re.finditer(r"(?<!\w)@(?=\w)", text), MENTIONS_PER_LINE):
        rest = text[mark.end() :][: MAX_NAME_LENGTH + 1]
        ends = [word.end() for word in re.finditer(r"[^\W_]+", rest)]
        yield [rest[:end] for end in reversed(ends) if end <= MAX_NAME_LENGTH]


def mentions_name(text: str, name: str) -> bool:
    return any(folded(each) == folded(name) for names in _readings(text) for each in names)


def mentioned_accounts(tx: Transaction, text: str) -> list[PlayerRow]:
    found: dict[int, PlayerRow] = {}
    for names in _readings(text):
        for name in names:
            account = players.by_name_key(tx, name_key(name))
            if account and folded(account.name) == folded(name):
                found[account.id] = account
                break
    return list(found.values())
