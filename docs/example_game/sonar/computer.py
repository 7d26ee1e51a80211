"""Sonar's computer player and reviewer. Only worker processes import this."""

from collections.abc import Iterable
from itertools import pairwise
from random import Random

from sonar.review import SonarReview
from sonar.rules import SIZE, Move, SonarView
from sshgame.ai import MOST_DECISIONS, Analysis, Computer, Decision, KeyMoment
from sshgame.games import Phase

ATTENTION = {"cadet": 0.3, "lieutenant": 0.5, "captain": 0.7, "commodore": 0.85, "admiral": 1.0}
"""How often each level heeds the echoes."""


class SonarComputer(Computer[SonarView]):
    def choose(self, view: SonarView, level: str, random: Random, effort: float) -> object:
        assert view.seat is not None
        if view.phase is Phase.PLAY and random.random() < ATTENTION[level]:
            return Move("ping", random.choice(view.candidates(view.seat)))
        return self.game.random_move(view, random)

    def review(self, match: SonarView, views: Iterable[SonarView], seat: int) -> Analysis:
        wasted = []
        decisions = []
        luck = 0.0
        ruled_out: tuple[list[int], ...] = ([0], [0])
        for before, after in pairwise(views):
            yield
            ping = after.events[-1]
            ruled_out[ping.seat].append(SIZE * SIZE - len(after.candidates(ping.seat)))
            if ping.seat != seat:
                continue
            if ping.echo == "found":
                luck += 1
            candidates = before.candidates(seat)
            if ping.square in candidates:
                luck -= 1 / len(candidates)
            else:
                ruled = f"Turn {before.turn}: {ping.square} was ruled out."
                wasted.append(KeyMoment(len(after.pings_by(seat)), ruled))
                played, better = Move("ping", ping.square), Move("ping", candidates[0])
                why = f"Your echoes had already ruled {ping.square} out."
                decisions.append(Decision(before.turn, str(played), str(better), why))
        pings = len(match.pings_by(seat))
        return SonarReview(
            game=match.game,
            seat=seat,
            skill=round(100 * (1 - len(wasted) / pings)) if pings else None,
            luck=luck,
            decisions=tuple(decisions[:MOST_DECISIONS]),
            wasted=tuple(wasted),
            ruled_out=tuple(map(tuple, ruled_out)),
        )
