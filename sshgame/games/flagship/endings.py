"""The words for the ways that Flagship's rules end a match."""

from sshgame.games.base import Reason
from sshgame.games.endings import Ending, Endings
from sshgame.games.flagship.board import QUIET_MOVES_TO_DRAW

ENDINGS: Endings = {
    Reason.FLAGSHIP_TAKEN: Ending("lost the Flagship to a Submarine"),
    Reason.FLEET_SUNK: Ending("lost every ship", "A draw: both fleets went down."),
    Reason.NO_MOVE: Ending("had no move left"),
    Reason.NO_ATTACKS: Ending(no_winner=f"A draw: {QUIET_MOVES_TO_DRAW} moves without an attack."),
}
