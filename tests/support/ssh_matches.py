"""Small steps of a match, for tests of connections."""

import re

LOBBY = "Quick match"
CADET = {"type": "computer", "game": "battleship", "level": "cadet", "clock": "none"}
PLACE = {"type": "move", "move": "place random"}


def host_room(bot):
    bot.send({"type": "host", "game": "battleship", "clock": "none"})
    return bot.expect("room")["code"]


def pair(host, joiner):
    """Seat two piped programs at one match, and return its id."""
    joiner.send({"type": "join", "code": host_room(host)})
    host.expect("view")
    return joiner.expect("view")["match"]


def await_turn(bot):
    """Return the next view that waits for this program's shot."""
    while (view := bot.expect("view", phase="play"))["seat"] not in view["to_move"]:
        pass
    return view


def fire_at_the_computer(bot):
    """Return the shot as the server announced it."""
    bot.send(CADET)
    bot.send(PLACE)
    seat = await_turn(bot)["seat"]
    bot.send({"type": "move", "move": "fire B7"})
    while not (mine := [e for e in bot.expect("view")["events"] if e["seat"] == seat]):
        pass
    return mine[0]["shot"]


def hears_of_absence(bot):
    while all(player["present"] for player in bot.expect("players")["players"]):
        pass


def modes_left_on(output):
    """The private terminal modes that are not as a shell expects them."""
    last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(output)))
    assert last, "No mode was ever changed."
    return [mode for mode, state in last.items() if (state == b"h") != (mode in (b"7", b"25"))]
