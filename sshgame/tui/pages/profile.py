"""A player's ratings and record in each game."""

from functools import partial

from sshgame.backend import GameStats, Profile, WinLossRecord
from sshgame.games import GAMES
from sshgame.tui.kit import ACCENT, DIM, GOOD, STRONG, TEXT, Canvas, Hints, Line, Region, centred
from sshgame.tui.pages.charts import draw_sparkline
from sshgame.tui.pages.forms import TermsForm
from sshgame.tui.pages.history import HistoryPage
from sshgame.tui.pages.meeting import challenge
from sshgame.tui.pages.parts import WIDE, column, day, rows_of
from sshgame.tui.session_page import SessionPage


async def show_profile(page: SessionPage, name: str | None) -> None:
    profile = await page.session.history.profile(name)
    if page.shell.screen_stack[-1:] == [page]:
        page.shell.call(lambda: page.open(ProfilePage(profile)))


def open_profile(page: SessionPage, name: str | None = None) -> None:
    page.act(show_profile(page, name))


def _record(against: str, record: WinLossRecord, width: int) -> Line:
    words = (" won  ", " drawn  ", " lost") if width >= 38 else ("W ", "D ", "L")
    counts = (((str(n), STRONG), (word, DIM)) for n, word in zip(record, words, strict=True))
    return [(against.ljust(11), TEXT), *(span for count in counts for span in count)]


class ProfilePage(SessionPage):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.heading, self._profile = profile.name, profile
        self._own = profile.name == self.session.player.name

    def corner(self) -> Line:
        return [(f"since {day(self._profile.since)}", DIM)]

    def draw(self, canvas: Canvas, area: Region) -> None:
        standings = self._profile.standings
        height = min(area.height // len(standings), 9)
        area = centred(column(area, 96), 96, height * len(standings))
        for index, standing in enumerate(standings):
            self._draw_standing(canvas, rows_of(area, index * height, height), standing)

    def _draw_standing(self, canvas: Canvas, frame: Region, standing: GameStats) -> None:
        rating = f"{standing.rating}{'?' * standing.provisional}" if standing.rating else "unrated"
        title = [(f"{GAMES[standing.game].title} ", GOOD), (rating, ACCENT)]
        inside = canvas.box(frame, title, "panel")
        if frame.width >= WIDE:
            words, chart = inside.split_vertical(inside.width - 30)
            words = rows_of(words, (words.height - 2) // 2)
        else:
            words, chart = inside.split_horizontal(2)
        records = (("People", standing.against_players), ("Computers", standing.against_computers))
        for row, (against, record) in enumerate(records):
            canvas.line(words, row, _record(against, record, words.width), on="panel")
        if standing.ratings:
            draw_sparkline(canvas, chart, standing.ratings)
        else:
            hint = "No rated match yet."
            canvas.line(chart, chart.height // 2, hint, DIM.on("panel"))

    def status(self) -> Line:
        unsure = any(each.rating and each.provisional for each in self._profile.standings)
        return [("? marks a rating that is not settled.", DIM)] if unsure else ""

    def press(self, key: str) -> None:
        name = self._profile.name
        if key in ("r", "R", "enter"):
            self.open(HistoryPage(None if self._own else name))
        elif key in ("c", "C") and not self._own:
            send = partial(challenge, self, name=name)
            self.ask(
                TermsForm(self, f"Challenge {name}", self.session.lobby.suggested_config, send)
            )
        elif key in ("escape", "q"):
            self.close()

    def hints(self) -> Hints:
        return [("r", "replays"), *[("c", "challenge")] * (not self._own), ("esc", "back")]
