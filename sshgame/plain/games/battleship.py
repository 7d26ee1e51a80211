"""Battleship in words."""

from collections.abc import Sequence

from sshgame.games import Square
from sshgame.games.battleship.rules import Shot, certain_water
from sshgame.games.shooting.rules import Fire, Volley
from sshgame.plain.games.description import Shorthand
from sshgame.plain.games.shooting import ShootingDescription, ship_name_in_words


class BattleshipDescription(ShootingDescription):
    tips = (
        "You each hide a fleet on a grid: columns A to J, rows 1 to 10. "
        "Type fleet to hear where yours would lie, then ready.",
        "Fire by typing a square. Ships cross the middle most often, so try: {example}",
        "After a hit, try the squares next to it. Type moves and a square to hear which are left.",
        "Type board to hear all your shots, or row 5 for one row.",
        "You learn a ship's name only when it sinks. Type fleet to hear what is still afloat.",
    )

    def announced(self, volley: Volley, square: Square) -> str:
        assert isinstance(volley, Shot)
        return (
            f"hit that sank the {ship_name_in_words(volley.ship)}" if volley.ship else volley.result
        )

    def known_water(self, owner: int) -> set[Square]:
        return certain_water(self.view, owner)

    def your_move(self) -> str:
        again = self.view.events and self.view.events[-1].seat == self.you
        return "Your move again." if again else super().your_move()

    def event(self, index: int) -> str:
        shot = self.view.events[index]
        assert isinstance(shot, Shot)
        owner = 1 - shot.seat
        result: str = shot.result
        if shot.ship:
            result = f"hit, and {self.whose(owner)} {ship_name_in_words(shot.ship)} is sunk"
        elif owner == self.you and (ship := self.ship_on(owner, shot.square)):
            result = f"hit on your {ship}"
        return f"{self.does(shot.seat, 'fire')} at {shot.square}: {result}."

    def how_to_move(self) -> str:
        return "To fire, type a square, such as B7."

    def shorthand(self, squares: Sequence[Square], aim: list[Square]) -> Shorthand:
        return Shorthand(move=str(Fire(tuple(squares))))
