"""Pure colours on black, with the interface's text at 7:1 or better."""

from sshgame.tui.themes.palette import Colour, Palette

_COLOURS = {
    # The interface
    "page": Colour("000000", 16, 0),
    "panel": Colour("121212", 233, 0),
    "bar": Colour("262626", 235, 4),
    "line": Colour("d0d0d0", 252, 7),
    "text": Colour("ffffff", 231, 15),
    "strong": Colour("ffffff", 231, 15),
    "dim": Colour("d0d0d0", 252, 7),
    "accent": Colour("ffff00", 226, 11),
    "good": Colour("5fffff", 87, 14),
    "bad": Colour("ffaf87", 216, 11),
    "cursor": Colour("ffff00", 226, 11, reverses=True),
    "chosen": Colour("5fffff", 87, 14, reverses=True),
    # Lettering: on light colours, on dark ones, and on whatever stands out from the sea
    "dark": Colour("000000", 16, 0),
    "bright": Colour("ffffff", 231, 15),
    "inverse": Colour("000000", 16, 0),
    # Water, and the marks on it
    "sea": Colour("000000", 16, 0),
    "swell": Colour("1c1c1c", 234, 0),
    "wave": Colour("a8a8a8", 248, 7),
    "foam": Colour("ffffff", 231, 15),
    "spent": Colour("005fd7", 26, 4),
    "ripple": Colour("ffffff", 231, 15),
    "shot": Colour("585858", 240, 8),
    "lit": Colour("8700af", 91, 5),
    "sight": Colour("ffff00", 226, 11),
    # The last move
    "last": Colour("ffffff", 231, 15, reverses=True),
    "sight_on_last": Colour("af00af", 127, 5),
    "red_on_last": Colour("af0000", 124, 1, reverses=True),
    "blue_on_last": Colour("0000d7", 20, 4, reverses=True),
    # Ships
    "hull": Colour("d0d0d0", 252, 7),
    "deck": Colour("ffffff", 231, 15),
    "keel": Colour("808080", 244, 8),
    "turret": Colour("000000", 16, 0),
    "red": Colour("ffaf5f", 215, 11),
    "blue": Colour("87ffff", 123, 14),
    "red_upper": Colour("ff8700", 208, 3),
    "blue_upper": Colour("00d7d7", 44, 6),
    # Damage
    "fire": Colour("d70000", 160, 1),
    "blaze": Colour("ffaf00", 214, 3),
    "scorch": Colour("870000", 88, 1),
    "wreck": Colour("5f0000", 52, 8),
    "char": Colour("870000", 88, 1),
    "ember": Colour("ffd7af", 223, 15),
    # The heat map, from the least likely square to the most
    "heat0": Colour("000000", 16, 0),
    "heat1": Colour("0000af", 19, 4),
    "heat2": Colour("8700af", 91, 5),
    "heat3": Colour("d70000", 160, 1),
    "heat4": Colour("ffaf00", 214, 3, reverses=True),
    "heat5": Colour("ffff87", 228, 11, reverses=True),
    # The lobby's picture: the sky from the top down, and what lies under it
    "dusk0": Colour("000000", 16, 0),
    "dusk1": Colour("000000", 16, 0),
    "dusk2": Colour("00005f", 17, 4),
    "dusk3": Colour("00005f", 17, 4),
    "dusk4": Colour("000087", 18, 4),
    "dusk5": Colour("5f0087", 54, 4),
    "dusk6": Colour("870087", 90, 5),
    "dusk7": Colour("af0087", 126, 5),
    "dusk8": Colour("d7005f", 161, 5),
    "dusk9": Colour("ff5f5f", 203, 1),
    "dusk10": Colour("ff875f", 209, 1),
    "dusk11": Colour("ffaf5f", 215, 1),
    "sun": Colour("ffff87", 228, 11),
    "star": Colour("ffffff", 231, 15),
    "tide": Colour("005fff", 27, 4),
    "horizon": Colour("0000af", 19, 4),
    "deep": Colour("00005f", 17, 0),
    "gold": Colour("ffff00", 226, 11),
    "sky": Colour("5fffff", 87, 14),
    "flame": Colour("ffaf5f", 215, 11),
}

HIGH_CONTRAST = Palette("high-contrast", "High contrast", _COLOURS, dark=True)
