"""How colours look: at each depth, against each other, and to a colour-blind player."""

from math import dist

from rich.color import Color as RichColor
from textual.color import Color, rgb_to_lab

XTERM_16 = (
    *("000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5"),
    *("7f7f7f", "ff0000", "00ff00", "ffff00", "5c5cff", "ff00ff", "00ffff", "ffffff"),
)
# On linear RGB, after Machado, Oliveira and Fernandes (2009), at full severity.
VISIONS = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def shown(palette, name, depth):
    """The red, green and blue that a terminal of this depth shows."""
    colour = palette.colours[name]
    if depth == "256":
        return tuple(RichColor.from_ansi(colour.of_256).get_truecolor())
    return tuple(bytes.fromhex(XTERM_16[colour.of_16] if depth == "16" else colour.rgb))


def _linear(rgb):
    levels = [level / 255 for level in rgb]
    return [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]


def _encoded(level):
    level = min(max(level, 0), 1)
    return round(
        255 * (12.92 * level if level <= 0.0031308 else 1.055 * level ** (1 / 2.4) - 0.055)
    )


def _weighted(weights, levels):
    return sum(weight * level for weight, level in zip(weights, levels, strict=True))


def luminance(rgb):
    return _weighted((0.2126, 0.7152, 0.0722), _linear(rgb))


def contrast(one, other):
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def as_seen(rgb, vision):
    return tuple(_encoded(_weighted(row, _linear(rgb))) for row in VISIONS[vision])


def difference(one, other):
    """The distance in CIELAB, where about 2 is the least that anyone notices."""
    return dist(rgb_to_lab(Color(*one)), rgb_to_lab(Color(*other)))
