"""Where talk is held. A place is stored as a string."""

LOBBY = ""


def competition_place(code: str) -> str:
    return f"competition_{code}"


def match_place(match_id: str) -> str:
    return f"match_{match_id}"


def kind_of(place: str) -> str:
    """Return "lobby", "competition" or "match"."""
    return place.partition("_")[0] or "lobby"
