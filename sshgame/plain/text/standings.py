"""A competition's table in columns, and as CSV."""

import csv
import io
from collections.abc import Sequence

from sshgame.backend.competition.view import Competition, EntrantStatus, Standing
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.session.session import Session


async def standings_command(session: Session, arguments: Sequence[str]) -> list[str]:
    """Return the lines for `standings CODE [csv]`. Raises Refusal."""
    as_csv = bool(arguments) and arguments[-1].lower() == "csv"
    code = " ".join(arguments[:-1] if as_csv else arguments)
    if not code:
        raise Refusal(RefusalCode.MALFORMED, "Write it as: standings CODE [csv]")
    competition = await session.competitions.find(code)
    return csv_lines(competition) if as_csv else table_lines(competition)


def _headings(competition: Competition) -> list[str]:
    return ["points", "played", "wins", "draws", "losses", *competition.tie_break_names]


def _numbers(row: Standing) -> list[str]:
    numbers = (row.points, row.played, row.wins, row.draws, row.losses, *row.tie_breaks)
    return [f"{number:.15g}" for number in numbers]


def table_lines(competition: Competition) -> list[str]:
    summary = competition.summary
    rows = [["place", "name", *_headings(competition), ""]]
    for row in competition.standings:
        status = "" if row.status is EntrantStatus.ACTIVE else row.status.value
        rows.append([str(row.place), row.player.label, *_numbers(row), status])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [f'"{summary.name}" {summary.when()}.', f"{summary.terms}.", ""]
    for place, name, *numbers, status in rows:
        cells = [place.rjust(widths[0]), name.ljust(widths[1])]
        lines.append(" ".join([*cells, *map(str.rjust, numbers, widths[2:]), status]).rstrip())
    return lines


def csv_lines(competition: Competition) -> list[str]:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "name", *_headings(competition), "bot", "status"])
    for row in competition.standings:
        bot = "yes" if row.player.bot else "no"
        writer.writerow([row.place, _as_text(row.player.name), *_numbers(row), bot, row.status])
    return text.getvalue().splitlines()


def _as_text(name: str) -> str:
    """Names start with a letter. Should one ever not, a spreadsheet must still not evaluate it."""
    return name if name[0].isalpha() else f"'{name}"
