"""Sonar in words, for plain mode."""

from collections.abc import Sequence
from random import Random

from sonar.rules import SIZE, SonarView
from sshgame.ai import Review
from sshgame.games import Square, all_squares, parse_square
from sshgame.plain import Description, Shorthand
from sshgame.plain.text.words import listed, sentence


class SonarDescription(Description[SonarView]):
    size = SIZE
    move_verbs = ("ping",)
    tips = (
        "You each hide one submarine, from A1 to F6. Type fleet to hear where, then ready.",
        "Ping by typing a square. Try: {example}",
        "Near means one of the eight squares around your ping. Try: {example}",
    )

    def event(self, index: int) -> str:
        ping = self.view.events[index]
        return f"{self.does(ping.seat, 'ping')} {ping.square}: {ping.echo}."

    def _pings(self, seat: int, squares: Sequence[Square]) -> str:
        pings = [ping for ping in self.view.pings_by(seat) if ping.square in squares]
        echoes = listed(f"{ping.square} {ping.echo}" for ping in pings)
        return sentence(f"{self.whose(seat)} pings: {echoes}.")

    def board(self, sides: Sequence[int]) -> list[str]:
        return [self._pings(seat, all_squares(SIZE)) for seat in sides or self.sides]

    def line(self, title: str, squares: Sequence[Square]) -> list[str]:
        return [f"In {title}:", *(self._pings(seat, squares) for seat in self.sides)]

    def square(self, square: Square) -> list[str]:
        return [self._pings(seat, [square]) for seat in self.sides]

    def fleet(self, seat: int) -> list[str]:
        where = self.view.submarines[seat] or "hidden"
        return [sentence(f"{self.whose(seat)} submarine: {where}.")]

    def moves(self, start: Square | None) -> list[str]:
        return [f"Untried: {listed(self.view.untried(self.sides[0]))}."]

    def how_to_set_up(self) -> list[str]:
        return ["To move your submarine: put B2"]

    def how_to_move(self) -> str:
        return "To ping, type a square, such as B2."

    def example(self) -> str:
        return f"ping {self.view.candidates(self.sides[0])[0]}"

    def shorthand(self, squares: Sequence[Square], aim: list[Square]) -> Shorthand:
        return Shorthand(move="ping " + " ".join(map(str, squares)))

    def rearranged(self, words: Sequence[str], random: Random) -> tuple[str, list[str]]:
        square = parse_square(" ".join(words), SIZE)
        return f"place {square}", [f"Your submarine is on {square}."]

    def heat(self, review: Review) -> str | None:
        return f"Still possible: {listed(self.view.candidates(review.seat))}."
