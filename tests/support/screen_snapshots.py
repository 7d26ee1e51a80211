"""Compares screens with stored ones.

UPDATE_SNAPSHOTS=1 stores them anew, and SNAPSHOT_PICTURES=FOLDER also draws each as a PNG.
"""

import os
import re
import zlib
from pathlib import Path


def _describe(client, masks):
    """Each row's text, then a checksum of its colours."""
    rows = []
    for line, cells in zip(client.lines, client.cells, strict=True):
        for mask in masks:
            line = re.sub(mask, lambda found: "#" * len(found[0]), line)
        colours = repr([(cell.fg, cell.bg, cell.bold, cell.reverse) for cell in cells])
        rows.append(f"{line}|{zlib.crc32(colours.encode()):08x}\n")
    return "".join(rows)


def assert_snapshot(client, test_file, name, masks=()):
    """`masks` are patterns for text that differs from run to run, such as a room's code."""
    name = f"{name}-{client.screen.columns}x{client.screen.lines}"
    path = Path(test_file).parent / "snapshots" / f"{name}.txt"
    shown = _describe(client, masks)
    if folder := os.environ.get("SNAPSHOT_PICTURES"):
        from scripts.picture import draw_screen

        Path(folder).mkdir(parents=True, exist_ok=True)
        draw_screen(client.screen).save(Path(folder) / f"{name}.png")
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8"), f"If {name} is right, UPDATE_SNAPSHOTS=1"
