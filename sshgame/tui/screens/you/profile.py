"""A player's ratings, records and personal bests in each game."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from functools import partial
from typing import cast

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region, Size

from sshgame.backend.history.profile import GameStats, Profile
from sshgame.backend.moderation.reports import Reports
from sshgame.backend.rating.records import WinLossRecord
from sshgame.dates import date
from sshgame.games import GAMES
from sshgame.tui.drawing import ACCENT, DIM, LINE, STRONG, TEXT, Canvas, Line, Span, wrap_line
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.play import Against, ask_for_report, chosen_config, open_match_form
from sshgame.tui.screens.tabs import Pane, TabbedPage, lobby_tab
from sshgame.tui.screens.you.replays import ReplaysPane
from sshgame.tui.widgets import DrawnWidget
from sshgame.tui.widgets.charts import draw_sparkline

UNSETTLED = "? marks a rating that is not settled."
_FIGURES_WIDTH = 38


def _record_lines(records: Mapping[str, WinLossRecord]) -> list[Line]:
    digits = [len(str(max(column))) for column in zip(*records.values(), strict=True)]
    lines: list[Line] = []
    for against, record in records.items():
        line: list[Span] = [(f"{against:11}", TEXT)]
        for count, width, word in zip(record, digits, (" won  ", " drawn  ", " lost"), strict=True):
            line += [(f"{count:{width}}", STRONG), (word, DIM)]
        lines.append(line)
    return lines


def _records(stats: GameStats) -> dict[str, WinLossRecord]:
    """The total against computers stands only where the levels do not add up to it."""
    records = {"People": stats.against_players}
    levels = stats.against_levels
    if sum(map(sum, levels.values())) != sum(stats.against_computers):
        records["Computers"] = stats.against_computers
    records |= {level.capitalize(): record for level, record in levels.items()}
    return {against: record for against, record in records.items() if any(record)}


def _figures(stats: GameStats) -> list[Line]:
    lines = _record_lines(_records(stats)) or [[("Not played yet.", DIM)]]
    for best in stats.bests:
        lines.append([(f"{best.label:16}", TEXT), (best.text, STRONG)])
        if best.rules:
            lines.append([(f" {best.rules}", DIM)])
    return lines


def _title(stats: GameStats) -> list[Span]:
    title: list[Span] = [(GAMES[stats.game].title, STRONG)]
    if stats.rating is not None:
        title.append((f" {stats.rating}{'?' if stats.provisional else ''}", ACCENT))
    return title


class ProfileSheet(DrawnWidget):
    """A frame for each game. As three widgets for each, this was the dearest page to lay out."""

    def __init__(self) -> None:
        super().__init__()
        self._heading: list[Line] = []
        self._games: Sequence[GameStats] = ()

    def show(self, profile: Profile, zone: tzinfo) -> None:
        self._heading = [
            [(profile.label, ACCENT), (f"  since {date(profile.since, zone)}", DIM)],
            *(_record_lines({"Your score": profile.score}) if profile.score else []),
            *([("★ ", ACCENT), (str(each), TEXT)] for each in profile.trophies),
        ]
        self._games = profile.standings
        self.refresh(layout=True)

    def _heading_rows(self, width: int) -> list[Line]:
        return [row for line in self._heading for row in wrap_line(line, width - 4)]

    def _height_of(self, stats: GameStats) -> int:
        """On a narrow screen the chart is under the figures, and the frame is only its top."""
        rows, charted = len(_figures(stats)), len(stats.ratings) > 1
        if self.screen.has_class("-narrow"):
            return rows + 2 * charted + 1
        return max(rows, (4 if self.screen.has_class("-short") else 8) * charted) + 2

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._heading_rows(width)) + sum(map(self._height_of, self._games))

    def draw(self, canvas: Canvas) -> None:
        rows = self._heading_rows(canvas.width)
        for y, row in enumerate(rows):
            canvas.line(canvas.region.shrink((0, 2, 0, 2)), y, row)
        top = len(rows)
        for stats in self._games:
            area = Region(0, top, canvas.width, self._height_of(stats))
            self._draw_game(canvas, area, stats)
            top = area.bottom

    def _draw_game(self, canvas: Canvas, area: Region, stats: GameStats) -> None:
        figures = _figures(stats)
        if self.screen.has_class("-narrow"):
            canvas.fill(area, "panel")
            rule = [("─", LINE), *_title(stats)]
            end = canvas.line(area, 0, rule, on="panel")
            canvas.put(end, area.y, "─" * area.width, LINE.on("panel"))
            inside = area.shrink((1, 1, 0, 1))
            chart = inside.shrink((len(figures), 0, 0, 0))
        else:
            inside = canvas.box(area, _title(stats), "panel")
            chart = inside.shrink((0, 0, 0, _FIGURES_WIDTH))
        for y, line in enumerate(figures):
            canvas.line(inside, y, line, on="panel")
        if len(stats.ratings) > 1:
            draw_sparkline(canvas, chart, stats.ratings)


@lobby_tab
class ProfilePane(Pane):
    PAGE, TITLE, ORDER, KEY = "You", "Profile", 1, "p"
    SUMMARY = "Your ratings and record"

    def __init__(self) -> None:
        super().__init__()
        self._shown: Profile | None = None
        self._sheet = ProfileSheet()

    def compose(self) -> ComposeResult:
        yield VerticalScroll(self._sheet)

    async def read(self) -> Profile:
        return await self.session.history.profile()

    @work(exclusive=True)
    async def catch_up(self) -> None:
        profile = await self.read()
        unsettled = any(each.rating is not None and each.provisional for each in profile.standings)
        self.show_hint(UNSETTLED if unsettled else "")
        if profile != self._shown:
            self._shown = profile
            self._sheet.show(profile, self.session.player.zone)


class _TheirProfile(ProfilePane):
    BINDINGS = [
        Binding("c", "challenge", "challenge", tooltip="Challenge the player to a match"),
        Binding("p", "report", "report", tooltip="Report the player to the operator"),
    ]

    async def read(self) -> Profile:
        page = cast(PlayerPage, self.page)
        if self._shown:
            page.profile = await self.session.history.profile(page.profile.player_id)
            page.title = page.profile.label
        return page.profile

    @property
    def _player_name(self) -> str:
        return cast(PlayerPage, self.page).profile.name

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._player_name != self.session.player.name

    def action_challenge(self) -> None:
        open_match_form(self.page, Against.PLAYER, chosen_config(self.page), self._player_name)

    def action_report(self) -> None:
        name = self._player_name
        ask_for_report(self.page, name, partial(self.session.use(Reports).report_player, name))


class _TheirReplays(ReplaysPane):
    @property
    def player_id(self) -> int:
        return cast(PlayerPage, self.page).profile.player_id


class PlayerPage(TabbedPage):
    """Any player's profile and public matches."""

    BANNER = "Player"

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile.label, [_TheirProfile, _TheirReplays], ProfilePane.KEY)
        self.profile = profile


@work
async def open_profile(page: SessionPage, name: str) -> None:
    profile = await page.session.history.profile(name)
    if page.is_active:
        page.app.push_screen(PlayerPage(profile))
