"""For protanopia, deuteranopia and tritanopia: blue against orange, and steps of lightness."""

from sshgame.tui.themes.palette import Colour, Palette

_COLOURS = {
    # The interface
    "page": Colour("0d1117", 233, 0),
    "panel": Colour("1b222d", 235, 0),
    "bar": Colour("263345", 236, 4),
    "line": Colour("5a6b82", 242, 8),
    "text": Colour("e4e8ee", 254, 7),
    "strong": Colour("ffffff", 231, 15),
    "dim": Colour("a3adbb", 248, 7),
    "accent": Colour("fff3a8", 229, 11),
    "good": Colour("6cbcff", 75, 14),
    "bad": Colour("ff9a1f", 208, 11),
    "cursor": Colour("ffd75f", 221, 3, reverses=True),
    "chosen": Colour("87d7ff", 117, 6, reverses=True),
    # Lettering: on light colours, on dark ones, and on whatever stands out from the sea
    "dark": Colour("000000", 16, 0),
    "bright": Colour("ffffff", 231, 15),
    "inverse": Colour("000000", 16, 0),
    # Water, and the marks on it
    "sea": Colour("0c2447", 17, 4),
    "swell": Colour("102d55", 18, 4),
    "wave": Colour("74a6d8", 69, 14),
    "foam": Colour("f0f6ff", 231, 15),
    "spent": Colour("1a62b0", 25, 0),
    "ripple": Colour("f0f6ff", 231, 15),
    "shot": Colour("3d4148", 237, 8),
    "lit": Colour("55596b", 240, 5),
    "sight": Colour("ffd75f", 221, 11),
    # The last move
    "last": Colour("ffffff", 231, 15, reverses=True),
    "sight_on_last": Colour("000000", 16, 0),
    "red_on_last": Colour("9c4a00", 94, 1, reverses=True),
    "blue_on_last": Colour("0b3f8f", 19, 4, reverses=True),
    # Ships
    "hull": Colour("bcc5d1", 251, 7),
    "deck": Colour("e6ebf1", 254, 15),
    "keel": Colour("727e8f", 244, 8),
    "turret": Colour("39434f", 238, 0),
    "red": Colour("ffa62b", 214, 11),
    "blue": Colour("b5e2ff", 153, 14),
    "red_upper": Colour("d17d0f", 172, 3),
    "blue_upper": Colour("74b4e3", 110, 6),
    # Damage
    "fire": Colour("b85400", 130, 1),
    "blaze": Colour("ffb833", 214, 3),
    "scorch": Colour("7a3000", 88, 1),
    "wreck": Colour("4f463c", 239, 0),
    "char": Colour("1c1c1c", 234, 8),
    "ember": Colour("f0c890", 222, 11),
    # The heat map, from the least likely square to the most
    "heat0": Colour("0a1f45", 17, 0),
    "heat1": Colour("24407a", 19, 4),
    "heat2": Colour("4d5a78", 240, 8),
    "heat3": Colour("706f6c", 242, 5),
    "heat4": Colour("c2b060", 179, 3, reverses=True),
    "heat5": Colour("ffec70", 227, 11, reverses=True),
    # The lobby's picture: the sky from the top down, and what lies under it
    "dusk0": Colour("0a1633", 17, 4),
    "dusk1": Colour("0e1d42", 17, 4),
    "dusk2": Colour("132552", 17, 4),
    "dusk3": Colour("1a2f62", 18, 4),
    "dusk4": Colour("243b70", 18, 4),
    "dusk5": Colour("33487b", 60, 4),
    "dusk6": Colour("485782", 60, 4),
    "dusk7": Colour("636783", 60, 5),
    "dusk8": Colour("85787c", 102, 5),
    "dusk9": Colour("ad8a6c", 137, 3),
    "dusk10": Colour("d49e55", 179, 3),
    "dusk11": Colour("f5b53d", 214, 3),
    "sun": Colour("fff3c4", 230, 15),
    "star": Colour("cfe3f7", 189, 15),
    "tide": Colour("2f74b5", 25, 4),
    "horizon": Colour("10406f", 25, 4),
    "deep": Colour("0c2645", 17, 0),
    "gold": Colour("ffd75f", 221, 11),
    "sky": Colour("87d7ff", 117, 14),
    "flame": Colour("ffa62b", 214, 11),
}

COLOUR_BLIND = Palette("colour-blind", "Colour-blind", _COLOURS, dark=True)
