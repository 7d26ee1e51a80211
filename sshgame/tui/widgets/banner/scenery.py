"""The banner's picture: a battleship against the sunset, and the server's name."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from sshgame.tui.drawing import DIM, STRONG, Canvas, Region, centred, ink
from sshgame.tui.drawing.cells import Cells
from sshgame.tui.widgets.banner.lettering import HEIGHT, spell

Rows = tuple[tuple[Cells, str], ...]
Pixels = dict[tuple[int, int], str]
"""Colours by position. A cell is two pixels across and two down."""

_SHIP_ROOM = {2: (120, 12), 1: (72, 7)}
"""The columns and rows that the ship needs at each scale."""
_FEWEST_ROWS = 3
_WIDEST = {2: 150, 1: 100}
_QUADRANTS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"
_SKY = tuple(f"dusk{shade}" for shade in range(8))
_NIGHT = ("char", "char", "wreck", "wreck", "dusk2", "dusk3", "dusk4", "dusk4")
_SHIP_LENGTH = 68
# Left, right, bottom and top, from the bow and the waterline. Halves show on the large ship only.
# fmt: off
_SHIP = (
    (6, 66, 0, 0.5), (5, 67, 0.5, 1), (3.5, 68, 1, 1.5), (2, 68, 1.5, 2), (1, 12, 2, 2.5),
    (12, 18, 2, 3.5), (13, 17.5, 3.5, 4), (6, 13, 3.5, 4), (1.5, 2, 2.5, 3.5),
    (20, 25, 2, 5), (15, 20, 4.5, 5), (25, 53, 2, 3.5), (25, 52, 3.5, 4),
    (27, 35, 4, 6), (29, 34, 6, 7), (27.5, 35, 6.6, 7), (30, 33, 7, 7.5),
    (31, 32, 7, 10), (31.5, 32, 10, 11), (29, 34, 8.5, 9), (32, 34, 10.5, 11),
    (38, 42, 4, 7), (37.5, 42.5, 6.6, 7), (45, 49, 4, 6), (44.5, 49.5, 5.6, 6),
    (51.5, 52, 4, 8), (50, 53.5, 6.6, 7), (55, 61, 2, 3.5), (55.5, 60, 3.5, 4),
    (60, 66, 3.5, 4), (67, 67.5, 2, 3.5),
)
# fmt: on
# Where the sky is too low for that ship: afloat, and going down by the stern.
_SMALL_SHIPS = (
    ("       ┼  ▁        ", "  ╺━▅▃▟█▙▃█▃▇▃▅━╸  ", "▝▜████████████████▘"),
    ("▜▆▄▂╲ ▗▖  ▖        ", " ▜███▆█▙▃▟▙▗▖      ", "  ▜██████████▆▄▂   "),
)
_DRAWN_SHIP = r"""
               -|-
                |   __  __  |
        ___   _[#]_ ||  ||  |
  ___  ===[]_|     |||__||__|_  ___
 ===[]__|____|_______________|_[]===
\_   o   o   o   o   o   o   o     /
""".strip("\n").split("\n")


def _ship(left: int, horizon: int, scale: int, *, sinking: bool) -> Iterator[tuple[int, int]]:
    for start, end, bottom, top in _SHIP:
        for x in range(int(start * scale), int(end * scale)):
            for up in range(11 * scale):
                height = (up + 0.5) / scale + ((x / scale - 18) / 9 if sinking else 0)
                if bottom <= height < top:
                    yield left + x, horizon - 1 - up


def _sun(centre: int, horizon: int, radius: float) -> Iterator[tuple[int, int]]:
    for up in range(int(radius)):
        half = round(2 * (radius**2 - (up + 0.5) ** 2) ** 0.5)
        yield from ((x, horizon - 1 - up) for x in range(centre - half, centre + half))


def _name(name: str, room: Region) -> Pixels:
    """In the largest letters that fit."""
    rows = spell(name) or [""]
    for across, down in ((4, 2), (3, 2), (2, 1), (1, 1)):
        if len(rows[0]) * across <= room.width and HEIGHT * down <= room.height:
            left = room.x + (room.width - len(rows[0]) * across) // 4 * 2
            top = room.y + (room.height - HEIGHT * down + 1) // 2
            return {
                (left + x, top + y): "bright"
                for y in range(len(rows) * down)
                for x in range(len(rows[0]) * across)
                if rows[y // down][x // across] == "#"
            }
    return {}


def _paint(canvas: Canvas, pixels: Pixels, grounds: list[str]) -> None:
    for column, row in {(x // 2, y // 2) for x, y in pixels if y // 2 in range(len(grounds))}:
        corners = ((0, 0), (1, 0), (0, 1), (1, 1))
        colours = [pixels.get((2 * column + x, 2 * row + y), grounds[row]) for x, y in corners]
        # A cell has only two colours, and the ship's outline matters most.
        front = "dark" if "dark" in colours else next(c for c in colours if c != grounds[row])
        back = next((colour for colour in colours if colour != front), front)
        shape = sum(8 >> corner for corner, colour in enumerate(colours) if colour == front)
        canvas.put(column, row, " " if back == front else _QUADRANTS[shape], ink(front, back))


def _draw_small_ship(canvas: Canvas, x: int, grounds: list[str], *, sinking: bool) -> None:
    """`grounds` are the rows of the sky, on the last of which it lies."""
    for y, row in enumerate(_SMALL_SHIPS[sinking], len(grounds) - 3):
        for column, glyph in enumerate(row, x):
            if glyph != " ":
                canvas.put(column, y, glyph, ink("dark", grounds[y]))


def _draw_sunset(canvas: Canvas, name: str, *, sinking: bool) -> None:
    width, height = canvas.region.size
    fitting = [
        n for n, (columns, rows) in _SHIP_ROOM.items() if width >= columns and height >= rows
    ]
    scale = max(fitting, default=1)
    stage = centred(canvas.region, _WIDEST[scale], height)
    sky = max(height - 1 - height // 14, _FEWEST_ROWS)
    # A low sky stops short of its palest shades, against which the name could not be read.
    shades = len(_SKY) if fitting else len(_SKY) - 2
    colours = _NIGHT if sinking else _SKY
    grounds = [colours[round(row * (shades - 1) / (sky - 1))] for row in range(sky)]
    if sinking and not fitting:
        grounds = [colours[3 + round(row * 3 / (sky - 1))] for row in range(sky)]
    grounds += ["sea"] * (height - sky)
    for row, ground in enumerate(grounds):
        canvas.fill(Region(0, row, width, 1), ground)
    room, pixels = Region(2 * stage.x, 0, 2 * stage.width, 2 * sky), Pixels()
    if fitting:
        left = room.right - (_SHIP_LENGTH + 4) * scale
        sun = left + 44 * scale
        pixels |= dict.fromkeys(_sun(sun, 2 * sky, 9 * scale), "fire" if sinking else "sun")
        pixels |= dict.fromkeys(_ship(left, 2 * sky, scale, sinking=sinking), "dark")
        room = Region(room.x + 2, 0, left - room.x + 4 * scale, 2 * sky - 3 * scale)
        for depth, row in enumerate(range(sky, height)):
            glitter = "─ ── " + "━" * max((9 - 4 * depth) * scale, 2) + " ── ─"
            canvas.put((sun - len(glitter)) // 2, row, glitter, ink("dusk7", "sea"))
    elif width >= _SHIP_ROOM[1][0]:
        _draw_small_ship(canvas, stage.right - 25, grounds[:sky], sinking=sinking)
        room = room.shrink((0, 48, 0, 0))
    letters = _name(name, room)
    taken = letters | pixels
    _paint(canvas, taken, grounds)
    if not letters:
        words = Region(room.x // 2, 0, room.width // 2, sky)
        canvas.line(
            words, sky // 3, name, ink("bright", grounds[sky // 3], bold=True), align="center"
        )
    random = Random(3)
    for row, ground in enumerate(grounds):
        mark = {"sea": ("~~", "rule"), "dusk0": ("·", "sun"), "dusk1": ("·", "dusk7")}.get(ground)
        for x in range(random.randrange(8), width if mark else 0, 11):
            x += random.randrange(6)
            if mark and canvas.rows[row][x - 1 : x + 3] == "    " and (2 * x, 2 * row) not in taken:
                canvas.put(x, row, mark[0], ink(mark[1], ground))


def _draw_outline(canvas: Canvas, name: str) -> None:
    """For terminals with no colour, or nothing but ASCII."""
    stage, sky = centred(canvas.region, _WIDEST[1], canvas.height), canvas.height - 1
    canvas.put(0, sky, ("~~^~~~~-~" * canvas.width)[: canvas.width], ink("good"))
    if sky >= len(_DRAWN_SHIP) and stage.width >= 76:
        for row, line in enumerate(_DRAWN_SHIP, sky - len(_DRAWN_SHIP)):
            canvas.put(stage.right - 38, row, line, DIM)
        stage = stage.shrink((0, 39, 0, 0))
    rows = spell(name)
    if not rows or len(rows[0]) > stage.width or sky < HEIGHT:
        rows = [" ".join(name.upper()) if 2 * len(name) < stage.width else name]
    for row, line in enumerate(rows, (sky - len(rows)) // 2):
        canvas.line(stage, row, line, STRONG, align="center")


@lru_cache(maxsize=32)
def _picture(width: int, height: int, name: str, *, shapes: bool, sinking: bool) -> Rows:
    canvas = Canvas(width, height, shapes)
    if height >= _FEWEST_ROWS and shapes:
        _draw_sunset(canvas, name, sinking=sinking)
    elif height >= _FEWEST_ROWS:
        _draw_outline(canvas, name)
    return tuple(zip(canvas.rows, canvas.inks, strict=True))


def draw_banner(canvas: Canvas, area: Region, name: str, *, sinking: bool = False) -> None:
    """All players at one size share its rows, which are blank if there are too few."""
    rows = _picture(area.width, area.height, name, shapes=canvas.shapes, sinking=sinking)
    for y, (cells, inks) in enumerate(rows, area.y):
        canvas.stamp(area.x, y, cells, inks)
