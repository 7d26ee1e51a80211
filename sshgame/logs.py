"""The log: one line an event, as text or JSON, on standard error.

    log.info("event_name", extra={"fields": {"address": address, "player": name}})

The address always comes straight after the event, and every other value is escaped, so nothing
that a user types can pass for another line or another address.
"""

import json
import logging
import os
import queue
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

MOST_WAITING_LINES = 10_000
LONGEST_VALUE = 500
_SYSLOG_LEVELS = {"CRITICAL": 2, "ERROR": 3, "WARNING": 4}

_BARE = re.compile(r"[A-Za-z0-9_.:/+@%-]+")
_PASSWORDS = re.compile(
    r"(?P<url>://[^\s:/@]*:)\S*(?=@)|(?P<field>password\s*=\s*)(?:'(?:\\.|[^'])*'|[^\s&]+)",
    re.IGNORECASE,
)


def without_passwords(text: str) -> str:
    """Return the text with any database password starred out."""
    return _PASSWORDS.sub(lambda found: (found["url"] or found["field"]) + "***", text)


def _value(value: object) -> object:
    if value is None or isinstance(value, bool | int | float):
        return value
    return without_passwords(str(value))[:LONGEST_VALUE]


def _text(value: object) -> str:
    return value if isinstance(value, str) and _BARE.fullmatch(value) else json.dumps(value)


def _writing_to_journal() -> bool:
    """The variable alone does not say: a program whose output goes elsewhere inherits it too."""
    try:
        status = os.fstat(2)
    except OSError:
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{status.st_dev}:{status.st_ino}"


class Formatter(logging.Formatter):
    def __init__(self, style: str) -> None:
        super().__init__()
        self.style = style
        self._journal = _writing_to_journal()

    def format(self, record: logging.LogRecord) -> str:
        event, fields = record.getMessage(), dict(getattr(record, "fields", {}))
        if not event.isidentifier():
            event, fields = "message", {**fields, "source": record.name, "text": event}
        order = sorted(fields, key=lambda name: name != "address")
        fields = {name: _value(fields[name]) for name in order}
        if record.exc_info:
            fields["traceback"] = without_passwords(self.formatException(record.exc_info))
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        level = record.levelname
        if self.style == "json":
            return json.dumps({"time": when, "level": level.lower(), "event": event, **fields})
        words = [level, event, *(f"{name}={_text(value)}" for name, value in fields.items())]
        return " ".join(words if self._journal else [when, *words])


class _Writer(logging.Handler):
    """Writes from a thread, so that a reader who stalls costs log lines and stops no match."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._lost = 0
        self._journal = _writing_to_journal()
        self._thread = threading.Thread(target=self._write, name="log", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() >= MOST_WAITING_LINES:
            self._lost += 1
            return
        if self._lost:
            gap = {"msg": "log_lines_lost", "levelname": "WARNING", "fields": {"count": self._lost}}
            self._lines.put(self.format(logging.makeLogRecord(gap)))
            self._lost = 0
        self._lines.put(self.format(record))

    def format(self, record: logging.LogRecord) -> str:
        """journald takes a line's priority from this prefix, and removes it."""
        line, level = super().format(record), _SYSLOG_LEVELS.get(record.levelname)
        return f"<{level}>{line}" if self._journal and level else line

    def _write(self) -> None:
        while (line := self._lines.get()) is not None:
            # Not through sys.stderr, whose lock a stalled write would still hold at exit.
            data = f"{line}\n".encode()
            with suppress(OSError):
                while data:
                    data = data[os.write(2, data) :]

    def finish(self) -> None:
        self._lines.put(None)
        self._thread.join(timeout=2)


@contextmanager
def filtered(may_log: Callable[[logging.LogRecord], bool]) -> Iterator[None]:
    """Write only the lines that `may_log` allows. Other handlers still get them all."""
    writers = [each for each in logging.getLogger().handlers if isinstance(each, _Writer)]
    for writer in writers:
        writer.addFilter(may_log)
    try:
        yield
    finally:
        for writer in writers:
            writer.removeFilter(may_log)


@contextmanager
def logging_as(style: str) -> Iterator[None]:
    """`style` is "text" or "json"."""
    writer, root = _Writer(), logging.getLogger()
    writer.setFormatter(Formatter(style))
    root.addHandler(writer)
    logging.getLogger("sshgame").setLevel(logging.INFO)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        root.removeHandler(writer)
        writer.finish()
