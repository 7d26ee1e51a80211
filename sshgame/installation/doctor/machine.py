"""Checks of what the machine may have changed under the server: its Python, and its users."""

import re
import sys
from pathlib import Path

from sshgame.installation.doctor.access import text_of
from sshgame.installation.doctor.findings import Findings, problem, warning
from sshgame.installation.locations import PACKAGE_PREFIX
from sshgame.installation.service import Service

SYSTEM_PYTHON = Path("/usr/bin/python3")
ROOT = Path("/")


def check_python() -> Findings:
    ours, systems = "python{}.{}".format(*sys.version_info), SYSTEM_PYTHON.resolve().name
    if sys.prefix == PACKAGE_PREFIX and SYSTEM_PYTHON.exists() and ours != systems:
        yield warning(
            f"The package was built for {ours}, and the system has moved on to {systems}. Build "
            f"and install it again here, before you remove {ours}, which would remove sshgame."
        )


def check_user_directory(service: Service) -> Findings:
    """`sshgame play` looks its users up from inside the sandbox."""
    if service.unit is None or service.unit.has_network or (ROOT / "run/nscd/socket").exists():
        return
    if sources := _sources_on_the_network():
        yield problem(
            f"Users come from {sources[0]}, which the service cannot reach, so sshgame play will "
            "not know them. Install nscd, which looks them up outside the sandbox."
        )


def _sources_on_the_network() -> list[str]:
    """sssd, winbind and nslcd are asked through UNIX sockets, which the sandbox allows."""
    remote = ["nis", "nisplus", "hesiod"]
    if not (ROOT / "run/nslcd/socket").exists():
        remote.append("ldap")
    if re.search(r"(?m)^\+", text_of(ROOT / "etc/passwd")):
        remote.append("compat")
    lines = re.findall(r"(?m)^\s*(?:passwd|group):([^#\n]*)", text_of(ROOT / "etc/nsswitch.conf"))
    return [source for line in lines for source in line.split() if source in remote]
