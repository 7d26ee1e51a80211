"""The screen of one match, from setting up to the result, for a player or a spectator."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from sshgame.backend import Displaced, MatchHandle, SessionEvent
from sshgame.games import SEATS, Phase, View
from sshgame.tui.boards import Tile
from sshgame.tui.kit import BAD, DIM, TEXT, Canvas, Hints, Line, Page, Region
from sshgame.tui.match import messages
from sshgame.tui.match.bar import clock_readings, draw_match_bar
from sshgame.tui.match.chat import Chat, chat_line
from sshgame.tui.match.clocks import until_change
from sshgame.tui.match.ending import Ending
from sshgame.tui.match.flagship import FlagshipBattle, FlagshipSetup
from sshgame.tui.match.fleet_setup import FleetSetup
from sshgame.tui.match.menu import match_menu
from sshgame.tui.match.salvo import SalvoBattle
from sshgame.tui.match.shooting import GunneryBattle
from sshgame.tui.match.station import Station
from sshgame.tui.pages.rules import RulesPage
from sshgame.tui.session_page import SessionPage

STATIONS: dict[str, tuple[type[Station[Any]], type[Station[Any]]]] = {
    "battleship": (FleetSetup, GunneryBattle),
    "salvo": (FleetSetup, SalvoBattle),
    "flagship": (FlagshipSetup, FlagshipBattle),
}
"""For each game, the station for setting up and the one for the battle."""

LONG_WAIT_SECONDS = 15
SPLASH = (Tile("✶", "lit", "burst", "deck"), Tile("◉", "lit"))
SPLASH_SECONDS = 0.11
_CHAT_MOVES = 6
"""The last line of chat stays in sight for this many moves."""


class MatchPage(SessionPage):
    status_align = "center"

    def __init__(self, handle: MatchHandle) -> None:
        super().__init__()
        self.handle = handle
        self.random = self.session.backend.random
        self.coach: Callable[[MatchPage], str] | None = None
        """Gives a guided match's advice for what is on the screen now."""
        self.ending: Ending | None = None
        self.seen = handle.view
        self.chat = Chat(self)
        self._chat_seq = handle.view.seq
        self._waiting_since = monotonic()
        self._sending = self._ticks_below = False
        self._splash: list[Tile] = []
        self.station = self._station_type()(self)
        self._follow_result()
        handle.listen(lambda: self.shell.call(self._changed))

    @property
    def game_view(self) -> View:
        return self.handle.view.game

    @property
    def playing(self) -> bool:
        return self.handle.seat is not None and not self.handle.view.game.outcome

    @property
    def against_person(self) -> bool:
        return self.handle.seat is not None and not any(
            p.computer for p in self.handle.view.players
        )

    @property
    def pressing(self) -> bool:
        """Whether someone is sitting there, waiting for this player."""
        return self.playing and self.against_person and not self.handle.view.config.clock.slow

    @property
    def can_chat(self) -> bool:
        return self.against_person and self.session.settings.chat

    def name_of(self, seat: int) -> str:
        return "You" if seat == self.handle.seat else self.handle.view.players[seat].name

    def send(self, move: object) -> None:
        async def moving(turn: int) -> None:
            try:
                await self.handle.move(str(move), turn)
            finally:
                self._sending = False

        if not self._sending:
            self._sending = True
            self.act(moving(self.game_view.turn))

    def _station_type(self) -> type[Station[Any]]:
        return STATIONS[self.game_view.game][self.game_view.phase is not Phase.SETUP]

    def _follow_result(self) -> None:
        if self.game_view.outcome and not self.ending:
            self.ending = Ending(self)
            if self.dialog is not self.chat:
                self.dialog = None

    def _changed(self) -> None:
        old, new = self.seen, self.handle.view
        self.seen = new
        if type(self.station) is not self._station_type():
            self.station = self._station_type()(self)
        elif new.seq != old.seq:
            self.station.update()
        if new.chat[-1:] != old.chat[-1:]:
            self._chat_seq = new.seq
        if new.game.turn != old.game.turn or new.game.phase is not old.game.phase:
            if self.notice and self.notice[1] is BAD:
                self.notice = None
            waited = self.handle.seat not in old.game.to_move
            if (
                waited
                and self.station.my_turn
                and monotonic() - self._waiting_since > LONG_WAIT_SECONDS
            ):
                self.shell.bell()
        if self.handle.seat in old.game.to_move:
            self._waiting_since = monotonic()
        moving = self.session.player.preferences.motion and self.handle.seat is not None
        landed = len(new.game.events) > len(old.game.events)
        if moving and landed and not self.shell.repaints.crowded:
            self._splash = list(SPLASH)
            self.after(SPLASH_SECONDS, self._advance_splash, redraw=False)
        self._follow_result()
        self.redraw()

    def _advance_splash(self) -> None:
        del self._splash[0]
        if self._splash:
            self.after(SPLASH_SECONDS, self._advance_splash, redraw=False)
        self.touch_up(lambda c: self.station.splash(c, self._splash[0] if self._splash else None))

    def _countdowns(self) -> list[float]:
        """Those that are shown outside the title bar."""
        others = (*map(self.handle.grace_left, SEATS), messages.first_move_left(self))
        return [left for left in others if left]

    def _wind_clocks(self) -> None:
        view = self.handle.view
        running = view.game.to_move if view.game.phase is Phase.SETUP else view.running
        clocks = [left for seat, left in clock_readings(self.handle).items() if seat in running]
        others = self._countdowns()
        if waits := [until_change(left) for left in clocks + others if left > 0]:
            self._ticks_below = bool(others)
            self.after(min(waits) + 0.05, self._tick, redraw=False)

    def _tick(self) -> None:
        if self._ticks_below:
            self.redraw()
        else:
            self.touch_up(lambda canvas: draw_match_bar(canvas, self.handle))
            self._wind_clocks()

    def news(self, news: SessionEvent) -> None:
        if isinstance(news, Displaced) and news.handle is self.handle:
            self.close()
            if isinstance(top := self.shell.top, Page):
                top.say("You have opened that match somewhere else.")

    def closed(self) -> None:
        self.handle.leave()

    def recent_chat(self) -> Line:
        view = self.handle.view
        fresh = view.chat and view.seq - self._chat_seq < _CHAT_MOVES
        return chat_line(self, view.chat[-1]) if fresh else ""

    def open_chat(self) -> None:
        self.ask(self.chat)

    def open_rules(self) -> None:
        self.open(RulesPage(self.game_view.game))

    def press_quickly(self, key: str) -> bool:
        return self.station.steer(key)

    def press(self, key: str) -> None:
        if (self.ending and self.ending.press(key)) or self.station.press(key):
            return
        if key == "?":
            self.open_rules()
        elif key in ("t", "T") and self.can_chat:
            self.open_chat()
        elif key in ("w", "W") and self.playing and self.against_person:
            self.act(self.handle.claim())
        elif (key in ("m", "M") and self.handle.seat is not None) or (
            key == "escape" and self.playing
        ):
            self.ask(match_menu(self))
        elif key == "escape":
            self.close()

    def draw_bar(self, canvas: Canvas, bar: Region) -> None:
        draw_match_bar(canvas, self.handle)
        self._wind_clocks()

    def draw(self, canvas: Canvas, area: Region) -> None:
        self.station.draw(canvas, area.shrink((0, 0, messages.ROWS, 0)))
        if self._splash:
            self.station.splash(canvas, self._splash[0])
        messages.draw_messages(canvas, area, self)
        if self.ending and not self.notice:
            self.ending.draw_buttons(canvas, Region(0, area.bottom, area.width, 1))

    def status(self) -> Line:
        view = self.game_view
        if self.ending:
            return ""
        if self.station.my_turn:
            return self.station.instruction()
        names = " and ".join(map(self.name_of, view.to_move))
        doing = "set up" if view.phase is Phase.SETUP else "move"
        return [
            ("Watching. " * (view.seat is None), DIM),
            (f"Waiting for {names} to {doing}.", TEXT),
        ]

    def hints(self) -> Hints:
        chat = [("t", "chat")] if self.can_chat else []
        if self.playing:
            return [*self.station.hints(), *chat, ("?", "rules"), ("esc", "menu")]
        menu = [] if self.handle.seat is None else [("m", "menu")]
        return [*self.station.hints(), *chat, *menu, ("?", "rules"), ("esc", "leave")]
