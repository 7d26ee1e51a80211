"""`sshgame template`: print a system file, filled in for this installation."""

from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sshgame.errors import SettingsError
from sshgame.installation.locations import SYSTEM_CONFIG

if TYPE_CHECKING:
    from sshgame.config import Settings
    from sshgame.installation.system_files import Installation

PURPOSES = {
    "settings": "the settings file, with the defaults",
    "socket": "the systemd socket on port 22 of a spare address",
    "socket-service": "the systemd service for that socket",
    "sshd": "the block for sshd_config that starts the relay",
    "relay-socket": "the systemd socket for that relay",
    "relay-service": "the systemd service for that relay",
    "port-service": "the systemd service that opens a high port itself",
    "sockets-service": "the systemd service for whichever sockets are enabled",
    "port-socket": "the systemd socket on the game's own port, for that service",
    "play-socket": "the systemd socket for sshgame play",
    "metrics-socket": "the systemd socket for metrics, for a service with no network",
    "web-socket": "the systemd socket for browsers",
    "nginx": "the site that puts nginx and TLS in front of that socket",
    "fail2ban-filter": "the filter for fail2ban",
    "fail2ban-jail": "the jail that uses that filter",
}
_NAMES = "\b\nNAME is one of:\n" + "\n".join(f"  {n:16} {text}" for n, text in PURPOSES.items())


@click.command(epilog=_NAMES)
@click.argument("name", type=click.Choice(list(PURPOSES), case_sensitive=False), metavar="NAME")
@click.option("--config", type=Path, metavar="FILE", help=f"The settings file [{SYSTEM_CONFIG}].")
@click.option("--host", metavar="ADDRESS", help="The spare IP address, for the socket.")
def template(name: str, config: Path | None, host: str | None) -> None:
    """Print a systemd unit or another system file. Nothing is installed."""
    from sshgame.config.loading import load_settings, settings_file
    from sshgame.installation.system_files import Installation, system_file

    chosen = settings_file(config)
    path = (chosen or SYSTEM_CONFIG).absolute()
    # The settings template is how that file comes to exist.
    read = name != "settings" and (chosen or path.exists())
    settings = load_settings(path if read else None, {"host": host})
    _require_suitable(name, settings)
    installation = Installation(path, settings)
    click.echo(system_file(name, installation), nl=False)
    if name.endswith("service") or name == "sshd":
        _warn(name, installation)


def _require_suitable(name: str, settings: "Settings") -> None:
    if name == "socket" or (name == "port-socket" and settings.host):
        try:
            ip_address(settings.host)
        except ValueError:
            raise SettingsError("Give the IP address, as in --host 192.0.2.10") from None
    if name == "nginx" and not (settings.web_port and settings.web_url.startswith("https:")):
        raise SettingsError("First set web_port, and web_url to an address that begins https://")
    if name == "nginx" and settings.web_host not in ("127.0.0.1", "localhost"):
        raise SettingsError("This site is for nginx on the same machine. Leave web_host unset.")
    if name == "port-service" and settings.relay_socket:
        raise SettingsError("This service has no relay. Unset relay_socket, or use relay-service.")
    if name == "port-service" and settings.port < 1024:
        raise SettingsError(
            f"This service may not open port {settings.port}. "
            "Set a port above 1023, or use the templates socket and socket-service."
        )


def _warn(name: str, installation: "Installation") -> None:
    user = installation.settings.relay_user if name == "sshd" else "sshgame"
    for path in (installation.python.resolve(), installation.python, installation.package):
        closed = [folder for folder in path.parents if not folder.stat().st_mode & 0o001]
        if closed or path.is_relative_to("/tmp"):
            click.echo(
                f"Warning: the user {user} may be unable to reach {path}. "
                "Install sshgame under /opt, with the system's Python.",
                err=True,
            )
            return
