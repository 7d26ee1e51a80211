"""What an attack is worth once every recapture has been made. Points are the thinker's.

An attacker stays in front of its target. So whichever survives can be attacked at once from the
square that the loser left, by any ship beside it, and so on until one side stops. The ships beside
each of the two squares are that side's reserve: a sorted tuple of kinds.
"""

from sshgame.ai.flagship.bitboards import OURS, THEIRS
from sshgame.ai.flagship.material import POINTS, Material, fleets_of, material_of
from sshgame.ai.flagship.position import OUR_HIDDEN, OUR_KNOWN, THEIR_KNOWN, our_rank
from sshgame.ai.flagship.ranks import BEATS, FLAGSHIP, RANKS, SUBMARINE, ends_match
from sshgame.ai.flagship.weights import Weights
from sshgame.games.flagship.view import FlagshipView

Reserve = tuple[int, ...]

SUREST = 0.75
"""No lead is trusted further than this chance of winning."""
UNLIKELY = 0.02
"""Less likely recaptures are left out, unless they would end the match."""

_SINKS = [[other for other in RANKS if not BEATS[rank][other]] for rank in RANKS]


def _survivor(rank: int, other: int) -> int | None:
    """The side whose ship is left to be recaptured, if there is one and the match goes on."""
    if rank == other or ends_match(rank, other):
        return None
    return OURS if BEATS[rank][other] else THEIRS


_SURVIVOR = [[_survivor(rank, other) for other in RANKS] for rank in RANKS]


