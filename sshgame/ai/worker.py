"""A worker process. It answers requests until its socket closes, however the server ended."""

import pickle
import socket
import sys
import time
import traceback
from contextlib import suppress
from random import Random

from sshgame.ai.jobs import HEADER, Analyse, Choose, Fault, Reply, Request, Unfinished, frame
from sshgame.ai.players import analyse, choose
from sshgame.ai.review import Analysis

REVIEW_SLICE_SECONDS = 0.05


class Worker:
    def __init__(self) -> None:
        self._analysis: Analysis | None = None

    def answer(self, request: Request) -> object:
        if isinstance(request, Choose):
            return choose(request.view, request.level, Random(request.seed), request.effort)
        if isinstance(request, Analyse):
            self._analysis = analyse(request.game, request.options, request.moves, request.seat)
        assert self._analysis
        end = time.monotonic() + REVIEW_SLICE_SECONDS
        try:
            while time.monotonic() < end:
                next(self._analysis)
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
            result = Fault(traceback.format_exc())
        channel.sendall(frame(Reply(result, time.process_time() - began)))


if __name__ == "__main__":
    with suppress(ConnectionError):
        serve(socket.socket(fileno=sys.stdin.fileno()))
