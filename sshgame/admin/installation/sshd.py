"""The machine's own sshd: where it is, and what it understands."""

import re
import shutil
import subprocess

FIRST_TO_CLOSE_UNUSED = (9, 2)


def find_sshd() -> str | None:
    """Return its path, or None if it is not installed."""
    return shutil.which("sshd") or shutil.which("sshd", path="/usr/sbin:/usr/local/sbin")


def sshd_closes_unused() -> bool:
    """Whether it knows UnusedConnectionTimeout. One that does not would refuse to start."""
    if (sshd := find_sshd()) is None:
        return False
    # Releases without -V name their version as they complain of it.
    said = subprocess.run([sshd, "-V"], capture_output=True, text=True, errors="replace").stderr
    version = re.search(r"OpenSSH_(\d+)\.(\d+)", said)
    return version is not None and (int(version[1]), int(version[2])) >= FIRST_TO_CLOSE_UNUSED
