"""Battleship's replay."""

from sshgame.games.battleship.rules import Shot
from sshgame.tui.games.shooting.replay import ShootingReplay


class BattleshipReplay(ShootingReplay):
    """Each step is one shot, the player's or the opponent's."""

    def commentary(self, step: int) -> str:
        events = self.study.positions[step].events
        if events and isinstance(shot := events[-1], Shot) and shot.seat != self.study.seat:
            name = self.study.name_of(shot.seat)
            return f"Turn {step}: {name} fired at {shot.square}: {shot.result}."
        return super().commentary(step)
