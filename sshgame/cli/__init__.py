"""The command line. Each command imports its heavy parts only when it runs."""

import json
import signal
import sys
from pathlib import Path

import click

from sshgame import __version__, local_client
from sshgame.cli.admin import admin
from sshgame.cli.database import database
from sshgame.cli.replay import replay
from sshgame.cli.template import template
from sshgame.errors import SettingsError
from sshgame.installation.locations import choose_state
from sshgame.outside_games import load_outside_games
from sshgame.state_folder import StateFolder


class _Main(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SettingsError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Main,
    commands=[admin, database, replay, template],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="sshgame", message="%(prog)s %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Battleship, Salvo and Flagship, played over SSH."""
    # Looking for them takes longer than most of the operator's commands, which need no game.
    if ctx.invoked_subcommand != "admin":
        load_outside_games()


@main.command()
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

    serve(ServeOptions(StateFolder.find(state_dir), config, flags))


# Its usual forms skip click: see sshgame/__main__.py.
@main.command(context_settings={"allow_interspersed_args": False})
@click.option(
    "--socket",
    "socket_path",
    type=click.Path(readable=False),
    metavar="PATH",
    help=f"The server's local_socket.  [default: ${local_client.SOCKET_VARIABLE}, "
    f"or {local_client.DEFAULT_SOCKET}]",
)
@click.argument("words", nargs=-1, metavar="[COMMAND]...")
def play(socket_path: str | None, words: tuple[str, ...]) -> None:
    """Play on this machine's server, as the user that you are logged in as.

    With no COMMAND you get the lobby. `sshgame play help` lists the commands.
    """
    sys.exit(local_client.play(socket_path, list(words)))


@main.command()
@click.option("--state-dir", type=Path, metavar="FOLDER", help="The server's state folder.")
@click.option("--config", type=Path, metavar="FILE", help="The settings file.")
@click.option("--sshd-config", type=Path, metavar="FILE", help="If sshd's is not in its place.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
def doctor(
    state_dir: Path | None, config: Path | None, sshd_config: Path | None, as_json: bool
) -> None:
    """Check the installation, and say how to cure what is wrong."""
    from sshgame.installation.doctor.checks import examine
    from sshgame.installation.doctor.findings import Verdict
    from sshgame.installation.service import Service

    found = list(examine(Service.find(choose_state(state_dir), config), sshd_config))
    if as_json:
        rows = [{"check": name, "verdict": f.verdict, "text": f.text} for name, f in found]
        click.echo(json.dumps(rows))
    else:
        for name, finding in found:
            click.echo(f"{finding.verdict:8} {name:12} {finding.text}")
    if any(finding.verdict is Verdict.PROBLEM for _, finding in found):
        sys.exit(1)
