"""Times as they are written in JSON for the operator and in a player's data."""

from datetime import UTC, datetime


def timestamp(seconds: float | None) -> str | None:
    """Return a time such as 2027-01-15T08:00:00Z, or None for None."""
    if seconds is None:
        return None
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"
