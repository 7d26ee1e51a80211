"""Answers from the server, as text for people."""

from collections.abc import Mapping, Sequence


def table(rows: Sequence[Mapping[str, object]], when_empty: str) -> str:
    if not rows:
        return when_empty
    lines = [[heading.upper() for heading in rows[0]]]
    lines += [[str(cell or "-") for cell in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def counted(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def to_the_minute(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")


def count_sessions(result: dict[str, int]) -> str:
    return counted(result["sessions"], "session", "sessions")
