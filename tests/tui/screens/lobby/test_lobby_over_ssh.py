"""Meeting and the account pages, through OpenSSH and the real server."""

import re

import pytest

from tests.support.openssh import Terminal, make_key
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pages")) as server:
        yield server


@pytest.fixture
def connect(server, tmp_path):
    def connect(name):
        key = tmp_path / name
        terminal = Terminal(server, user=name, key=key if key.exists() else make_key(key))
        terminal.sees("Learn by playing")
        return terminal

    return connect


def walk(terminal, *steps):
    """Each step is some keys, and then what must appear."""
    for *keys, text in steps:
        terminal.press(*keys)
        terminal.sees(text)


BACK = ("escape", "Learn by playing")


def test_rooms_challenges_and_slow_games(connect):
    with connect("Mary") as mary, connect("Anne") as anne:
        walk(mary, ("f", "n", "anne", "enter", "Waiting for Anne"))
        walk(anne, ("Challenge Mary",), ("1", "Decline"))
        anne.press("n")
        mary.sees("did not take up")
    with connect("Mary") as mary:
        walk(mary, ("s", "New slow game"), ("n", "enter", "r", " join "))
        code = re.search(r"join (\S+)", mary.text)[1]
    with connect("Anne") as anne:
        walk(anne, ("e", code, "enter", "Place your fleet"))
    with connect("Mary") as mary:
        walk(mary, ("s", "Your move Anne"), ("enter", "Place your fleet"))


def test_account_lesson_and_computer(connect):
    with connect("Yi") as yi:
        walk(yi, ("a", "n", " Sun-sin", "enter", "Yi Sun-sin"), BACK, ("?", "The aim"), BACK)
        walk(yi, ("t", "This is your fleet"), ("enter", "Skip ahead"), ("d6", "enter", "A hit!"))
        walk(yi, BACK, ("c", "right", "enter", "Lieutenant (computer)"), ("enter", "Your shot"))


def test_a_theme_is_there_on_the_next_connection(connect):
    with connect("Zheng") as zheng:
        walk(zheng, ("a", "t", "saved"), ("down", "enter", "Delete account"))
    with connect("Zheng") as zheng:
        walk(zheng, ("a", "Light"))
