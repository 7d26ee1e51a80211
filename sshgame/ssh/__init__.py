"""The SSH server: who may connect, who they are, and which front end they get.

A socket goes through `listening`, `gate`, `wire`, `login` and `channel`; a player from the
machine's own sshd through `relayed`. Either way, `visit` then runs their command.
"""

import ctypes.util
import warnings


def _import_asyncssh() -> None:
    """Without its ado about algorithms that this server never offers.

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
