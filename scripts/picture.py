"""Draws a terminal emulator's screen as an image. Needs the font DejaVu Sans Mono."""

from functools import cache

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL = (10, 20)
# The rectangles that each block character fills: left, top, right and bottom, in eighths.
QUARTERS = ((4, 4, 8, 8), (0, 4, 4, 8), (4, 0, 8, 4), (0, 0, 4, 4))
BLOCKS = {
    glyph: [quarter for bit, quarter in enumerate(QUARTERS) if bits >> bit & 1]
    for bits, glyph in enumerate("▗▖▄▝▐▞▟▘▚▌▙▀▜▛█", 1)
}
BLOCKS |= {glyph: [(0, 8 - size, 8, 8)] for size, glyph in enumerate("▁▂▃▄▅▆▇", 1)}
BLOCKS |= {glyph: [(0, 0, size, 8)] for size, glyph in enumerate("▏▎▍▌▋▊▉", 1)}
BLOCKS |= {"▔": [(0, 0, 8, 1)], "▕": [(7, 0, 8, 8)]}
UNDERLINE = (0, 7.2, 8, 7.6)
XTERM = {
    "black": "000000",
    "red": "cd0000",
    "green": "00cd00",
    "brown": "cdcd00",
    "blue": "0000ee",
    "magenta": "cd00cd",
    "cyan": "00cdcd",
    "white": "e5e5e5",
    "brightblack": "7f7f7f",
    "brightred": "ff0000",
    "brightgreen": "00ff00",
    "brightbrown": "ffff00",
    "brightblue": "5c5cff",
    "brightmagenta": "ff00ff",
    # This is how pyte spells it as a background.
    "bfightmagenta": "ff00ff",
    "brightcyan": "00ffff",
    "brightwhite": "ffffff",
}


@cache
def _font(bold: bool, zoom: int) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(name, 16.6 * zoom)


def draw_screen(screen: pyte.Screen, zoom: int = 1) -> Image.Image:
    """Where the screen has no colour of its own, it is drawn as on a light terminal."""
    width, height = (side * zoom for side in CELL)
    image = Image.new("RGB", (screen.columns * width, screen.lines * height))
    pen = ImageDraw.Draw(image)
    glyphs = []
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * width, row * height
            fg = "#" + XTERM.get(cell.fg, cell.fg).replace("default", "202020")
            bg = "#" + XTERM.get(cell.bg, cell.bg).replace("default", "fafafa")
            if cell.reverse:
                fg, bg = bg, fg
            pen.rectangle((x, y, x + width - 1, y + height - 1), bg)
            filled = BLOCKS.get(cell.data, [])
            if cell.underscore:
                filled = [*filled, UNDERLINE]
            for left, top, right, bottom in filled:
                start = (x + round(left * width / 8), y + round(top * height / 8))
                end = (x + round(right * width / 8) - 1, y + round(bottom * height / 8) - 1)
                pen.rectangle((start, end), fg)
            if cell.data.strip() and cell.data not in BLOCKS:
                glyphs.append(((x, y), cell.data, fg, _font(cell.bold, zoom)))
    for glyph in glyphs:
        pen.text(*glyph)
    return image
