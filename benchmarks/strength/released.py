"""The admiral of another commit as an opponent, in a process of its own.

This file is also that process's program, so it imports sshgame only there.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "9bc3ad6"
EARLIER_ADMIRAL = "ec584e0"
"""Its weights were set by hand."""


class ReleasedAdmiral:
    def __init__(self, commit: str) -> None:
        self.commit = commit

    def choose(
        self, game: str, options: Mapping, moves: Sequence[tuple[int, str]], random: Random
    ) -> str:
        """Views differ between commits, so it is sent the moves, and makes its own view."""
        process, _folder = _started(self.commit)
        question = [game, dict(options), moves, random.getrandbits(64)]
        print(json.dumps(question), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())


@cache
def _started(commit: str) -> tuple[subprocess.Popen, tempfile.TemporaryDirectory]:
    folder = tempfile.TemporaryDirectory()
    archive = subprocess.check_output(["git", "archive", commit, "sshgame"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder.name], input=archive, check=True)
    command = [sys.executable, __file__, folder.name]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    return process, folder


def _answer_questions(checkout: str) -> None:
    sys.path[0] = checkout
    from sshgame.ai.players import choose
    from sshgame.games import GAMES

    played, state = [], None
    for line in sys.stdin:
        game, options, moves, seed = json.loads(line)
        rules = GAMES[game]
        if not played or moves[: len(played)] != played:
            played, state = [], rules.start(options)
        for seat, move in moves[len(played) :]:
            state = rules.apply(state, seat, rules.parse(move))
        played = moves
        view = rules.view(state, rules.to_move(state)[0])
        print(json.dumps(choose(view, "admiral", Random(seed))), flush=True)


if __name__ == "__main__":
    _answer_questions(sys.argv[1])
