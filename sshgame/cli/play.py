"""`sshgame play`. Its usual forms skip click: see sshgame/__main__.py."""

import sys

import click

from sshgame import local_client


@click.command(context_settings={"allow_interspersed_args": False})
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
