"""Salvo's rules in a player's words."""

from sshgame.games.base import Manual, Section
from sshgame.games.shooting.manual import SETTING_UP, describe_fleets

MANUAL: Manual = (
    Section(
        "The aim",
        (
            "Sink every enemy ship first, by working out where they lie. "
            "Two fleets that sink in one round make a draw.",
        ),
    ),
    SETTING_UP,
    Section(
        "A round",
        (
            "Both sides pick a salvo at once: a new square for every gun still afloat. "
            "You must use them all, and cannot call a salvo back. The two land together.",
            "You learn how often you hit each ship, and which sank, but not which of your "
            "shots did it. Compare the rounds: two that hit the same ship have squares in line. "
            "Choose a ship, with Tab or in plain mode with 'ship', to see where it can still lie.",
            "A sunk ship's guns fall silent, so hunt the big ones first.",
            "With the option 'reports shots', you are also told which shots hit.",
        ),
    ),
    Section("Fleets, with each ship's length (and guns)", describe_fleets(with_guns=True)),
)
