"""Checks of the state folder and the keys."""

import os
import pwd
import shlex
import shutil
import stat
from pathlib import Path

from sshgame.config import StateFolder
from sshgame.gateway.policy import read_key_list
from sshgame.installation.doctor.access import exists, in_state_folder, reading
from sshgame.installation.doctor.findings import Findings, ok, problem, warning
from sshgame.installation.service import Service
from sshgame.ssh.host_key import read_host_key

LEAST_FREE_MEGABYTES = 100


def check_folder(service: Service) -> Findings:
    state = service.state
    nearest = next(path for path in (state.root, *state.root.parents) if os.path.exists(path))  # noqa: PTH110
    folders = [path for path in (state.keys, state.data) if exists(path)] or [nearest]
    with in_state_folder(service):
        closed = [path for path in folders if not _is_writable_folder(path)]
    if closed:
        yield problem(
            f"Cannot write in {closed[0]}. Give it to the server's user, or change --state-dir."
        )
        return
    faults = list(_permission_faults(state))
    if (free := shutil.disk_usage(nearest).free // 2**20) < LEAST_FREE_MEGABYTES:
        faults.append(warning(f"Only {free} MB are free in {nearest}. Make some room."))
    if exists(state.data):
        yield from faults or [ok(f"Only its owner can read the state in {state.root}.")]
    else:
        yield from faults or [ok(f"The first start will set up {state.root}.")]


def _is_writable_folder(path: Path) -> bool:
    return os.access(path, os.W_OK | os.X_OK, effective_ids=True) and path.is_dir()


def _permission_faults(state: StateFolder) -> Findings:
    private = [state.keys, state.data, state.host_key, state.database, state.admin_socket]
    present = [path for path in private if exists(path)]
    for path in present:
        status, quoted = path.stat(), shlex.quote(str(path))
        # A fresh checkout has a keys/ with no key in it, which the first start closes.
        unused = path == state.keys and state.host_key not in present
        if stat.S_IMODE(status.st_mode) & 0o077 and not unused:
            mode = "700" if path.is_dir() else "600"
            yield problem(f"Other users have access to {path}. Run: chmod {mode} {quoted}")
        if status.st_uid != (owner := present[0].stat().st_uid):
            yield problem(
                f"{path} belongs to {_user(status.st_uid)}, but {present[0]} to {_user(owner)}. "
                f"Run: chown {_user(owner)} {quoted}"
            )


def _user(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def check_host_key(service: Service) -> Findings:
    with in_state_folder(service):
        state = service.state
        key = read_host_key(state.host_key) if exists(state.host_key) else None
        has_run = exists(state.database)
    if key:
        yield ok(key.get_fingerprint())
    elif has_run:
        yield warning(
            "It is missing, and players' ssh will warn about a new one. Restore it from a backup."
        )
    else:
        yield ok("The first start will make it.")


def check_key_list(service: Service, path: Path) -> Findings:
    with reading(service, path):
        listed, faults = read_key_list(path)
    for line, fault in faults.items():
        yield warning(f"Line {line} of {path} is ignored: {fault}. Mend it or remove it.")
    if listed:
        yield ok(f"Keys that may enter: {len(listed)}.")
    else:
        yield problem(f"{path} lets nobody in. Add a public key, or unset authorized_keys.")
