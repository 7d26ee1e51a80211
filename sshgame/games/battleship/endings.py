"""The words for the ways that Battleship's rules end a match."""

from sshgame.games.base import Reason
from sshgame.games.endings import Ending, Endings

ENDINGS: Endings = {Reason.FLEET_SUNK: Ending("lost every ship")}
