"""`sshgame serve`."""

import signal
import sys
from pathlib import Path

import click

from sshgame.config import SettingsError, StateFolder


@click.command()
@click.option("--host", metavar="HOST", help="The address to listen on.  [default: all]")
@click.option("--port", type=int, metavar="PORT", help="0 takes any free one.  [default: 2222]")
@click.option("--web-port", type=int, metavar="PORT", help="For browsers.  [default: off]")
@click.option("--state-dir", type=Path, metavar="FOLDER", help="Holds keys/ and data/.")
@click.option("--config", type=Path, metavar="FILE", help="The settings file.")
@click.option("--database", metavar="URL", help="A postgresql:// URL.  [default: SQLite]")
@click.option("--workers", type=int, metavar="N", help="Processes; over 1 needs PostgreSQL.")
def serve(state_dir: Path | None, config: Path | None, **flags: object) -> None:
    """Run the game server, until SIGTERM or Ctrl+C. SIGHUP reloads the settings."""
    # Until the server is up and handles these itself, there is nothing to lose or to reload.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))

    from sshgame.server import serve
    from sshgame.server.launch import ServeOptions

    try:
        serve(ServeOptions(StateFolder.find(state_dir), config, flags))
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
