"""Leaving banned accounts out of what others are shown."""


def not_banned(player_id_column: str) -> str:
    """Return a condition in SQL. Its one parameter is the time."""
    return (
        "NOT EXISTS (SELECT 1 FROM bans WHERE bans.kind = 'account'"
        f" AND bans.subject = CAST({player_id_column} AS TEXT)"
        " AND (bans.expires_at IS NULL OR bans.expires_at > ?))"
    )
