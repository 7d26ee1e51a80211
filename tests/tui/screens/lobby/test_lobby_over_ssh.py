"""Meeting and the account pages, through OpenSSH and the real server."""

import re

from tests.support.tui.over_ssh import BACK, press_once_settled, walk


def test_rooms_challenges_and_slow_games(connect):
    with connect("Mary") as mary, connect("Anne") as anne:
        walk(mary, ("f", "right", "enter", "anne", "enter", "Waiting for Anne"))
        anne.sees("challenges you")
        press_once_settled(anne, "1", "Decline")
        anne.press("n")
        mary.sees("did not take up")
    with connect("Mary") as mary:
        walk(mary, ("s", "New slow game"), ("n", "left", "left", "enter", " join "))
        code = mary.until(lambda: re.search(r"join (\w{3}-\w{3})", mary.text))[1]
    with connect("Anne") as anne:
        walk(anne, ("e", code, "enter", "Place your fleet"))
    with connect("Mary") as mary:
        walk(mary, ("s", "Your move against Anne"), ("enter", "Place your fleet"))


def test_account_lesson_and_computer(connect):
    with connect("Yi") as yi:
        walk(yi, ("a", "n", " Sun-sin", "enter", "Yi Sun-sin"), BACK, ("?", "The aim"), BACK)
        walk(yi, ("g", "This is your fleet"), ("enter", "Skip ahead"), ("d6", "enter", "A hit!"))
        walk(yi, BACK, ("c", "right", "enter", "Lieutenant (computer)"), ("enter", "Your shot"))


def test_a_theme_is_there_on_the_next_connection(connect):
    with connect("Zheng") as zheng:
        walk(zheng, ("a", "t", "saved"), ("down", "enter", "Delete account"))
    with connect("Zheng") as zheng:
        walk(zheng, ("a", "Light"))
