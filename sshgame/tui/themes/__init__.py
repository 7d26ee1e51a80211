"""The colour themes. Each has a palette with the same names."""

from sshgame.tui.themes.colour_blind import COLOUR_BLIND
from sshgame.tui.themes.dark import DARK
from sshgame.tui.themes.high_contrast import HIGH_CONTRAST
from sshgame.tui.themes.light import LIGHT
from sshgame.tui.themes.palette import Colour, Palette

__all__ = ["DEFAULT_PALETTE", "PALETTES", "Colour", "Palette"]

DEFAULT_PALETTE = DARK
PALETTES = {palette.name: palette for palette in (DARK, LIGHT, HIGH_CONTRAST, COLOUR_BLIND)}
