"""Plain data, ready for JSON: what the operator is told, and a player's own data."""

from typing import Any

Record = dict[str, Any]
