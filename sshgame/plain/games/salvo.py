"""Salvo in words."""

from collections.abc import Sequence

from sshgame.games import Illegal, Square
from sshgame.games.salvo.rules import Report
from sshgame.games.shooting.fleets import Ship
from sshgame.games.shooting.rules import Fire, Volley
from sshgame.plain.games.description import Shorthand
from sshgame.plain.games.shooting import ShootingDescription, ship_name_in_words
from sshgame.plain.text.words import count, listed, sentence


class SalvoDescription(ShootingDescription):
    simultaneous = True
    tips = (
        "You each hide a fleet on a grid, then both fire a whole salvo at once. "
        "Type fleet to hear where yours would lie, then ready.",
        "You have a shot for each gun afloat, and must use them all. Try: {example}",
        "You heard which ships you hit, but not which shots did it. "
        "Type fleet to hear the rounds that hit each ship, then fire next to those shots.",
        "Two rounds that hit one ship have squares in line with each other. "
        "Type log to compare the rounds, or board to hear each square's round.",
        "A sunk ship's guns fall silent, so hunt the big ones first.",
    )

    def announced(self, volley: Volley, square: Square) -> str:
        assert isinstance(volley, Report)
        if volley.hit_squares is not None:
            return "hit" if square in volley.hit_squares else "miss"
        return f"round {volley.round} shot" if volley.hits else "miss"

    def damage(self, owner: int, ship: Ship) -> str:
        hits = {
            report.round: report.hits[ship.name]
            for report in self.view.events
            if isinstance(report, Report) and report.seat != owner and ship.name in report.hits
        }
        if not hits:
            return "unharmed"
        rounds = "rounds" if len(hits) > 1 else "round"
        return f"{count(sum(hits.values()), 'hit')}, in {rounds} {listed(hits)}"

    def log_line(self, index: int) -> str:
        """A report already names its round."""
        return self.event(index)

    def event(self, index: int) -> str:
        report = self.view.events[index]
        assert isinstance(report, Report)
        whose = self.whose(1 - report.seat)
        shots = ", ".join(map(str, report.shots))
        sentences = [f"Round {report.round}: {self.does(report.seat, 'fire')} at {shots}."]
        sentences += [
            f"{count(n, 'hit')} on {whose} {ship_name_in_words(s)}." for s, n in report.hits.items()
        ]
        if not report.hits:
            sentences.append("No hits.")
        if report.hit_squares:
            sentences.append(f"Hit: {listed(report.hit_squares)}.")
        sentences += [
            sentence(f"{whose} {ship_name_in_words(ship)} is sunk.") for ship in report.sunk
        ]
        return " ".join(sentences)

    def your_move(self) -> str:
        shots = count(self.view.allowance[self.sides[0]], "shot")
        return f"Your move: round {self.view.turn}, {shots}."

    def how_to_move(self) -> str:
        return "Type your squares, on one line or several. The last one fires the salvo."

    def shorthand(self, squares: Sequence[Square], aim: list[Square]) -> Shorthand:
        shots, untried = self.view.allowance[self.sides[0]], self.untried()
        if len(squares) >= shots or self.you not in self.view.to_move or not self.view.turn:
            return Shorthand(move=str(Fire(tuple(squares))))
        for index, square in enumerate(squares):
            if square not in untried:
                raise Illegal(f"You have already fired at {square}.")
            if square in (*aim, *squares[:index]):
                raise Illegal(f"{square} is already in this salvo.")
        left = shots - len(aim) - len(squares)
        if left <= 0:
            return Shorthand(move=str(Fire((*aim, *squares))))
        aim += squares
        return Shorthand(lines=[f"Aiming at {listed(aim)}. {left} more, or type clear."])
