"""A Debian that systemd-nspawn boots from a folder, with no network but its own loopback."""

import re
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.server import wait_until

PACKAGES = (
    "systemd,systemd-sysv,dbus,python3,python3-venv,openssh-server,openssh-client,curl,"
    "ca-certificates,man-db,bash-completion,procps,iproute2,postgresql,nginx"
)
ENVIRONMENT = (
    "PATH=/usr/local/bin:/usr/sbin:/usr/bin",
    "HOME=/root",
    "LANG=C.UTF-8",
    "TERM=xterm-256color",
    "DEBIAN_FRONTEND=noninteractive",
    "PIP_NO_INDEX=1",
    "PIP_FIND_LINKS=/srv/wheels",
)
CHECKOUT, RELEASE = "/srv/checkout", "/srv/release"


def bootstrap(folder):
    command = ["debootstrap", "--variant=minbase", f"--include={PACKAGES}", "bookworm", folder]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


class Container:
    def __init__(self, root, init_pid):
        self.root = root
        self._enter = ["nsenter", "--target", str(init_pid), "--all", "env", "-i", *ENVIRONMENT]

    def argv(self, script, user="root", folder="/"):
        """Return the command that runs a shell script inside."""
        become = [] if user == "root" else ["runuser", "-u", user, "--"]
        return [*self._enter, *become, "bash", "-ec", f"cd {folder}\n{script}"]

    def attempt(self, script, stdin="", **where):
        return subprocess.run(
            self.argv(script, **where),
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=900,
        )

    def run(self, script, **how):
        """Return its output. It must succeed."""
        ran = self.attempt(script, **how)
        assert ran.returncode == 0, f"{script}\n--- failed with:\n{ran.stdout}"
        return ran.stdout

    def block(self, page, heading, number=0, checkout=CHECKOUT):
        """Return a block of commands from the manual, counting from a heading."""
        text = (self.root / checkout.lstrip("/") / "docs" / page).read_text()
        section = re.split(rf"(?m)^#+ {re.escape(heading)}\n", text)[1]
        return re.findall(r"(?ms)^```\n(.*?)^```$", section)[number]

    def follow(self, page, heading, number=0, checkout=CHECKOUT):
        """Run that block as it is written, in the checkout."""
        return self.run(self.block(page, heading, number, checkout), folder=checkout)


@contextmanager
def booted(root: Path):
    command = ["systemd-nspawn", "--quiet", "--boot", "--private-network", "--register=no"]
    command += ["--keep-unit", "--console=passive", "--machine=trial", "--directory", root]
    nspawn = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, start_new_session=True
    )

    def init():
        assert nspawn.poll() is None, "systemd-nspawn has ended"
        return [each for each in psutil.Process(nspawn.pid).children() if each.name() == "systemd"]

    try:
        container = Container(root, wait_until(init)[0].pid)
        state = "systemctl is-system-running"
        wait_until(lambda: container.attempt(state).stdout.strip() in ("running", "degraded"))
        yield container
    finally:
        nspawn.send_signal(signal.SIGTERM)
        nspawn.wait()
