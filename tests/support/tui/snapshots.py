"""Compares screens with stored ones.

UPDATE_SNAPSHOTS=1 stores them anew, and SNAPSHOT_PICTURES=FOLDER also draws each as a PNG.
"""

import os
import re
from difflib import unified_diff
from itertools import groupby
from pathlib import Path


def _style(cell):
    marks = [name for name in ("bold", "underscore", "reverse") if getattr(cell, name)]
    if cell.data == " " and not (cell.reverse or cell.underscore):
        return f"blank on {cell.bg}"
    return " ".join([f"{cell.fg} on {cell.bg}", *marks])


def _colours(client):
    """A line for each style, with the rows and columns that have it."""
    places = {}
    for y, cells in enumerate(client.cells):
        x = 0
        for style, run in groupby(cells, _style):
            length = len(list(run))
            columns = f"{x}-{x + length - 1}" if length > 1 else str(x)
            places.setdefault(style, {}).setdefault(y, []).append(columns)
            x += length
    return [
        f"{style}: " + " ".join(f"{y}:{','.join(columns)}" for y, columns in rows.items())
        for style, rows in sorted(places.items())
    ]


def describe(client, masks=()):
    rows = []
    for line in client.lines:
        for mask in masks:
            line = re.sub(mask, lambda found: "#" * len(found[0]), line)
        rows.append(f"{line}|")
    return "\n".join([*rows, "", *_colours(client), ""])


def save_picture(client, name):
    if folder := os.environ.get("SNAPSHOT_PICTURES"):
        from scripts.picture import draw_screen

        Path(folder).mkdir(parents=True, exist_ok=True)
        draw_screen(client.screen).save(Path(folder) / f"{name}.png")


def assert_snapshot(client, test_file, name, masks=()):
    """`masks` are patterns for text that differs from run to run, such as a room's code."""
    name = f"{name}-{client.screen.columns}x{client.screen.lines}"
    path = Path(test_file).parent / "snapshots" / f"{name}.txt"
    shown = describe(client, masks)
    save_picture(client, name)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(shown, encoding="utf-8")
    stored = path.read_text(encoding="utf-8")
    changes = "\n".join(unified_diff(stored.splitlines(), shown.splitlines(), n=0, lineterm=""))
    assert shown == stored, f"If {name} is right, UPDATE_SNAPSHOTS=1\n{changes}"
