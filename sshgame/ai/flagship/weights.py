"""The weights of the evaluation. `benchmarks.strength.flagship.fit_weights` fits them."""

from pathlib import Path
from typing import Annotated

import msgspec

Size = Annotated[float, "above 0"]
Share = Annotated[float, "between 0 and 1"]
Signed = Annotated[float, "of either sign"]


class Weights(msgspec.Struct, frozen=True):
    # What the model of material leaves out, in points
    win: Size
    loss: Size
    """Multiply what taking the Flagship is worth, and what losing it costs."""
    boldness: Signed
    """Added to each attack of ours."""
    secrecy: Share
    """How far to trust the model on it. Announced ships also do worse for being in front."""
    unmasking: Size
    """Multiplies what their secrecy is worth, against ours."""
    flagship_secret: Size
    """Of keeping a Flagship unknown, for each Submarine that could hunt it."""
    finding_flagship: Size
    """Of unmasking theirs, for each of our Submarines."""

    # How an exchange goes
    trap: Share
    """How often they recapture when it loses more in the end. They cannot see our reserve."""
    read: Share
    """How often they attack one of our hidden ships as if they knew it."""
    daring: Share
    caution: Size
    """The chance that they attack a hidden ship, and what each point of risk takes off it."""
    submarine_daring: Share
    """The least such chance for a Submarine."""
    recapture: Share
    """Our own recaptures count for less, since we may not be able to spare the move."""
    counter: Share
    """How much of their best threat is carried out, if we attack elsewhere."""
    pressure: Share
    fork: Share
    """Of the best threat and the second best, when the other side can answer one."""

    # Avoiding a draw
    late_attack: Size
    """Added to every attack of ours by the time that a draw falls due."""
    passive_attack: Size
    """Added to that against an enemy that starts no fights, and so will make no mistakes."""
    lead_attack: Size
    """Added to that for each point of our lead, since a draw would then cost more."""
    welcome: Size
    passive_welcome: Size
    """The part of all that which is taken off their attacks, since those put off the draw too."""
    undo: Size
    repeat: Size
    """The costs of going back, and of a move made before. One ship cannot catch another."""
    parried: Share
    """The share of the pressure of our threats that is lost on a passive fleet, which dodges."""
    tiring: Size
    """The cost of moving a ship, for each of our last few moves that it has made in vain."""
    squeeze: Size
    """For each row that a ship goes forward against a passive fleet, to take away its room."""

    # Routes to an attack
    approach: Size
    late_approach: Size
    """Of the attacks that we are moving towards: at first, and in a chase."""
    per_move: Share
    """What is left of an attack's promise for each further move that it needs."""
    past_own_ship: Share
    past_danger: Share
    """What is left of a route through a square that one of ours must leave, or that is unsafe."""
    unsafe: Size
    """A square is unsafe if an attack at once would cost this many points."""
    shielded: Share
    """What is left of an attack on a ship that has another in front of it."""
    undefended: Share
    """The chance that a target has lost its defenders by the time that we arrive."""
    least_prize: Size
    bluff: Size
    """A hidden ship also closes on ships that must fear it, so its moves do not give it away."""

    # Formation
    danger: Size
    cover: Size
    exposure: Size
    """Of the attacks that they are nearing, of our recaptures, and of what we would lose."""
    fear_per_move: Share
    """What is left of a danger for each further move that it needs."""
    finishing: Share
    """With a winning lead, this share of the care for formation gives way to finishing."""
    advance: Size
    company: Size
    """For each row up to the middle of the board, and for each of up to three neighbours."""
    hidden_advance: Signed
    """Added for every eight rows, for a ship that is still unknown."""
    heavy_advance: Signed
    submarine_advance: Signed
    subchaser_advance: Signed
    """The same for ships of 6 and 8, for Submarines and for Subchasers."""

    # The chase
    chase: Size
    urgent_chase: Size
    """Of the quarry's confinement: always, and added by the time that a draw falls due."""
    caught: Size
    """A quarry that has fought counts as this much more confined than it is now."""
    closing_room: Size
    present_room: Size
    """Of its room if the hunters close in as it flees, and if they stay."""
    hunter_distance: Size
    helper_distance: Size
    edge_distance: Size
    row: Size
    """What each square of these takes from its confinement. Our own back row is the best trap."""


WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FITTED = msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
