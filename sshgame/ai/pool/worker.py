"""A worker process. It answers requests until its socket closes, however the server ended."""

import pickle
import socket
import sys
import time
import traceback
from collections.abc import Generator
from contextlib import suppress
from random import Random

from sshgame.ai.pool.messages import (
    HEADER,
    Failure,
    MoveRequest,
    PuzzleRequest,
    Reply,
    Request,
    Unfinished,
    frame,
)
from sshgame.games.puzzle.generator import make_puzzle

REVIEW_SLICE_SECONDS = 0.05


class Worker:
    def __init__(self) -> None:
        self._analyses: dict[int, Generator[None, None, object]] = {}

    def answer(self, request: Request) -> object:
        if isinstance(request, MoveRequest):
            computer = request.computer.load()
            computer.earlier_setups = request.earlier_setups
            move = computer.choose(
                request.view, request.level, Random(request.seed), request.effort
            )
            return computer.game.format(move)
        for number in self._analyses.keys() - request.others - {request.number}:
            del self._analyses[number]
        if isinstance(request.begin, PuzzleRequest):
            making = make_puzzle(request.begin.grade, Random(request.begin.seed))
            self._analyses[request.number] = making
        elif review := request.begin:
            computer = review.computer.load()
            analysis = computer.analyse(review.options, review.moves, review.seat)
            self._analyses[request.number] = analysis
        end = time.monotonic() + REVIEW_SLICE_SECONDS
        try:
            while time.monotonic() < end:
                next(self._analyses[request.number])
        except StopIteration as finished:
            return finished.value
        return Unfinished()


def serve(channel: socket.socket) -> None:
    worker = Worker()
    incoming = channel.makefile("rb")
    while len(header := incoming.read(HEADER.size)) == HEADER.size:
        (length,) = HEADER.unpack(header)
        body = incoming.read(length)
        began = time.process_time()
        try:
            result = worker.answer(pickle.loads(body))
        except Exception:
            result = Failure(traceback.format_exc())
        channel.sendall(frame(Reply(result, time.process_time() - began)))


if __name__ == "__main__":
    with suppress(ConnectionError):
        serve(socket.socket(fileno=sys.stdin.fileno()))
