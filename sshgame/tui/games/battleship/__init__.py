"""Battleship on screen."""

from sshgame.tui.games.base import GameScreens
from sshgame.tui.games.battleship.play import BattleshipPanel, log_line
from sshgame.tui.games.battleship.replay import BattleshipReplay
from sshgame.tui.games.shooting.setup import FleetSetup

SCREENS = GameScreens(
    setup_panel=FleetSetup,
    play_panel=BattleshipPanel,
    log_line=log_line,
    replay=BattleshipReplay,
)
