"""The default theme: a sea at night."""

from sshgame.tui.themes.palette import Colour, Palette

_COLOURS = {
    # The interface
    "page": Colour("0a1220", 233, 0),
    "panel": Colour("16233a", 235, 0),
    "bar": Colour("1b3050", 17, 4),
    "line": Colour("3d5d8c", 60, 12),
    "text": Colour("dce6f2", 253, 7),
    "strong": Colour("ffffff", 231, 15),
    "dim": Colour("94a8c4", 110, 7),
    "accent": Colour("ffd75f", 221, 11),
    "good": Colour("87d7ff", 117, 14),
    "bad": Colour("ff9f7a", 216, 11),
    "cursor": Colour("ffd75f", 221, 2, reverses=True),
    "chosen": Colour("87d7ff", 117, 6, reverses=True),
    # Lettering: on light colours, on dark ones, and on whatever stands out from the sea
    "dark": Colour("000000", 16, 0),
    "bright": Colour("ffffff", 231, 15),
    "inverse": Colour("000000", 16, 0),
    # Water, and the marks on it
    "sea": Colour("0d2f57", 17, 4),
    "swell": Colour("113863", 18, 4),
    "wave": Colour("74a6d8", 69, 14),
    "foam": Colour("e6f4ff", 231, 15),
    "spent": Colour("1d62a3", 25, 0),
    "ripple": Colour("e0f2ff", 195, 15),
    "shot": Colour("56627c", 240, 8),
    "lit": Colour("5a55b5", 61, 5),
    "sight": Colour("ffd75f", 221, 11),
    # The last move
    "last": Colour("f4faff", 231, 15, reverses=True),
    "sight_on_last": Colour("b06a00", 130, 5),
    "red_on_last": Colour("b8301a", 124, 1, reverses=True),
    "blue_on_last": Colour("14569e", 25, 4, reverses=True),
    # Ships
    "hull": Colour("b9c6d6", 251, 7),
    "deck": Colour("e2eaf3", 254, 15),
    "keel": Colour("6d7f97", 244, 8),
    "turret": Colour("3c4a60", 238, 0),
    "red": Colour("ff9673", 216, 11),
    "blue": Colour("87d7ff", 117, 14),
    "red_upper": Colour("dc6c4c", 173, 3),
    "blue_upper": Colour("4fa3dc", 74, 6),
    # Damage
    "fire": Colour("d6361a", 160, 1),
    "blaze": Colour("ffa53a", 214, 3),
    "scorch": Colour("86200f", 88, 1),
    "wreck": Colour("40282b", 52, 0),
    "char": Colour("211519", 235, 8),
    "ember": Colour("f08a5a", 209, 9),
    # The heat map, from the least likely square to the most
    "heat0": Colour("102c54", 17, 0),
    "heat1": Colour("3d3a86", 54, 4),
    "heat2": Colour("7a3a8c", 90, 5),
    "heat3": Colour("b83a58", 161, 1),
    "heat4": Colour("f08a45", 209, 3, reverses=True),
    "heat5": Colour("ffdf8a", 222, 11, reverses=True),
    # The lobby's picture: the sky from the top down, and what lies under it
    "dusk0": Colour("0d1834", 17, 4),
    "dusk1": Colour("131e45", 17, 4),
    "dusk2": Colour("1c2556", 17, 4),
    "dusk3": Colour("2a2c66", 17, 4),
    "dusk4": Colour("3d3273", 54, 4),
    "dusk5": Colour("54387b", 54, 4),
    "dusk6": Colour("703e7e", 90, 5),
    "dusk7": Colour("90457c", 90, 5),
    "dusk8": Colour("b34f74", 125, 5),
    "dusk9": Colour("d25f68", 167, 1),
    "dusk10": Colour("eb785c", 203, 1),
    "dusk11": Colour("fa9a55", 209, 1),
    "sun": Colour("ffe3a0", 222, 11),
    "star": Colour("cfe3f7", 189, 15),
    "tide": Colour("2f74b5", 25, 4),
    "horizon": Colour("10406f", 25, 4),
    "deep": Colour("0c2645", 17, 0),
    "gold": Colour("ffd75f", 221, 11),
    "sky": Colour("87d7ff", 117, 14),
    "flame": Colour("ff9f5a", 215, 11),
}

DARK = Palette("dark", "Dark", _COLOURS, dark=True)
