"""The named choices of options that Battleship and Salvo share."""

from sshgame.games.base import Preset

TRADITIONAL = Preset("traditional", "Traditional", {}, "Four ships, of 5, 4, 3 and 2 squares.")
FIVE_SHIPS = Preset("five", "Five ships", {"fleet": "five"}, "Ships of 5, 4, 3, 3 and 2 squares.")
