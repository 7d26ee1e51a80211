"""The five levels of Flagship."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from sshgame.ai.computer import Computer
from sshgame.ai.flagship.beliefs.chances import counted_chances, read_chances
from sshgame.ai.flagship.beliefs.clues import Clues
from sshgame.ai.flagship.choice import best_step
from sshgame.ai.flagship.review.analysis import analyse
from sshgame.ai.flagship.situation import Situation
from sshgame.ai.review import Analysis
from sshgame.games import Phase
from sshgame.games.flagship.board import FLAGSHIP, FORWARD, Move, beats, legal_moves
from sshgame.games.flagship.rules import Deploy
from sshgame.games.flagship.view import FlagshipView


class Skill(NamedTuple):
    rashness: float
    """The share of its moves that press forward with no thought for the reply."""
    error: float
    """How far it misjudges a move, in points."""
    work: int
    """The positions and recaptures that it may look at, beyond one look at each move."""
    reads_clues: bool


SKILLS = {
    "cadet": Skill(rashness=0.2, error=0.85, work=0, reads_clues=False),
    "lieutenant": Skill(rashness=0.08, error=0.62, work=0, reads_clues=False),
    "captain": Skill(rashness=0.01, error=0.36, work=0, reads_clues=False),
    "commodore": Skill(rashness=0, error=0.17, work=0, reads_clues=True),
    "admiral": Skill(rashness=0, error=0.02, work=5000, reads_clues=True),
}


class FlagshipComputer(Computer[FlagshipView]):
    def choose(
        self, view: FlagshipView, level: str, random: Random, effort: float
    ) -> Deploy | Move:
        assert view.seat is not None
        skill = SKILLS[level]
        if view.phase is Phase.SETUP:
            arrange = self.game.random_setup if level == "cadet" else self.game.deal_setup
            deploy: Deploy = arrange(view.options, view.seat, random)
            return deploy
        if random.random() < skill.rashness:
            legal = list(legal_moves(view.board, view.seat, view.options["moves"]))
            return random.choices(legal, [_rash_weight(view, move) for move in legal])[0]
        chances = read_chances(view, Clues(view)) if skill.reads_clues else counted_chances(view)
        situation = Situation(view, chances)
        step = best_step(situation, round(skill.work * effort), skill.error, random)
        return situation.move_of(step)

    def review(self, match: FlagshipView, views: Iterable[FlagshipView], seat: int) -> Analysis:
        return analyse(match, views, seat)


def _rash_weight(view: FlagshipView, move: Move) -> float:
    """Press forward and attack, with no thought for the reply."""
    ship = view.board[move.start]
    if ship.value == FLAGSHIP:
        return 0.1
    if move.target:
        enemy = view.board[move.target].value
        return 0.1 if enemy and beats(enemy, ship.value or 0) else 30
    return 4 if move.end.row - move.start.row == FORWARD[ship.seat] else 1