class Exchanges:
    def __init__(
        self, view: FlagshipView, chances: dict[int, list[float]], weights: Weights
    ) -> None:
        """`chances` has the chance of each rank for each of their kinds."""
        self.chances, self._weights = chances, weights
        self.work = 0
        """How many recaptures have been worked out."""
        fleets = fleets_of(view)
        ours, hidden, theirs, _ = fleets
        material = material_of(fleets, weights.secrecy)
        self.lead = material.lead
        # The side that is behind has more to gain from a sudden end, and less to lose.
        chance = min(SUREST, max(1 - SUREST, material.chance))
        self.win, self.loss = weights.win * POINTS / chance, weights.loss * POINTS / (1 - chance)
        self._our_secret = list(material.our_secrecy)
        self._our_secret[FLAGSHIP] = weights.flagship_secret * theirs[SUBMARINE]
        self._their_secret = [weights.unmasking * points for points in material.their_secrecy]
        self._their_secret[FLAGSHIP] = weights.finding_flagship * ours[SUBMARINE]
        self.swing = [[self._swing(rank, other, material) for other in RANKS] for rank in RANKS]
        """What they lose less what we lose, by our rank and theirs."""

        self.feared = [
            sum(hidden[rank] * self.swing[rank][other] for rank in RANKS) / max(1, sum(hidden))
            for other in RANKS
        ]
        """What each rank of theirs must expect to lose against one of our hidden ships."""
        self._daring = [
            min(1.0, max(0.1, weights.daring - weights.caution * loss)) for loss in self.feared
        ]
        self._daring[SUBMARINE] = max(weights.submarine_daring, self._daring[SUBMARINE])

        self._holdings: dict[Reserve, list[tuple[float, int, Reserve]]] = {}
        self._our_replies: dict[tuple[int, Reserve, Reserve], float] = {}
        self._their_replies: dict[tuple[int, Reserve, Reserve], float] = {}
        self._attacks: dict[tuple[int, int, Reserve, Reserve], float] = {}
        self._threats: dict[tuple[int, Reserve, Reserve], float] = {}

    def fight(self, ours: int, theirs: int, rank: int) -> float:
        """Return our gain from one fight between two kinds, if theirs has this rank."""
        return self._exchange(ours, theirs, rank, (), ())

    def attack(self, attacker: int, target: int, ours: Reserve, theirs: Reserve) -> float:
        """Return what we expect from an attack. The attacker is not in its reserve."""
        key = (attacker, target, ours, theirs)
        gain = self._attacks.get(key)
        if gain is None:
            gain = 0.0
            for rank, chance in enumerate(self.chances[target]):
                if chance:
                    gain += chance * self._exchange(attacker, target, rank, ours, theirs)
            self._attacks[key] = gain
        return gain

    def threat(self, target: int, ours: Reserve, theirs: Reserve) -> float:
        """Return what we expect if any of their reserve may attack. It is a gain for a trap."""
        if target < OUR_HIDDEN:
            return self._their_reply(our_rank(target), ours, theirs)
        key = (target, ours, theirs)
        gain = self._threats.get(key)
        if gain is None:
            gain = attempts = 0.0
            for rank, (chance, attacker, rest) in enumerate(self._holding(theirs)):
                if chance:
                    result = self._exchange(target, attacker, rank, ours, rest)
                    attempt = chance * self._daring[rank]
                    gain += attempt * (result if result < 0 else (1 - self._weights.read) * result)
                    attempts += attempt
            gain = self._threats[key] = gain / max(1.0, attempts)
        return gain

    def _swing(self, rank: int, other: int, material: Material) -> float:
        if ends_match(rank, other):
            return self.win if rank == SUBMARINE else -self.loss
        sunk = 0.0 if BEATS[other][rank] else material.their_worth[other]
        lost = 0.0 if BEATS[rank][other] else material.our_worth[rank]
        return sunk - lost

    def _exchange(self, own: int, enemy: int, rank: int, ours: Reserve, theirs: Reserve) -> float:
        """One fight, and all that follows."""
        own_rank = our_rank(own)
        gain, survivor = self.swing[own_rank][rank], _SURVIVOR[own_rank][rank]
        # Both ships are announced, whichever sinks.
        gain += self._their_secret[rank] * (1 - self.chances[enemy][rank])
        if own >= OUR_HIDDEN:
            gain -= self._our_secret[own_rank]
        if survivor == OURS and theirs:
            gain += self._their_reply(own_rank, ours, theirs)
        elif survivor == THEIRS and ours:
            gain += self._weights.recapture * self._our_reply(rank, ours, theirs)
        return gain

    def _our_reply(self, rank: int, ours: Reserve, theirs: Reserve) -> float:
        key = (rank, ours, theirs)
        best = self._our_replies.get(key)
        if best is None:
            self.work += 1
            best = 0.0
            for place, kind in enumerate(ours):
                if not BEATS[rank][our_rank(kind)]:
                    rest = ours[:place] + ours[place + 1 :]
                    best = max(best, self._exchange(kind, THEIR_KNOWN + rank, rank, rest, theirs))
            self._our_replies[key] = best
        return best

    def _their_reply(self, own: int, ours: Reserve, theirs: Reserve) -> float:
        """They make the best recapture for which they turn out to have the ship."""
        key = (own, ours, theirs)
        expected = self._their_replies.get(key)
        if expected is None:
            self.work += 1
            holding = self._holding(theirs)
            options = []
            for rank in _SINKS[own]:
                chance, kind, rest = holding[rank]
                if chance > UNLIKELY or (chance and own == FLAGSHIP):
                    options.append(
                        (self._exchange(OUR_KNOWN + own, kind, rank, ours, rest), chance)
                    )
            expected, undecided = 0.0, 1.0
            for result, chance in sorted(options):
                # A lone ship has only one rank, so its chances add up.
                taken = min(undecided, chance if len(theirs) == 1 else undecided * chance)
                expected += taken * (result if result < 0 else self._weights.trap * result)
                undecided -= taken
            self._their_replies[key] = expected
        return expected

    def _holding(self, theirs: Reserve) -> list[tuple[float, int, Reserve]]:
        """By rank: the chance that the reserve has one, the likeliest kind, and the others."""
        holding = self._holdings.get(theirs)
        if holding is None:
            self.work += 2
            holding = self._holdings[theirs] = []
            reserve = [self.chances[kind] for kind in theirs]
            others = [theirs[:place] + theirs[place + 1 :] for place in range(len(theirs))]
            for rank in RANKS:
                none, likeliest = 1.0, 0
                for place, chances in enumerate(reserve):
                    none *= 1 - chances[rank]
                    if chances[rank] > reserve[likeliest][rank]:
                        likeliest = place
                holding.append((1 - none, theirs[likeliest], others[likeliest]))
        return holding
