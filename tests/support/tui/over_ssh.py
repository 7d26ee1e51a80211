"""Playing through real SSH terminals of 80x24, from what their screens show."""

import re
import time

from sshgame.tui.screens.play.rows import REACTION_SECONDS
from tests.support.server import wait_until

SQUARES = [f"{column}{row}" for row in range(1, 11) for column in "ABCDEFGHIJ"]
BACK = ("escape", "Learn by playing")


def walk(terminal, *steps):
    """Each step is some keys, and then what must appear."""
    for *keys, text in steps:
        terminal.press(*keys)
        terminal.sees(text)


def press_once_settled(terminal, key, text):
    """The lobby refuses a key that comes just after its row changed, as a script's does."""
    time.sleep(REACTION_SECONDS)
    walk(terminal, (key, text))


def meet(players, game_index, *, ready=True):
    """Enter in the lobby, and Enter on the fleet."""
    for player in players:
        player.sees("Quick match")
    for player in players:
        player.press(*["right"] * game_index)
    for player in players:
        player.press("enter")
    for player in players:
        player.sees("Enter when ready")
        if ready:
            player.press("enter")


def first_to_move(players, prompt):
    first = wait_until(lambda: next((p for p in players if prompt in p.text), None))
    return first, next(player for player in players if player is not first)


def _ships_shown(player):
    lines = player.lines
    titles = [y for y, line in enumerate(lines) if "Your fleet" in line]
    if not titles or "Enemy waters" not in player.text:
        return {}
    top, left = titles[0] + 2, lines[titles[0]].index("Your fleet") + 1
    shown = [lines[top + row][left + 3 * column] for row in range(10) for column in range(10)]
    return {square: glyph for square, glyph in zip(SQUARES, shown, strict=True) if glyph.isalpha()}


def own_ships(player):
    """The letter on each square of a classic fleet that has not been hit yet."""
    return player.until(lambda: len(ships := _ships_shown(player)) == 14 and ships)


def open_water(player):
    ships = own_ships(player)
    return [square for square in SQUARES if square not in ships]


def fire(player, square):
    player.sees("Your shot")
    player.press(square, "enter")
    player.until(lambda: re.search(f"You fired at {square}:|Rematch", player.text))
