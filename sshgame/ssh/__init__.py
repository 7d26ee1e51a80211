"""The SSH server: who may connect, who they are, and which front end they get.

`server` accepts a socket through `network`, and asks `limiter` for a slot. The client either speaks
SSH to us (`direct`), or comes through the machine's own sshd (`relayed`). Either way it ends up
with a `BaseChannel`, on which `commands` runs a front end.
"""

import ctypes.util
import warnings


def _import_asyncssh() -> None:
    """Without its work on algorithms that this server never offers.

    It warns of some, and runs ldconfig and the C compiler to find libraries for others.
    """
    find_library = ctypes.util.find_library
    ctypes.util.find_library = lambda name: None
    try:
        with warnings.catch_warnings(action="ignore"):
            import asyncssh  # noqa: F401
    finally:
        ctypes.util.find_library = find_library


_import_asyncssh()
