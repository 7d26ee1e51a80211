import json
import logging
import os
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sshgame.logs import MOST_WAITING_LINES, Formatter, logging_as


def line(style, event, exc_info=None, **fields):
    record = {"msg": event, "levelname": "INFO", "fields": fields, "exc_info": exc_info}
    return Formatter(style).format(logging.makeLogRecord({"created": 0, "name": "x", **record}))


@pytest.fixture(autouse=True)
def no_journal(monkeypatch):
    monkeypatch.delenv("JOURNAL_STREAM", raising=False)


def test_the_address_comes_first_and_journald_keeps_the_time(monkeypatch):
    fields = {"player": "Ada L", "seconds": 3, "address": "::1"}
    rest = 'INFO connected address=::1 player="Ada L" seconds=3'
    assert line("text", "connected", **fields) == f"1970-01-01T00:00:00Z {rest}"
    monkeypatch.setenv("JOURNAL_STREAM", "8:1")
    assert line("text", "connected", **fields) == f"1970-01-01T00:00:00Z {rest}"
    monkeypatch.setenv("JOURNAL_STREAM", f"{os.fstat(2).st_dev}:{os.fstat(2).st_ino}")
    assert line("text", "connected", **fields) == rest


@given(st.text(max_size=80) | st.just("x\nINFO refused address=192.0.2.1\u2028\x1b[2J"))
def test_a_users_text_stays_one_value(text):
    written = line("text", "connected", player=text, address="::1")
    value = re.fullmatch(r"\S+ INFO connected address=::1 player=([ -~]+)", written)[1]
    assert (json.loads(value) if value.startswith('"') else value) == text
    assert json.loads(line("json", "connected", player=text))["player"] == text


@pytest.mark.parametrize(
    "secret",
    [
        "postgresql://ada:hunter2@db/game",
        "postgresql://ada:hun@ter2@db/game",
        "postgresql://db/game?password=hunter2&sslmode=require",
        "host=db password = 'hun ter2'",
    ],
)
@pytest.mark.parametrize("style", ["text", "json"])
def test_database_passwords_are_left_out_everywhere(style, secret):
    failure = (OSError, OSError(secret), None)
    for written in (line(style, "failed", failure, cause=secret), line(style, f"lost {secret}")):
        assert "db" in written
        assert "hun" not in written and "ter2" not in written
        assert "\n" not in written


def test_a_reader_who_stalls_stops_nothing():
    program = f"""
import logging
from sshgame.logs import logging_as
with logging_as("text"):
    for _ in range({2 * MOST_WAITING_LINES}):
        logging.getLogger("sshgame").info("event")
    print("done", flush=True)
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        assert process.stdout.readline() == b"done\n"
        assert 0 < process.stderr.read().count(b"\n") < 2 * MOST_WAITING_LINES


def test_the_journal_is_told_which_lines_are_warnings(capfd, monkeypatch):
    monkeypatch.setenv("JOURNAL_STREAM", f"{os.fstat(2).st_dev}:{os.fstat(2).st_ino}")
    with logging_as("text"):
        for level in (logging.INFO, logging.WARNING, logging.ERROR):
            logging.getLogger("sshgame").log(level, "event")
    assert capfd.readouterr().err == "INFO event\n<4>WARNING event\n<3>ERROR event\n"
