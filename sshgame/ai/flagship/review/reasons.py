"""Why one move was better than another, in a sentence that uses only what the player knew."""

from typing import NamedTuple

from sshgame.ai.flagship.bitboards import OURS, THEIRS, square_at
from sshgame.ai.flagship.position import EMPTY, THEIR_KNOWN, Position, Step, our_rank
from sshgame.ai.flagship.ranks import BEATS, FLAGSHIP, RANKS, SUBMARINE, VALUES
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.flagship.threats import Threat, Threats, our_reserve, their_reserve
from sshgame.games.flagship import board

LEAST_POINTS = 0.5
"""A smaller matter is no reason."""


class Reason(NamedTuple):
    points: float
    sentence: str


class Reasons:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._threats = Threats(situation)

    def why(self, played: Step, better: Step) -> str | None:
        """Return the weightiest reason, or None if there is no plain one."""
        if played.target is None:
            reasons = [self._left_open(played, better)]
        elif self._situation.is_hopeless(played):
            return self._sure_loss(played.start, played.target)
        else:
            reasons = [self._poor_attack(played, played.target), self._left_open(played, better)]
        if better.target is None:
            reasons.append(self._missed_fork(better))
        else:
            reasons.append(self._missed_attack(better, better.target))
        best = max((reason for reason in reasons if reason), default=None)
        return best.sentence if best and best.points >= LEAST_POINTS else None

    def _sure_loss(self, start: int, target: int) -> str:
        if self._known_rank(self._situation.kinds[target]) is None:
            return (
                f"Every ship that they still had hidden was sure to sink your {self._name(start)}."
            )
        return f"You knew that {self._theirs(target)} would sink your {self._name(start)}."

    def _poor_attack(self, step: Step, target: int) -> Reason:
        situation = self._situation
        attacker, enemy = situation.kinds[step.start], situation.kinds[target]
        own, name = our_rank(attacker), self._name(step.start)
        chances = situation.chances[enemy]
        points = -self._attack_gain(step, target)
        if own == FLAGSHIP and chances[SUBMARINE]:
            risk = _percent(chances[SUBMARINE])
            sentence = f"was a Submarine, which would end the match, was {risk}."
            return Reason(points, f"The chance that {self._theirs(target)} {sentence}")
        if situation.exchanges.attack(attacker, enemy, (), ()) < 0:
            sunk = sum(chances[rank] for rank in RANKS if not BEATS[own][rank])
            if sunk > 0.999:
                sentence = f"Your {name} was worth more to you than {self._theirs(target)}"
                return Reason(points, f"{sentence} was to them.")
            sentence = f"Your {name} had {_chance(sunk)} of going down to {self._theirs(target)}"
            return Reason(points, f"{sentence}, too high for what it could gain.")
        guards = [
            at for at in situation.geometry.steps[target] if situation.kinds[at] >= THEIR_KNOWN
        ]
        if not guards:
            return Reason(0, "")
        sentence = f"Even if it won, your {name} would stand revealed, in reach of"
        return Reason(points, f"{sentence} {self._worst_enemy(own, guards)}.")

    def _missed_attack(self, step: Step, target: int) -> Reason:
        own = our_rank(self._situation.kinds[step.start])
        chances = self._situation.chances[self._situation.kinds[target]]
        ship, enemy = self._ours(self._situation.position, step.start), self._theirs(target)
        sinks = sum(chances[rank] for rank in RANKS if not BEATS[rank][own])
        if own == SUBMARINE and chances[FLAGSHIP] > 0.999:
            sentence = f"Your {ship} could have taken {enemy}, and won the match."
        elif own == SUBMARINE and chances[FLAGSHIP] > 0.2:
            sentence = f"Your {ship} had {_chance(chances[FLAGSHIP])} of finding their Flagship"
            sentence += f" on {self._square(target)}."
        elif sinks > 0.999:
            sentence = f"Your {ship} was sure to sink {enemy}."
        else:
            sentence = f"Your {ship} had {_chance(sinks)} of sinking {enemy}."
        return Reason(self._attack_gain(step, target), sentence)

    def _left_open(self, played: Step, better: Step) -> Reason | None:
        after = self._situation.position.moved(played.start, played.end)
        threat = self._worst_threat(played)
        if threat is None:
            return None
        otherwise = self._worst_threat(better)
        kinds, geometry = after.kinds(), self._situation.geometry
        attackers = [
            start
            for arrival in geometry.attack_squares[THEIRS][threat.target]
            for start in geometry.steps[arrival]
            if kinds[arrival] == EMPTY and kinds[start] >= THEIR_KNOWN
        ]
        enemy = self._worst_enemy(our_rank(kinds[threat.target]), attackers)
        return Reason(
            threat.gain - (otherwise.gain if otherwise else 0),
            f"Your move left your {self._ours(after, threat.target)} open to {enemy}.",
        )

    def _missed_fork(self, step: Step) -> Reason | None:
        after = self._situation.position.moved(step.start, step.end)
        threats = self._threats.of(after, OURS)
        if len(threats) < 2 or len(self._threats.of(self._situation.position, OURS)) >= 2:
            return None
        first, second = (self._theirs(threat.target) for threat in threats[:2])
        return Reason(threats[1].gain / 2, f"You could have threatened both {first} and {second}.")

    def _worst_threat(self, step: Step) -> Threat | None:
        """Their best attack after a move, apart from the ships that the move makes fight."""
        after = self._situation.position.moved(step.start, step.end)
        if step.target is not None:
            after = after.replaced(step.target, EMPTY).replaced(step.end, EMPTY)
        return max(self._threats.of(after, THEIRS), default=None)

    def _attack_gain(self, step: Step, target: int) -> float:
        kinds = self._situation.position.moved(step.start, step.end).kinds()
        steps = self._situation.geometry.steps
        ours, theirs = our_reserve(kinds, steps[step.end]), their_reserve(kinds, steps[target])
        return self._situation.exchanges.attack(kinds[step.end], kinds[target], ours, theirs)

    def _worst_enemy(self, own: int, squares: list[int]) -> str:
        def danger(square: int) -> float:
            chances = self._situation.chances[self._situation.kinds[square]]
            return sum(chances[rank] for rank in RANKS if not BEATS[own][rank])

        square = max(squares, key=danger)
        if danger(square) > 0.999:
            return f"{self._theirs(square)}, which was sure to sink it"
        return f"{self._theirs(square)}, which had {_chance(danger(square))} of sinking it"

    def _known_rank(self, kind: int) -> int | None:
        chances = self._situation.chances[kind]
        return next((rank for rank in RANKS if chances[rank] > 0.999), None)

    def _theirs(self, square: int) -> str:
        rank = self._known_rank(self._situation.kinds[square])
        name = "the hidden ship" if rank is None else f"their {_rank_name(rank)}"
        return f"{name} on {self._square(square)}"

    def _ours(self, position: Position, square: int) -> str:
        return f"{_rank_name(our_rank(position.kinds()[square]))} on {self._square(square)}"

    def _name(self, square: int) -> str:
        return _rank_name(our_rank(self._situation.kinds[square]))

    def _square(self, square: int) -> str:
        return str(square_at(square, self._situation.seat))


def _rank_name(rank: int) -> str:
    return board.RANKS[VALUES[rank]].name


def _percent(chance: float) -> str:
    return f"{round(100 * chance)}%"


def _chance(chance: float) -> str:
    percent = _percent(chance)
    article = "an" if percent.startswith("8") or percent in ("11%", "18%") else "a"
    return f"{article} {percent} chance"
