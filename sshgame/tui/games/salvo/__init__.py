"""Salvo on screen."""

from sshgame.tui.games.base import GameScreens
from sshgame.tui.games.salvo.play import SalvoPanel, log_line
from sshgame.tui.games.salvo.tiles import SalvoReplay
from sshgame.tui.games.shooting.setup import FleetSetup

SCREENS = GameScreens(
    setup_panel=FleetSetup,
    play_panel=SalvoPanel,
    log_line=log_line,
    replay=SalvoReplay,
)
