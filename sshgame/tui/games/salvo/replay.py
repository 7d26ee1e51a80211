"""Salvo's replay."""

from sshgame.games.salvo.deduction import Deduction
from sshgame.games.shooting.rules import ShootingView
from sshgame.tui.board import Scale, Tiles
from sshgame.tui.games.salvo.tiles import overview_tiles
from sshgame.tui.games.shooting.replay import ShootingReplay


class SalvoReplay(ShootingReplay):
    def known_tiles(self, view: ShootingView, scale: Scale) -> Tiles:
        """The shots look as they did in the match. The other squares are left to the heat map."""
        seat = self.study.seat
        tiles = overview_tiles(Deduction.of(view, seat), {}, scale, latest_lit=False)
        return {square: tiles[square] for square in view.tried_by(seat)}
