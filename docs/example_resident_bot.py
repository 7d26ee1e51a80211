"""A bot that stays connected, accepts every challenge, and plays all three games.

It needs only Python and ssh. Give it a key of its own. The other arguments are passed to ssh:

python3 example_resident_bot.py -i bot_key -o IdentitiesOnly=yes -p 2222 robby@localhost
python3 example_resident_bot.py --enter CODE -i bot_key ...
"""

import argparse
import json
import random
import subprocess
import sys
import time
from contextlib import suppress

FIRST_PAUSE, LONGEST_PAUSE = 1, 30


def choose(view, moves):
    """Put your cleverness here. `view["events"]` has the whole match so far."""
    if view["game"] == "salvo" and view["phase"] == "play":
        return "fire " + " ".join(random.sample(moves, view["allowance"][view["seat"]]))
    attacks = [move for move in moves if move.startswith("attack")]
    return random.choice(attacks or moves)


class Bot:
    """It lasts for one connection. The server remembers the matches, so the bot need not."""

    def __init__(self, to_server, competition):
        self.to_server = to_server
        self.competition = competition
        self.greeted = False
        self.views = {}
        self.answered = {}
        self.seats = {}

    def send(self, kind, **keys):
        print(json.dumps({"type": kind, **keys}), file=self.to_server, flush=True)

    def receive(self, message):
        # Later releases may add types, so those with no method here are ignored.
        if handle := getattr(self, f"on_{message['type']}", None):
            handle(message)

    def on_hello(self, hello):
        self.greeted = True
        print(f"Connected as {hello['name']}.", flush=True)
        for match in hello["matches"]:
            self.send("resume", match=match)
        if self.competition:
            self.send("enter", code=self.competition)

    def on_challenged(self, challenge):
        self.send("accept", id=challenge["id"])

    def on_rematch(self, offer):
        # The bot's own answer is announced too, and must not be answered.
        if offer["seat"] != self.seats.get(offer["match"]):
            self.send("rematch", match=offer["match"])

    def on_view(self, view):
        match, seat = view["match"], view["seat"]
        self.seats[match] = seat
        earlier = self.views[match]["events"] if match in self.views else []
        self.views[match] = view | {"events": earlier[: view["first_event"]] + view["events"]}
        if view["result"]:
            verdict = {seat: "won", 1 - seat: "lost", None: "no winner"}[view["result"]["winner"]]
            print(f"Match {match}: {verdict}.", flush=True)
            del self.views[match]
            self.answered.pop(match, None)
        elif seat in view["to_move"] and self.answered.get(match) != view["turn"]:
            self.answered[match] = view["turn"]
            self.send("moves", match=match)

    def on_moves(self, answer):
        match, turn = answer["match"], answer["turn"]
        if answer["moves"] and self.answered.get(match) == turn:
            move = choose(self.views[match], answer["moves"])
            self.send("move", match=match, turn=turn, move=move)

    def on_service(self, service):
        # A move that came while the server could not save was refused, and is made again.
        if service["available"]:
            self.answered.clear()
            for match in self.views:
                self.send("resume", match=match)

    def on_error(self, error):
        if error["code"] == "forbidden" and not self.greeted:
            sys.exit(error["message"])
        print(error["message"], file=sys.stderr)

    def on_ended(self, ended):
        print(ended["reason"], file=sys.stderr)


def play_until_disconnected(ssh_arguments, competition):
    """Return whether the server let the bot in."""
    options = ["-T", "-o", "ServerAliveInterval=15", "-o", "ConnectTimeout=15"]
    command, pipe = ["ssh", *options, *ssh_arguments, "api"], subprocess.PIPE
    ssh = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
    bot = Bot(ssh.stdin, competition)
    with suppress(BrokenPipeError), ssh:
        for line in ssh.stdout:
            # A connection that breaks may leave half a line.
            if line.endswith("\n"):
                bot.receive(json.loads(line))
    return bot.greeted


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--enter", metavar="CODE", help="enter this arena or league")
    arguments, ssh_arguments = parser.parse_known_args()
    if not ssh_arguments:
        parser.error("Give ssh's arguments, such as robby@localhost.")
    pause = FIRST_PAUSE
    while True:
        if play_until_disconnected(ssh_arguments, arguments.enter):
            pause = FIRST_PAUSE
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
