"""A Battleship bot that needs only Python and ssh. The arguments are passed to ssh:

python3 example_bot.py -p 2222 play@localhost
"""

import json
import random
import subprocess
import sys

# To meet a friend instead: {"type": "join", "code": "ABC-DEF"}
BEGIN = {"type": "computer", "game": "battleship", "level": "cadet"}
SQUARES = [(column, row) for column in range(10) for row in range(10)]


def name(square):
    return f"{'ABCDEFGHIJ'[square[0]]}{square[1] + 1}"


def choose(results):
    """Fire next to a hit if possible, or else on a chessboard pattern."""
    hits = [square for square in SQUARES if results.get(name(square)) == "hit"]

    def promise(square):
        beside_a_hit = any(abs(square[0] - c) + abs(square[1] - r) == 1 for c, r in hits)
        return beside_a_hit, sum(square) % 2, random.random()

    return name(max((square for square in SQUARES if name(square) not in results), key=promise))


def play(ssh):
    def send(message):
        print(json.dumps(message), file=ssh.stdin, flush=True)

    results, answered = {}, None
    for message in map(json.loads, ssh.stdout):
        if message["type"] == "hello":
            send(BEGIN)
        elif message["type"] == "error":
            sys.exit(message["message"])
        elif message["type"] == "view":
            seat, turn = message["seat"], message["turn"]
            results |= {e["shot"]: e["result"] for e in message["events"] if e["seat"] == seat}
            if message["result"]:
                verdict = {seat: "Won", 1 - seat: "Lost", None: "No winner"}
                return f"{verdict[message['result']['winner']]} after {len(results)} shots."
            if seat in message["to_move"] and turn != answered:
                move = f"fire {choose(results)}" if turn else "place random"
                send({"type": "move", "move": move, "turn": turn})
                answered = turn
    sys.exit("The connection closed before the match was over.")


if __name__ == "__main__":
    pipe = subprocess.PIPE
    command = ["ssh", "-T", *sys.argv[1:], "api"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as ssh:
        print(play(ssh))
