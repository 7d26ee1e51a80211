"""Placing a fleet for Salvo."""

from sshgame.games.shooting.fleets import Ship
from sshgame.tui.games.shooting.setup import FleetSetup


class SalvoSetup(FleetSetup):
    def ship_detail(self, ship: Ship) -> str:
        return "1 shot " if ship.shots == 1 else f"{ship.shots} shots"
