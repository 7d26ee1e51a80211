"""A player's ratings, records and personal bests in each game."""

from collections.abc import Mapping, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from sshgame.backend.history.profile import GameStats, Profile
from sshgame.backend.rating.records import WinLossRecord
from sshgame.dates import short_date
from sshgame.games import GAMES
from sshgame.tui.drawing import ACCENT, DIM, GOOD, STRONG, TEXT, Canvas, Span, line_width
from sshgame.tui.screens.base import BACK, SessionPage
from sshgame.tui.screens.forms import ask_for_report
from sshgame.tui.screens.help import HELP, open_help
from sshgame.tui.screens.history.matches import HistoryScreen
from sshgame.tui.screens.meeting import ChallengeForm
from sshgame.tui.widgets import DrawnWidget, KeyBar, StatusLine, TitleBar, to_content
from sshgame.tui.widgets.charts import draw_sparkline

UNSETTLED = "? marks a rating that is not settled."
_WORDS = (" won  ", " drawn  ", " lost")
_LETTERS = ("W ", "D ", "L")


def open_profile(page: SessionPage, name: str | None = None) -> None:
    """Without a name, the player's own. A refusal is shown on the page."""

    def show(profile: Profile) -> None:
        if page.client.screen is page:
            page.client.push_screen(ProfileScreen(profile))

    page.act(page.session.history.profile(name), show)


def _record_line(
    against: str, record: WinLossRecord, words: Sequence[str], digits: Sequence[int] = (1, 1, 1)
) -> list[Span]:
    line = [(against, TEXT)]
    for count, word, width in zip(record, words, digits, strict=True):
        line += [(f"{count:{width}}", STRONG), (word, DIM)]
    return line


def _records(stats: GameStats) -> dict[str, WinLossRecord]:
    """The total against computers stands only where the levels do not add up to it."""
    records = {"People": stats.against_players}
    levels = stats.against_levels
    if not levels or sum(map(sum, levels.values())) != sum(stats.against_computers):
        records["Computers"] = stats.against_computers
    return records | {level.capitalize(): record for level, record in levels.items()}


class WinsAndLosses(Widget):
    def __init__(self, records: Mapping[str, WinLossRecord]) -> None:
        super().__init__()
        self._records = records

    def render(self) -> Content:
        digits = [len(str(max(column))) for column in zip(*self._records.values(), strict=True)]
        for words in (_WORDS, _LETTERS):
            lines = [
                _record_line(f"{whom:11}", record, words, digits)
                for whom, record in self._records.items()
            ]
            if max(map(line_width, lines)) <= self.content_size.width:
                break
        return Content("\n").join(map(to_content, lines))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._records)


def _bests(stats: GameStats) -> Static:
    lines: list[list[Span]] = []
    for best in stats.bests:
        lines.append([(f"{best.label:16}", TEXT), (best.text, STRONG)])
        if best.rules:
            lines.append([(f" {best.rules}", DIM)])
    return Static(Content("\n").join(map(to_content, lines)), classes="bests")


class RatingChart(DrawnWidget):
    def __init__(self, ratings: Sequence[int]) -> None:
        super().__init__()
        self._ratings = ratings

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "panel")
        if self._ratings:
            draw_sparkline(canvas, canvas.region, self._ratings)
        else:
            canvas.line(canvas.region, canvas.height // 2, "No rated match yet.", DIM, on="panel")


def _title(stats: GameStats) -> Content:
    rating = "unrated"
    if stats.rating is not None:
        rating = f"{stats.rating}?" if stats.provisional else str(stats.rating)
    return to_content([(f"{GAMES[stats.game].title} ", GOOD), (rating, ACCENT)])


class ProfileScreen(SessionPage):
    BINDINGS = [
        Binding("r,enter", "replays", "replays", tooltip="The player's finished matches"),
        Binding("c", "challenge", "challenge", tooltip="Challenge the player to a match"),
        Binding("p", "report", "report", tooltip="Report the player to the operator"),
        HELP,
        BACK,
    ]

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self._own = profile.name == self.session.player.name
        self.title = profile.label
        self.sub_title = f"since {short_date(profile.since)}"

    def compose(self) -> ComposeResult:
        standings = self._profile.standings
        yield TitleBar()
        if score := self._profile.score:
            yield Static(to_content(_record_line("Your score: ", score, _WORDS)), id="score")
        with VerticalScroll():
            if trophies := self._profile.trophies:
                lines = [to_content([("★ ", ACCENT), (str(each), TEXT)]) for each in trophies]
                yield Static(Content("\n").join(lines), id="trophies")
            for stats in standings:
                with Horizontal(classes="panel") as panel:
                    panel.border_title = _title(stats)
                    yield WinsAndLosses(_records(stats))
                    if stats.bests:
                        yield _bests(stats)
                    yield RatingChart(stats.ratings)
        unsettled = any(stats.rating is not None and stats.provisional for stats in standings)
        yield StatusLine([(UNSETTLED, DIM)] if unsettled else "")
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action in ("challenge", "report") and self._own)

    def action_replays(self) -> None:
        self.client.push_screen(HistoryScreen(None if self._own else self._profile.name))

    def action_challenge(self) -> None:
        name, config = self._profile.name, self.session.lobby.suggested_config
        self.client.push_screen(ChallengeForm(self, name, config))

    def action_report(self) -> None:
        name = self._profile.name
        ask_for_report(self, name, partial(self.session.reports.report_player, name))

    def action_help(self) -> None:
        open_help(self)
