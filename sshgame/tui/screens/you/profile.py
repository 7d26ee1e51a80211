"""A player's ratings, records and personal bests in each game."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from sshgame.backend.history.profile import GameStats, Profile
from sshgame.backend.moderation.reports import Reports
from sshgame.backend.rating.records import WinLossRecord
from sshgame.dates import date
from sshgame.games import GAMES
from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT, Canvas, Line, Span
from sshgame.tui.screens.base import SessionPage
from sshgame.tui.screens.play import Against, ask_for_report, chosen_config, open_match_form
from sshgame.tui.screens.tabs import Pane, TabbedPage, lobby_tab
from sshgame.tui.screens.you.replays import ReplaysPane
from sshgame.tui.widgets import Drawing, to_content
from sshgame.tui.widgets.charts import draw_sparkline

UNSETTLED = "? marks a rating that is not settled."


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


def _figures(stats: GameStats) -> Content:
    lines = _record_lines(_records(stats)) or [[("Not played yet.", DIM)]]
    for best in stats.bests:
        lines.append([(f"{best.label:16}", TEXT), (best.text, STRONG)])
        if best.rules:
            lines.append([(f" {best.rules}", DIM)])
    return to_content(*lines)


def _draw_ratings(ratings: Sequence[int], canvas: Canvas) -> None:
    canvas.fill(canvas.region, "panel")
    draw_sparkline(canvas, canvas.region, ratings)


def _game_panel(stats: GameStats) -> Widget:
    title: list[Span] = [(GAMES[stats.game].title, STRONG)]
    if stats.rating is not None:
        title.append((f" {stats.rating}{'?' if stats.provisional else ''}", ACCENT))
    chart = [Drawing(partial(_draw_ratings, stats.ratings))] if len(stats.ratings) > 1 else []
    panel = Horizontal(Static(_figures(stats)), *chart, classes="panel")
    panel.border_title = to_content(title)
    return panel


def _honours(profile: Profile) -> list[Line]:
    lines = _record_lines({"Your score": profile.score}) if profile.score else []
    return [*lines, *([("★ ", ACCENT), (str(each), TEXT)] for each in profile.trophies)]


@lobby_tab
class ProfilePane(Pane):
    PAGE, TITLE, ORDER, KEY = "You", "Profile", 1, "p"
    SUMMARY = "Your ratings and record"

    def __init__(self) -> None:
        super().__init__()
        self._shown: Profile | None = None
        self._panels = VerticalScroll()

    def compose(self) -> ComposeResult:
        yield self._panels

    async def read(self) -> Profile:
        return await self.session.history.profile()

    @work(exclusive=True)
    async def catch_up(self) -> None:
        profile = await self.read()
        unsettled = any(each.rating is not None and each.provisional for each in profile.standings)
        self.show_hint(UNSETTLED if unsettled else "")
        if profile != self._shown:
            self._shown = profile
            since = date(profile.since, self.session.player.zone)
            name = [(profile.label, ACCENT), (f"  since {since}", DIM)]
            self._panels.remove_children()
            self._panels.mount(
                Static(to_content(name, *_honours(profile)), classes="honours"),
                *map(_game_panel, profile.standings),
            )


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
