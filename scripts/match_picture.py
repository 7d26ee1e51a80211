"""Makes docs/match.png from a match between two OpenSSH clients on the real server.

Run it from the checkout, with the `dev` extra installed: python -m scripts.match_picture
"""

import tempfile
from pathlib import Path
from random import sample

from scripts.picture import draw_screen
from tests.support.openssh import Terminal, make_key
from tests.support.server import ROOT, Server
from tests.support.tui.over_ssh import fire, first_to_move, meet, open_water, own_ships

SIZE = (140, 40)
SHOTS = 24
PICTURE = ROOT / "docs" / "match.png"


def plan(target: Terminal, hits_by_ship: dict[str, int]) -> list[str]:
    """Misses, and then these hits."""
    ships, hits = own_ships(target), []
    for letter, count in hits_by_ship.items():
        placement = [square for square in ships if ships[square] == letter]
        hits += placement[count < len(placement) :][:count]
    misses = sample(open_water(target), SHOTS - len(hits))
    return misses + hits


def play(players: list[Terminal]) -> Terminal:
    meet(players, 0)
    first, second = first_to_move(players, "Your shot")
    plans = plan(second, {"B": 2, "S": 3}), plan(first, {"D": 2, "B": 1, "C": 1})
    aim = next(square for square in own_ships(second) if square not in plans[0])
    for shots in zip(*plans, strict=True):
        for player, square in zip((first, second), shots, strict=True):
            fire(player, square)
    first.sees("Your shot")
    first.press(aim)
    first.resize(*SIZE)
    first.until(lambda: "esc menu" in first.lines[-1] and not {"✶", "◉"} & set(first.text))
    # A frame is sent colour by colour, so this waits for the answer to one more key.
    first.press("escape")
    first.sees("Back to the match")
    first.press("enter")
    first.loses_sight_of("Back to the match")
    return first


def main() -> None:
    with tempfile.TemporaryDirectory() as name, Server(name) as server:
        ada, grace = (
            Terminal(server, user=user, key=make_key(Path(name) / user), term="xterm-direct")
            for user in ("Ada", "Grace")
        )
        with ada, grace:
            draw_screen(play([ada, grace]).screen).save(PICTURE, optimize=True)
    print(PICTURE)


if __name__ == "__main__":
    main()
