"""Draws a terminal emulator's screen as an image. Needs the font DejaVu Sans Mono."""

from functools import cache

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL = (10, 20)
# Which quarters of a cell a block fills: top left, top right, bottom left, bottom right.
BLOCKS = dict(zip("▗▖▄▝▐▞▟▘▚▌▙▀▜▛█", (f"{bits:04b}" for bits in range(1, 16)), strict=True))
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
    "brightcyan": "00ffff",
    "brightwhite": "ffffff",
}


@cache
def _font(bold: bool, zoom: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 16.6 * zoom)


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
            for quarter, filled in enumerate(BLOCKS.get(cell.data, "0000")):
                left, top = x + quarter % 2 * width // 2, y + quarter // 2 * height // 2
                box = (left, top, left + width // 2 - 1, top + height // 2 - 1)
                pen.rectangle(box, fg if filled == "1" else bg)
            if cell.data.strip() and cell.data not in BLOCKS:
                glyphs.append(((x, y), cell.data, fg, _font(cell.bold, zoom)))
    for glyph in glyphs:
        pen.text(*glyph)
    return image
