"""The command line. Each command imports its heavy parts only when it runs."""

import click

from sshgame import __version__
from sshgame.cli.admin import admin
from sshgame.cli.database import database
from sshgame.cli.doctor import doctor
from sshgame.cli.play import play
from sshgame.cli.replay import replay
from sshgame.cli.serve import serve
from sshgame.cli.template import template
from sshgame.config import SettingsError
from sshgame.outside_games import load_outside_games


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sshgame", message="%(prog)s %(version)s")
def main() -> None:
    """Battleship, Salvo and Flagship, played over SSH."""
    try:
        load_outside_games()
    except SettingsError as error:
        raise click.ClickException(str(error)) from error


main.add_command(serve)
main.add_command(play)
main.add_command(replay)
main.add_command(admin)
main.add_command(database)
main.add_command(doctor)
main.add_command(template)
