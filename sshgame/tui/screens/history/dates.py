"""How dates are written."""

from datetime import UTC, datetime


def day(moment: float) -> str:
    """Return the date in UTC, such as 2031-04-17."""
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d}"
