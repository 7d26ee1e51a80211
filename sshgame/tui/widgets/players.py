"""Players' names in lists, in the room that there is."""

from collections.abc import Sequence

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.tui.drawing import DIM, TEXT, Span, fit, line_width


def who(player: PlayerSummary, width: int = 40, *, rating: bool = True) -> list[Span]:
    """The name gives way first, so that a computer or a bot is always labelled."""
    kind = player.label.removeprefix(player.name)
    if len(player.label) > width:
        kind = kind.replace("computer", "cpu")
    if rating and player.rating_text and len(player.label) + len(player.rating_text) < width:
        kind += f" {player.rating_text}"
    return [(fit(player.name, width - len(kind)), TEXT), (kind, DIM)]


def versus(players: Sequence[PlayerSummary], width: int) -> list[Span]:
    """Both names, with both ratings or with neither."""
    room = width - len(" v ")
    rating = sum(line_width(who(player)) for player in players) <= room
    second = line_width(who(players[1], rating=rating))
    first = who(players[0], max(room // 2, room - second), rating=rating)
    return [*first, (" v ", DIM), *who(players[1], room - line_width(first), rating=rating)]
