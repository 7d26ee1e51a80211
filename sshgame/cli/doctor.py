"""`sshgame doctor`."""

import json
import sys
from pathlib import Path

import click

from sshgame.config import SettingsError
from sshgame.installation.service import Service, choose_state


@click.command()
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

    try:
        service = Service.find(choose_state(state_dir), config)
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
    found = list(examine(service, sshd_config))
    if as_json:
        rows = [{"check": name, "verdict": f.verdict, "text": f.text} for name, f in found]
        click.echo(json.dumps(rows))
    else:
        for name, finding in found:
            click.echo(f"{finding.verdict:8} {name:12} {finding.text}")
    if any(finding.verdict is Verdict.PROBLEM for _, finding in found):
        sys.exit(1)
