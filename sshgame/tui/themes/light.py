"""A sea chart in daylight: dark ships on pale water."""

from sshgame.tui.themes.palette import Colour, Palette

_COLOURS = {
    # The interface
    "page": Colour("f7f4ec", 255, 15),
    "panel": Colour("ffffff", 231, 15),
    "bar": Colour("dbe6f0", 253, 7),
    "line": Colour("8fa3b8", 246, 8),
    "text": Colour("1d2a3a", 235, 0),
    "strong": Colour("000000", 16, 0),
    "dim": Colour("4d5c70", 240, 0),
    "accent": Colour("7a3fa0", 90, 5),
    "good": Colour("0a5aa6", 25, 4),
    "bad": Colour("a8300f", 124, 1),
    "cursor": Colour("e2b0ff", 183, 11, reverses=True),
    "chosen": Colour("8fdcc8", 122, 6, reverses=True),
    # Lettering: on light colours, on dark ones, and on whatever stands out from the sea
    "dark": Colour("000000", 16, 0),
    "bright": Colour("ffffff", 231, 15),
    "inverse": Colour("ffffff", 231, 15),
    # Water, and the marks on it
    "sea": Colour("b3daf2", 117, 7),
    "swell": Colour("c2e3f6", 153, 7),
    "wave": Colour("2f5c84", 19, 4),
    "foam": Colour("10263d", 17, 0),
    "spent": Colour("ffffff", 231, 6),
    "ripple": Colour("17456e", 24, 0),
    "shot": Colour("9aa3b2", 248, 15),
    "lit": Colour("a9e8a0", 157, 2),
    "sight": Colour("7a1fa0", 91, 5),
    # The last move
    "last": Colour("ffe81f", 226, 14, reverses=True),
    "sight_on_last": Colour("7a1fa0", 91, 5),
    "red_on_last": Colour("b8301a", 124, 1, reverses=True),
    "blue_on_last": Colour("174f9c", 25, 4, reverses=True),
    # Ships
    "hull": Colour("56657a", 241, 0),
    "deck": Colour("3f4c5e", 238, 0),
    "keel": Colour("2f3a4a", 236, 8),
    "turret": Colour("c9d3df", 252, 7),
    "red": Colour("bf3517", 160, 1),
    "blue": Colour("174f9c", 25, 4),
    "red_upper": Colour("8c250f", 88, 1),
    "blue_upper": Colour("0e3368", 18, 4),
    # Damage
    "fire": Colour("cf2f14", 160, 1),
    "blaze": Colour("ffab40", 214, 3),
    "scorch": Colour("85200e", 88, 1),
    "wreck": Colour("43302f", 52, 0),
    "char": Colour("1f1717", 233, 8),
    "ember": Colour("ff9d70", 209, 9),
    # The heat map, from the least likely square to the most
    "heat0": Colour("fffbef", 231, 15),
    "heat1": Colour("fbe3a3", 222, 7),
    "heat2": Colour("f9b970", 215, 11),
    "heat3": Colour("f0855a", 209, 3),
    "heat4": Colour("bd3450", 161, 1, reverses=True),
    "heat5": Colour("5e1a66", 53, 4, reverses=True),
    # The lobby's picture: the sky from the top down, and what lies under it
    "dusk0": Colour("3f74b8", 25, 12),
    "dusk1": Colour("4a7cbd", 25, 12),
    "dusk2": Colour("5683c2", 61, 12),
    "dusk3": Colour("6689c4", 61, 12),
    "dusk4": Colour("7a8cc4", 61, 12),
    "dusk5": Colour("908ec0", 103, 12),
    "dusk6": Colour("a890ba", 103, 12),
    "dusk7": Colour("c093b0", 139, 12),
    "dusk8": Colour("d899a4", 175, 12),
    "dusk9": Colour("eca597", 181, 12),
    "dusk10": Colour("f8b88e", 216, 12),
    "dusk11": Colour("ffcf8f", 222, 12),
    "sun": Colour("fff6d0", 230, 11),
    "star": Colour("ffffff", 231, 15),
    "tide": Colour("6fb0e0", 74, 6),
    "horizon": Colour("6fb0e0", 74, 6),
    "deep": Colour("9ccbee", 117, 6),
    "gold": Colour("8a5a00", 94, 5),
    "sky": Colour("0a5aa6", 25, 4),
    "flame": Colour("a8300f", 124, 1),
}

LIGHT = Palette("light", "Light", _COLOURS, dark=False)
