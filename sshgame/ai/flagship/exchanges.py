"""What an attack is worth once every recapture has been made. Points are the thinker's.

An attacker stays in front of its target. So whichever survives can be attacked at once from the
square that the loser left, by any ship beside it, and so on until one side stops. The ships beside
each of the two squares are that side's reserve: a sorted tuple of kinds.
"""

from sshgame.ai.flagship.position import OUR_HIDDEN, OUR_KNOWN, THEIR_KNOWN, our_rank
from sshgame.ai.flagship.ranks import BEATS, FLAGSHIP, RANKS, SUBMARINE, afloat, ends_match, worth
from sshgame.games.flagship.view import FlagshipView

Reserve = tuple[int, ...]

WIN, LOSS = 20.0, -69.0
SECRET = 0.21
"""The share of our ship's worth that lies in its being unknown."""
FLAGSHIP_SECRET = 0.67
"""What it is worth to keep a Flagship unknown, for each Submarine that could hunt it."""
TRAP = 0.51
"""How often they recapture when it loses more in the end. They cannot see our reserve."""
READ = 0.16
"""How often they attack one of our hidden ships as if they knew it."""
DARING, CAUTION = 0.83, 0.094
"""The chance that they attack a hidden ship, and what each point of risk takes off it."""
OUR_RECAPTURE = 0.71
"""Our own recaptures count for less, since the search may find that we cannot spare the move."""
UNLIKELY = 0.02
"""Less likely recaptures are left out, unless they would end the match."""

_SINKS = [[other for other in RANKS if not BEATS[rank][other]] for rank in RANKS]
_ENDS = [[ends_match(rank, other) for other in RANKS] for rank in RANKS]


class Exchanges:
    def __init__(self, view: FlagshipView, chances: dict[int, list[float]]) -> None:
        """`chances` has the chance of each rank for each of their kinds."""
        assert view.seat is not None
        self.chances = chances
        self.work = 0
        """How many recaptures have been worked out."""
        ours, theirs = afloat(view, view.seat), afloat(view, 1 - view.seat)
        our_worth, their_worth = worth(ours, theirs), worth(theirs, ours)
        self.lead = sum(ours[r] * our_worth[r] - theirs[r] * their_worth[r] for r in RANKS)
        self._our_secret = [SECRET * points for points in our_worth]
        self._our_secret[FLAGSHIP] += FLAGSHIP_SECRET * theirs[SUBMARINE]
        self._finding_flagship = FLAGSHIP_SECRET * ours[SUBMARINE]
        self.swing = [
            [_swing(rank, other, our_worth, their_worth) for other in RANKS] for rank in RANKS
        ]
        """What they lose less what we lose, by our rank and theirs."""

        hidden = afloat(view, view.seat, hidden=True)
        self.feared = [
            sum(hidden[rank] * self.swing[rank][other] for rank in RANKS) / max(1, sum(hidden))
            for other in RANKS
        ]
        """What each rank of theirs must expect to lose against one of our hidden ships."""
        self._daring = [min(1.0, max(0.1, DARING - CAUTION * loss)) for loss in self.feared]
        self._daring[SUBMARINE] = max(0.5, self._daring[SUBMARINE])

        self._holdings: dict[Reserve, list[tuple[float, int, Reserve]]] = {}
        self._our_replies: dict[tuple[int, Reserve, Reserve], float] = {}
        self._their_replies: dict[tuple[int, Reserve, Reserve], float] = {}
        self._attacks: dict[tuple[int, int, Reserve, Reserve], float] = {}
        self._threats: dict[tuple[int, Reserve, Reserve], float] = {}

    def fight(self, ours: int, theirs: int, rank: int) -> float:
        """Return our gain from one fight between two kinds, if theirs has this rank."""
        own = our_rank(ours)
        gain = self.swing[own][rank]
        if _ENDS[own][rank]:
            return gain
        if ours >= OUR_HIDDEN and BEATS[own][rank]:
            gain -= self._our_secret[own]
        elif rank == FLAGSHIP and BEATS[rank][own]:
            gain += self._finding_flagship * (1 - self.chances[theirs][rank])
        return gain

    def attack(self, attacker: int, target: int, ours: Reserve, theirs: Reserve) -> float:
        """Return what we expect from an attack. The attacker is not in its reserve."""
        key = (attacker, target, ours, theirs)
        gain = self._attacks.get(key)
        if gain is None:
            gain = self._attacks[key] = sum(
                chance * self._exchange(attacker, target, rank, ours, theirs)
                for rank, chance in enumerate(self.chances[target])
                if chance
            )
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
                    gain += attempt * (result if result < 0 else (1 - READ) * result)
                    attempts += attempt
            gain = self._threats[key] = gain / max(1.0, attempts)
        return gain

    def _exchange(self, own: int, enemy: int, rank: int, ours: Reserve, theirs: Reserve) -> float:
        """One fight, and all that follows."""
        gain = self.fight(own, enemy, rank)
        own_rank = our_rank(own)
        if _ENDS[own_rank][rank]:
            return gain
        if theirs and BEATS[own_rank][rank]:
            return gain + self._their_reply(own_rank, ours, theirs)
        if ours and BEATS[rank][own_rank]:
            return gain + OUR_RECAPTURE * self._our_reply(rank, ours, theirs)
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
                expected += taken * (result if result < 0 else TRAP * result)
                undecided -= taken
            self._their_replies[key] = expected
        return expected

    def _holding(self, theirs: Reserve) -> list[tuple[float, int, Reserve]]:
        """By rank: the chance that the reserve has one, the likeliest kind, and the others."""
        holding = self._holdings.get(theirs)
        if holding is None:
            self.work += 2
            holding = self._holdings[theirs] = []
            for chances in zip(*(self.chances[kind] for kind in theirs), strict=True):
                none = 1.0
                for chance in chances:
                    none *= 1 - chance
                place = chances.index(max(chances))
                holding.append((1 - none, theirs[place], theirs[:place] + theirs[place + 1 :]))
        return holding


def _swing(rank: int, other: int, our_worth: list[float], their_worth: list[float]) -> float:
    if _ENDS[rank][other]:
        return WIN if rank == SUBMARINE else LOSS
    sunk = 0.0 if BEATS[other][rank] else their_worth[other]
    lost = 0.0 if BEATS[rank][other] else our_worth[rank]
    return sunk - lost
