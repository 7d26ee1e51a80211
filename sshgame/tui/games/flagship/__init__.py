"""Flagship on screen."""

from sshgame.tui.games.base import GameScreens
from sshgame.tui.games.flagship.play import FlagshipPanel, log_line
from sshgame.tui.games.flagship.replay import FlagshipReplay
from sshgame.tui.games.flagship.setup import FlagshipSetup
from sshgame.tui.games.flagship.tiles import SIDE_INKS

SCREENS = GameScreens(
    setup_panel=FlagshipSetup,
    play_panel=FlagshipPanel,
    log_line=log_line,
    replay=FlagshipReplay,
    side_inks=SIDE_INKS,
)
