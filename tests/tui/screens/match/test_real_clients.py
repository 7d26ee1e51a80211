"""Two OpenSSH clients and the real server. The players know only what their screens show."""

import re

import pytest

from tests.support.openssh import Terminal, make_key
from tests.support.server import Server
from tests.support.tui.over_ssh import fire, first_to_move, meet, open_water, own_ships


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"limits": {"keys_per_second": 2000}}
    with Server(tmp_path_factory.mktemp("server"), settings=settings) as server:
        yield server


@pytest.fixture
def players(server, tmp_path):
    """One has a key and a plain 256-colour terminal, and the other is a guest in ASCII."""
    with (
        Terminal(server, key=make_key(tmp_path / "key")) as one,
        Terminal(server, user="guest", term="vt100") as other,
    ):
        yield one, other


def assert_won(winner, loser):
    winner.sees("You won")
    loser.sees(" won: ")
    for player in (winner, loser):
        player.sees("Rematch")
        player.press("ctrl+c")
        assert player.wait() == 0


def test_battleship_with_a_first_shot_in_three_enters(players):
    meet(players, 0)
    first, second = first_to_move(players, "Your shot")
    targets = [square for square in own_ships(second) if square != "E5"]
    misses = open_water(first)
    first.press("enter")
    first.sees("You fired at E5")
    for target, miss in zip(targets, misses, strict=False):
        fire(second, miss)
        fire(first, target)
    assert_won(first, second)


def test_salvo(players):
    meet(players, 1)
    winner, loser = players
    squares = {winner: list(own_ships(loser)), loser: open_water(winner)}
    for number in (1, 2):
        for player in players:
            asked = player.until(lambda p=player, n=number: re.search(rf"{n}\. Mark (\d)", p.text))
            salvo = [squares[player].pop(0) for _ in range(int(asked[1]))]
            player.press("".join(f"{square} " for square in salvo), "enter")
    assert_won(winner, loser)


def test_flagship(players):
    """Each puts one ship on the A file: red a Submarine, and blue the Flagship."""
    meet(players, 2, ready=False)
    red, blue = first_to_move(players, "Set up Red")
    for player, value, front in ((red, "1", "A3"), (blue, "10", "A6")):
        square = player.until(lambda p=player, v=value: find_ship(p, v))
        player.press(f"{square} {front} r", "enter")
    for player, keys in ((red, "A3 A4 "), (blue, "A6 A5 ")):
        player.sees("Your move")
        player.press(keys)
    blue.sees("Attack A4")
    blue.press("a")
    assert_won(red, blue)


def find_ship(player, value):
    """The square of one of the player's ships, read from the board's labels."""
    lines = player.lines
    letters = next((line for line in lines if re.search("A +B +C +D", line)), "")
    for line in lines if letters else ():
        row = re.match(r" *([1-8]) ", line)
        for column in "ABCDEFGH" if row else "":
            x = letters.rindex(f" {column} ") + 1
            if line[x - 1 : x + 2].strip("^*+~▴★✛≈ ") == value:
                return column + row[1]
    return None
