"""Every screen outside a match."""

from sshgame.tui.engine.inks import COLOURS, Colour

COLOURS |= {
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
    "tide": Colour("2f74b5", 25, 4),
}
