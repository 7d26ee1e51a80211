"""Counting the moves that look foolish to a person."""

from dataclasses import dataclass
from random import Random

from benchmarks.strength.arena import Player
from sshgame.games import GAMES
from sshgame.games.flagship.board import Move, beats
from sshgame.games.flagship.view import FlagshipView


@dataclass
class Watched:
    """Plays as `player` does, and keeps count."""

    player: Player
    moves: int = 0
    undone: int = 0
    """Moves that put a ship back where it was before the player's last move."""
    attacks: int = 0
    doomed: int = 0
    """Attacks on an announced ship that beats the attacker."""

    def __call__(self, view: FlagshipView, random: Random) -> str:
        text = self.player(view, random)
        move = GAMES["flagship"].parse(text)
        if not isinstance(move, Move):
            return text
        self.moves += 1
        if move.target:
            self.attacks += 1
            defender = view.board[move.target].value
            if defender and beats(defender, view.board[move.start].value):
                self.doomed += 1
        elif len(view.events) >= 2:
            last = view.events[-2]
            if (move.start, move.end) == (last.end, last.start):
                self.undone += 1
        return text
