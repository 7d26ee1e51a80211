"""What a review of Sonar holds. The server imports this, so it must stay light."""

from dataclasses import dataclass

from sshgame.ai import MOST_KEY_MOMENTS, KeyMoment, Progress, Review


@dataclass(frozen=True, slots=True)
class SonarReview(Review):
    """`skill` is the share of pings that could have found the submarine.

    `luck` is the submarines found, less the chances that the pings had.
    """

    wasted: tuple[KeyMoment, ...]
    ruled_out: tuple[tuple[int, ...], ...]
    """For each seat, the squares ruled out before its first ping and after each."""

    @property
    def luck_scale(self) -> float:
        return 1.0

    def findings(self) -> list[str]:
        return [f"Pings at squares that were ruled out: {len(self.wasted)}."]

    def key_moments(self) -> list[KeyMoment]:
        return list(self.wasted[:MOST_KEY_MOMENTS])

    def details(self) -> list[str]:
        return [moment.sentence for moment in self.wasted]

    def progress(self) -> Progress:
        return Progress("Squares ruled out", self.ruled_out)
