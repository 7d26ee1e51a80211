"""The colour themes. Each has a palette with the same names."""

from sshgame.tui.themes.colours import COLOURS, REVERSED
from sshgame.tui.themes.palette import Colour, Palette

__all__ = ["DEFAULT_PALETTE", "PALETTES", "Colour", "Palette"]

# In the order of the table's columns.
_TITLES = {
    "dark": "Dark",
    "light": "Light",
    "high-contrast": "High contrast",
    "colour-blind": "Colour-blind",
}


def _column(index: int) -> dict[str, Colour]:
    colours = {}
    for name, entries in COLOURS.items():
        rgb, of_256, of_16 = entries[index].split()
        colours[name] = Colour(rgb, int(of_256), int(of_16), reverses=name in REVERSED)
    return colours


PALETTES = {
    name: Palette(name, title, _column(index), dark=name != "light")
    for index, (name, title) in enumerate(_TITLES.items())
}
DEFAULT_PALETTE = PALETTES["dark"]
