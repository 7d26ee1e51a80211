"""Backups: a .tar.gz with the host key and the database, laid out as in a state folder.

The operator's own process makes them. The server's sandbox could not write them anywhere useful.
"""

import os
import shutil
import tarfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from gzip import BadGzipFile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, mkdtemp

from sshgame.config import StateFolder, sync_folder
from sshgame.installation.admin_client import AdminError, NotRunning, ask
from sshgame.installation.service import Service
from sshgame.store import CannotOpen
from sshgame.store.opening import require_postgres
from sshgame.store.sqlite.backup import copy_sqlite
from sshgame.store.sqlite.integrity import check_integrity
from sshgame.store.sqlite.lock import DatabaseLock
from sshgame.store.sqlite.moved import MOVED_SUFFIX, refuse_if_moved

KEY, SQLITE, POSTGRES = "keys/ssh_host_ed25519_key", "data/sshgame.db", "data/postgres.dump"


def back_up(state: StateFolder, database_url: str, destination: Path) -> Path:
    """Return the new file, which has been read back. Raises AdminError.

    `database_url` counts only when no server is running.
    """
    with _as_admin_error("Cannot back up"):
        with suppress(NotRunning):
            database_url = ask(state, "about")["database"]
        if destination.is_dir():
            destination /= f"sshgame-{_now()}.tar.gz"
        if os.path.lexists(destination):
            raise AdminError(f"{destination} exists. Choose another name, or give a folder.")
        if not destination.parent.is_dir():
            raise AdminError(f"There is no folder {destination.parent}. Make it first.")
        if not os.access(destination.parent, os.W_OK):
            raise AdminError(f"You may not write in {destination.parent}. Run this with sudo.")
        if not state.host_key.exists():
            raise AdminError(
                f"No server has run in {state.root}. Name its folder with --state-dir."
            )
        if not database_url:
            refuse_if_moved(state.database)
        if not (database_url or state.database.exists()):
            raise AdminError(f"{state.root} has no database. Name its PostgreSQL with --database.")
        # Beside the destination, so that the file appears whole or not at all.
        with TemporaryDirectory(prefix=".sshgame-", dir=destination.parent) as scratch:
            _pack(state, database_url, Path(scratch)).rename(destination)
        sync_folder(destination.parent)
    return destination


def _pack(state: StateFolder, database_url: str, scratch: Path) -> Path:
    name = POSTGRES if database_url else SQLITE
    copy, packed = scratch / Path(name).name, scratch / "packed"
    if database_url:
        require_postgres(database_url)
        from sshgame.store.postgres import backup as postgres_backup

        with (
            copy.open("w+b", buffering=0) as dump,
            Service.find(state).using_postgres(database_url),
        ):
            postgres_backup.dump(database_url, dump)
    else:
        copy_sqlite(state.database, copy)
    copy.chmod(0o600)
    packed.touch(0o600)
    with packed.open("wb") as file:
        with tarfile.open("", "w:gz", file, compresslevel=3, dereference=True) as archive:
            archive.add(copy, name)
            archive.add(state.host_key, KEY)
        file.flush()
        os.fsync(file.fileno())
    # Unpacking writes over the copy, so that this takes no more room.
    _unpack(packed, scratch)
    return packed


def restore(state: StateFolder, database_url: str, backup: Path) -> Path | None:
    """Return the folder that now holds whatever the backup replaced. Raises AdminError."""
    with suppress(NotRunning):
        ask(state, "about")
        raise AdminError(f"A server is running in {state.root}. Stop it first.")
    state.prepare()
    with _as_admin_error("Cannot restore"), TemporaryDirectory(dir=state.data) as scratch:
        files = _unpack(backup, Path(scratch))
        if (POSTGRES in files) != bool(database_url):
            raise AdminError(
                f"{backup} is from SQLite. Restore it with no database URL set."
                if database_url
                else f"{backup} is from PostgreSQL. Name an empty database with --database."
            )
        if database_url:
            require_postgres(database_url)
            from sshgame.store.postgres import backup as postgres_backup

            with (
                files.pop(POSTGRES).open("rb", buffering=0) as dump,
                TemporaryFile(buffering=0, dir=scratch) as spare,
                Service.find(state).using_postgres(database_url),
            ):
                postgres_backup.restore(database_url, dump, spare)
        else:
            check_integrity(files[SQLITE])
        lock = DatabaseLock(state.database)
        try:
            return _install(state, files)
        finally:
            lock.release(clean=False)
            _give_to_owner(state)


def _unpack(backup: Path, scratch: Path) -> dict[str, Path]:
    """Only the known names are read, so no archive can write anywhere else."""
    files = {}
    try:
        with tarfile.open(backup, "r:*") as archive:
            for member in archive:
                if member.isfile() and member.name in (KEY, SQLITE, POSTGRES):
                    content = archive.extractfile(member)
                    assert content
                    path = files[member.name] = scratch / Path(member.name).name
                    path.touch(0o600)
                    with path.open("wb") as file:
                        shutil.copyfileobj(content, file)
                        file.flush()
                        os.fsync(file.fileno())
            # The checksum is tested only when the very end is read.
            while archive.fileobj.read(65_536):
                pass
    except (tarfile.TarError, zlib.error, EOFError, BadGzipFile):
        files = {}
    if set(files) not in ({KEY, SQLITE}, {KEY, POSTGRES}):
        raise AdminError(f"{backup} is damaged, or not from sshgame admin backup. Try another.")
    return files


def _install(state: StateFolder, files: dict[str, Path]) -> Path | None:
    # SQLite would replay the old database's log into the new one.
    old = [
        path
        for name in files
        for suffix in ("", "-wal", "-shm", MOVED_SUFFIX, ".pub")
        if (path := state.root / f"{name}{suffix}").exists()
    ]
    aside = None
    if old:
        aside = Path(mkdtemp(prefix=f"replaced-{_now()}-", dir=state.data))
        for path in old:
            shutil.move(path, aside)
    for name, path in files.items():
        shutil.move(path, state.root / name)
        sync_folder((state.root / name).parent)
    return aside


def _give_to_owner(state: StateFolder) -> None:
    """What root restores must still belong to the user that the server runs as."""
    if os.geteuid() == 0:
        owner = state.root.stat()
        for path in (state.keys, state.data, *state.keys.iterdir(), *state.data.iterdir()):
            os.lchown(path, owner.st_uid, owner.st_gid)


def _now() -> str:
    return time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())


@contextmanager
def _as_admin_error(failure: str) -> Iterator[None]:
    try:
        yield
    except CannotOpen as error:
        raise AdminError(str(error)) from error
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise AdminError(f"{failure}: {where}{error.strerror or error}.") from error
