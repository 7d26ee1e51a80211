"""The first screen. Enter alone starts the likeliest quick match."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from sshgame.backend import KEY_BENEFITS, MatchConfig
from sshgame.text import sanitize
from sshgame.tui.kit import (
    ACCENT,
    DIM,
    GOOD,
    STRONG,
    TEXT,
    Canvas,
    Choices,
    Hints,
    Item,
    Line,
    Menu,
    Region,
    wrap,
)
from sshgame.tui.pages import notices
from sshgame.tui.pages.account import AccountPage
from sshgame.tui.pages.base import BoardPage
from sshgame.tui.pages.forms import ComputerForm, TermsForm
from sshgame.tui.pages.history import HistoryPage
from sshgame.tui.pages.leaderboard import LeaderboardPage
from sshgame.tui.pages.meeting import ask_for_code, friend_items, wait_for
from sshgame.tui.pages.parts import SIDEWAYS, WIDE, column, draw_tabs, rows_of
from sshgame.tui.pages.profile import open_profile
from sshgame.tui.pages.rules import RulesPage
from sshgame.tui.pages.scenery import LARGE_SHIP_ROWS, SHIP_ROWS, draw_scenery
from sshgame.tui.pages.slow import SlowPage
from sshgame.tui.pages.watch import WatchPage
from sshgame.tui.tutorial import LessonPage

_WAYS = 6
"""The rows in the list of ways to play."""
_NOBODY = "Nobody is waiting yet. Press Enter to be first, and play the computer until they come."


class LobbyPage(BoardPage):
    def __init__(self) -> None:
        super().__init__()
        self.heading = sanitize(self.session.settings.name)
        self._picked: MatchConfig | None = None
        self._ways, self._notices = Choices(), Choices()
        self._drawn_gist: object = None

    @property
    def config(self) -> MatchConfig:
        """Until the player picks a game, whatever someone is waiting for."""
        return self._picked or self.session.lobby.suggested_config

    def _pick(self, config: MatchConfig) -> None:
        self._picked, self._ways.index = config, 0

    def _pick_game(self, index: int) -> None:
        games = self.session.backend.games
        self._picked = self.session.backend.match_config(games[index % len(games)].name)

    def _game_index(self) -> int:
        games, game = self.session.backend.games, self.config.game
        return games.index(game) if game in games else 0

    def _ways_to_play(self) -> list[Item]:
        config, session = self.config, self.session
        new = config.game.name not in session.player.preferences.learnt
        unusual = config.variant.removeprefix(config.game.title).strip(" ()")

        def ask_friend() -> None:
            self.ask(Menu("Play a friend", friend_items(self, config), f"{config}. Not rated."))

        def ask_terms() -> None:
            self.ask(TermsForm(self, "Options and clock", config, self._pick))

        return [
            Item(
                [("Quick match", STRONG)],
                lambda: wait_for(self, session.lobby.seek(config)),
                detail=config.clock.label,
            ),
            Item("Play the computer", lambda: self.ask(ComputerForm(self, config)), "c"),
            Item("Play a friend", ask_friend, "f"),
            Item("Enter a code", partial(ask_for_code, self), "e"),
            Item("Options, clock", ask_terms, "o", unusual),
            Item(
                "Learn by playing",
                lambda: self.open(LessonPage(config.game.name, session.player.name)),
                "t",
                [("2 min", GOOD)] if new else "",
            ),
        ]

    def _places(self) -> list[Item]:
        return [
            Item("Watch", lambda: self.open(WatchPage()), "w"),
            Item("Slow games", lambda: self.open(SlowPage(self.config)), "s"),
            Item("Best", lambda: self.open(LeaderboardPage(self._game_index())), "b"),
            Item("Replays", lambda: self.open(HistoryPage()), "r"),
            Item("Profile", partial(open_profile, self), "p"),
            Item("Account", lambda: self.open(AccountPage()), "a"),
        ]

    def _notice_items(self, width: int) -> Iterator[Item]:
        session = self.session
        yield from (notices.challenge_item(self, seek, width) for seek in session.challenges)
        for match in session.matches:
            if match.your_move or not match.config.clock.slow:
                yield notices.own_match_item(self, match, width)
        yield from (notices.seek_item(self, seek, width) for seek in session.lobby.open_seeks)
        for match in session.lobby.live_matches:
            if all(player.player_id != session.player.id for player in match.players):
                yield notices.live_match_item(self, match, width, "Watch ")

    def _gist(self) -> object:
        """On a busy server matches begin all the time, and that repaints no lobby."""
        board = self.session.backend.lobby_feed
        matches = [match.id for match in board.matches] if len(board.matches) <= _WAYS else None
        return board.seeks, matches, board.draining

    def out_of_date(self) -> bool:
        return self._gist() != self._drawn_gist

    def draw(self, canvas: Canvas, area: Region) -> None:
        wide = area.width >= WIDE
        greeting = sanitize(self.session.settings.greeting)
        lines = wrap(greeting, min(area.width - 2, 120))[:5] if greeting else []
        spare = area.height - len(lines) - 11
        tall = [LARGE_SHIP_ROWS] * (area.width >= 120 and spare > LARGE_SHIP_ROWS + 3)
        picture = next((r for r in (*tall, *[SHIP_ROWS] * wide, 5) if r <= spare), 0)
        if picture:
            draw_scenery(canvas, rows_of(area, 0, picture), self.heading)
        for row, line in enumerate(lines, picture):
            canvas.fill(rows_of(area, row, 1), "spent")
            canvas.line(area, row, line, TEXT.on("spent"), align="center")
        below = rows_of(area, picture + len(lines))
        if wide:
            self._draw_side_by_side(canvas, column(below, 78 if area.width < 110 else 104))
        else:
            self._draw_stacked(canvas, column(below, 50))

    def _draw_side_by_side(self, canvas: Canvas, area: Region) -> None:
        roomy = area.height >= 19
        area = rows_of(area, (area.height > 11) + max(area.height - 20, 0) // 2)
        self._draw_games(canvas, area)
        canvas.line(area, 1 + roomy, self.config.game.summary, DIM, align="center")
        frames = rows_of(area, 2 + 2 * roomy + (12 <= area.height < 19), _WAYS + 2 + 2 * roomy)
        left, right = frames.split_vertical(area.width * 7 // 16)
        margin = (roomy, 0, roomy, 0)
        inside = canvas.box(left.shrink((0, 1, 0, 0)), [("Play", STRONG)], "panel").shrink(margin)
        self._draw_ways(canvas, inside.grow((0, 1, 0, 1)), "panel")
        inside = canvas.box(right, [("In harbour", STRONG)], "panel").shrink(margin)
        if not self._draw_notices(canvas, inside.grow((0, 1, 0, 1))):
            text = rows_of(inside, 1).shrink((0, 1, 0, 1))
            canvas.paragraph(text, 0, _NOBODY, DIM.on("panel"), align="center")
        self._draw_places(canvas, rows_of(area, frames.bottom - area.y + roomy, 1), self._places())

    def _draw_stacked(self, canvas: Canvas, area: Region) -> None:
        self._draw_games(canvas, area)
        self._draw_ways(canvas, rows_of(area, 1, _WAYS), "page")
        board = rows_of(area, 1 + _WAYS, min(area.height - _WAYS - 3, 9))
        canvas.fill(board, "panel")
        if not self._draw_notices(canvas, board):
            nobody = _NOBODY.partition(" Press")[0]
            canvas.line(board, (board.height - 1) // 2, nobody, DIM.on("panel"), align="center")
        places, top = self._places(), board.bottom - area.y
        self._draw_places(canvas, rows_of(area, top, 1), places[:3])
        self._draw_places(canvas, rows_of(area, top + 1, 1), places[3:])

    def _draw_games(self, canvas: Canvas, area: Region) -> None:
        titles = [game.title for game in self.session.backend.games]
        draw_tabs(canvas, area, titles, self._game_index(), self._pick_game)

    def _draw_ways(self, canvas: Canvas, area: Region, ground: str) -> None:
        self._ways.items = self._ways_to_play()
        self._ways.draw(canvas, area, ground)

    def _draw_notices(self, canvas: Canvas, area: Region) -> bool:
        shown = islice(self._notice_items(area.width - 6), area.height)
        self._notices.items, self._drawn_gist = notices.numbered(shown), self._gist()
        self._notices.index = 0
        self._notices.draw(canvas, area, "panel", active=False)
        return bool(self._notices.items)

    def _draw_places(self, canvas: Canvas, row: Region, places: list[Item]) -> None:
        labels = [f"{place.key} {place.label}" for place in places]
        gap = min((row.width - sum(map(len, labels))) // len(labels), 6)
        x = row.x + (row.width - sum(map(len, labels)) - gap * (len(labels) - 1)) // 2
        for place, label in zip(places, labels, strict=True):
            canvas.put(canvas.put(x, row.y, place.key, ACCENT), row.y, label[1:])
            canvas.hotspot(Region(x, row.y, len(label), 1), partial(Choices([place]).choose, 0))
            x += len(label) + gap

    def corner(self) -> Line:
        return self.session.player.name

    def status(self) -> Line:
        if self.session.backend.lobby_feed.draining:
            return [("The server restarts soon: no new matches.", ACCENT)]
        if not self.session.player.guest:
            return ""
        short = "Guest: an SSH key keeps your name."
        return [(KEY_BENEFITS if self.shell.size.width >= WIDE else short, DIM)]

    def press(self, key: str) -> None:
        self._ways.items = self._ways_to_play()
        if key in SIDEWAYS:
            self._pick_game(self._game_index() + SIDEWAYS[key])
        elif key == "?":
            self.open(RulesPage(self.config.game.name))
        elif key in ("q", "Q"):
            self.close()
        elif key == "escape":
            self.ask(Menu("Menu", [*self._places(), Item("Quit", self.close, "q")]))
        elif key.isdigit():
            self._notices.press(key)
        elif len(key) > 1 or key in "jk":
            self._ways.press(key)
        else:
            # A short cut leaves the cursor alone, so that Enter is still a quick match.
            Choices([*self._ways.items, *self._places()]).press(key)

    def hints(self) -> Hints:
        return [("enter", "play"), ("←→", "game"), ("?", "rules"), ("esc", "menu"), ("q", "quit")]
