"""Finishing a name that is being typed, from those in the lobby."""

from collections.abc import Iterable

from sshgame.backend.accounts.names import MAX_NAME_LENGTH, folded


def rest_of_name(typed: str, names: Iterable[str]) -> str:
    """Return what is missing from the first of the names that starts so. Empty if none does."""
    if not 0 < len(typed) < MAX_NAME_LENGTH:
        return ""
    wanted = folded(typed)
    matching = (name for name in names if folded(name[: len(typed)]) == wanted)
    return next(matching, "")[len(typed) :]
