"""A competition's matches in play: the player's own, and then the leaders'."""

from collections.abc import Callable

from sshgame.backend.competition.view import Competition, Pairing
from sshgame.tui.drawing import CURSOR, DIM, GOOD, Canvas
from sshgame.tui.screens.competitions.live_list import LiveList
from sshgame.tui.widgets.players import versus


class MatchesInPlay(LiveList):
    def __init__(self, player_id: int, open_match: Callable[[str, bool], object]) -> None:
        """`open_match` gets a match's id, and whether it is the player's own."""
        super().__init__()
        self._player_id, self._open_match = player_id, open_match
        self._competition: Competition | None = None
        self._own: int | None = None
        self._pairings: list[Pairing] = []

    def show(self, competition: Competition) -> None:
        own = competition.standing_of(self._player_id)
        self._competition, self._own = competition, own.number if own else None
        self._pairings = sorted(competition.in_play, key=lambda p: self._own not in p.entrants)
        self.row_keys = [pairing.match_id for pairing in self._pairings]
        self.redraw()

    def open_marked(self) -> None:
        for pairing in self._pairings[self.cursor :][:1]:
            assert pairing.match_id
            self._open_match(pairing.match_id, self._own in pairing.entrants)

    def clicked(self, index: int) -> None:
        self.mark(index)
        self.open_marked()

    def draw(self, canvas: Canvas) -> None:
        inside, shown, lit = self.draw_frame(canvas, "In play", "None just now.")
        for y, index in enumerate(shown):
            assert self._competition
            entrants = self._pairings[index].entrants
            players = [self._competition.entrant(number).player for number in entrants]
            names = versus(players, inside.width - len(" watch"))
            verb = ("play", GOOD) if self._own in entrants else ("watch", DIM)
            if index == lit:
                names, verb = [(text, CURSOR) for text, _ in names], (verb[0], CURSOR)
            ground = None if index == lit else "panel"
            canvas.line(inside, y, names, on=ground)
            canvas.line(inside, y, [verb], align="right", on=ground)
