"""A real PostgreSQL in a temporary folder, for tests and benchmarks."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

PASSWORD = "sesame-4711"
"""In every URL, so that any test can check that it is not shown."""
QUICK = {"fsync": "off", "full_page_writes": "off", "autovacuum": "off", "shared_buffers": "16MB"}


def find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian[-1] if debian else None)
    return Path(found).resolve().parent if found else None


class Postgres:
    """Listens on a Unix socket in its folder. `durable` keeps the default settings, fsync too."""

    def __init__(self, *, durable=False):
        self._settings = {"listen_addresses": "", "max_connections": 200}
        self._settings.update({} if durable else QUICK)
        self._numbers = itertools.count()
        self.process = None

    @staticmethod
    def installed():
        return find_programs() is not None

    def __enter__(self):
        # A socket's path is limited to about 100 bytes, which pytest's folders can pass.
        self.folder = Path(tempfile.mkdtemp(prefix="pg", dir="/tmp"))
        self._options = {"cwd": self.folder, "stderr": subprocess.STDOUT}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._options.update(user=nobody.pw_uid, group=nobody.pw_gid, extra_groups=[])
        flags = ["--no-sync", "--no-locale", "--encoding=UTF8", "--auth=trust", "--username=game"]
        subprocess.check_output([find_programs() / "initdb", *flags, "data"], **self._options)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgresql://game:{PASSWORD}@/{database}?host={self.folder}"

    def start(self):
        flags = [f"--{name}={value}" for name, value in self._settings.items()]
        command = [find_programs() / "postgres", "-D", "data", "-k", self.folder, *flags]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, **self._options)
        while self.process.poll() is None:
            with suppress(psycopg.OperationalError):
                return self.query("SELECT 1")
            time.sleep(0.02)
        raise RuntimeError((self.folder / "log").read_text())

    def stop(self, how=signal.SIGINT):
        """SIGINT is a clean stop. SIGQUIT is a crash, from which the next start recovers."""
        self.process.send_signal(how)
        self.process.wait()

    def processes(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children()]

    @contextmanager
    def frozen(self):
        """It keeps its connections open, and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)
        stopped = self.processes()
        try:
            signal_each(stopped, signal.SIGSTOP)
            yield
        finally:
            signal_each(stopped, signal.SIGCONT)

    def query(self, sql, url=None):
        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def database(self, options=""):
        name = f"test{next(self._numbers)}"
        self.query(f"CREATE DATABASE {name} {options}")
        try:
            yield self.url(name)
        finally:
            self.query(f"DROP DATABASE {name} WITH (FORCE)")


def signal_each(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
