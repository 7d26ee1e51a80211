"""`sshgame admin backup` and `restore`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import current_thread, main_thread

import click

from sshgame.cli.admin.context import AdminCommand, AdminContext

_config = click.option("--config", type=Path, metavar="FILE", help="The settings file.")
_database = click.option("--database", metavar="URL", help="The PostgreSQL database, if any.")


@contextmanager
def _cleaning_up_when_stopped() -> Iterator[None]:
    """Turn a signal into an exception, so that no copy of the database is left behind."""
    with ExitStack() as undo:
        for stop in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(stop) == signal.SIG_DFL and current_thread() is main_thread():
                signal.signal(stop, lambda number, _frame: sys.exit(128 + number))
                undo.callback(signal.signal, stop, signal.SIG_DFL)
        yield


@click.command(cls=AdminCommand)
@click.argument("destination", type=Path)
@_config
@_database
def backup(
    context: AdminContext, destination: Path, config: Path | None, database: str | None
) -> None:
    """Save the host key, the database and the settings, running or not.

    DESTINATION is a new .tar.gz file, or a folder in which to make one.
    """
    from sshgame.installation.backup import back_up

    with _cleaning_up_when_stopped():
        file, notes = back_up(context.state, database, destination, config)
    result = {"file": str(file.absolute()), "bytes": file.stat().st_size, "notes": notes}
    done = f"Saved and verified {file}. It holds the host key, so keep it private."
    context.report(result, "\n".join([done, *notes]))


@click.command(cls=AdminCommand)
@click.argument("file", type=Path)
@_config
@_database
def restore(context: AdminContext, file: Path, config: Path | None, database: str | None) -> None:
    """Put a backup in place, with the server stopped."""
    from sshgame.installation import backup

    with _cleaning_up_when_stopped():
        aside, notes = backup.restore(context.state, database, file, config)
    result = {
        "state_dir": str(context.state.root),
        "replaced": aside and str(aside),
        "notes": notes,
    }
    kept = f" What it replaced is in {aside}." if aside else ""
    context.report(result, "\n".join([f"Restored into {context.state.root}.{kept}", *notes]))
