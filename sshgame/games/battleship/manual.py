"""Battleship's rules in a player's words."""

from sshgame.games.base import Manual, Section
from sshgame.games.shooting.manual import SETTING_UP, describe_fleets

MANUAL: Manual = (
    Section("The aim", ("Sink every enemy ship before your own fleet goes down.",)),
    SETTING_UP,
    Section(
        "A turn",
        (
            "Fire at one square that you have not tried. You are told miss or hit, and then "
            "it is the other side's turn, even after a hit.",
            "A ship sinks once all its squares are hit. You then learn its name, but not "
            "where it lay: a row of hits may belong to two ships.",
            "With the option 'again hit', a shot that hits or sinks earns another. "
            "'Sea battle' is that rule, with ten ships that may not touch.",
        ),
    ),
    Section("Fleets, with each ship's length", describe_fleets(with_guns=False)),
)
