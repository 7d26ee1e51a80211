"""The words for the ways that Salvo's rules end a match."""

from sshgame.games.base import Reason
from sshgame.games.endings import Ending, Endings

ENDINGS: Endings = {Reason.FLEET_SUNK: Ending("lost every ship", "A draw: both fleets went down.")}
