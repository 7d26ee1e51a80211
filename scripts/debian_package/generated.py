"""Write the package's files that come from the program: units, settings, man page, completion.

It runs on the package's own Python, with the folder that is being packed as its argument.
"""

import gzip
import sys
from collections.abc import Iterator
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from sshgame import __version__
from sshgame.cli import main
from sshgame.installation.system_files import Installation, system_file
from sshgame.local_client import DEFAULT_SOCKET

INSTALLATION = Installation(
    python=Path("/usr/lib/sshgame/bin/python"), package=Path("/usr/lib/sshgame/packages/sshgame")
)
UNITS = {
    "sshgame.service": "sockets-service",
    "sshgame.socket": "port-socket",
    "sshgame-play.socket": "play-socket",
    "sshgame-relay.socket": "relay-socket",
    "sshgame-metrics.socket": "metrics-socket",
    "sshgame-web.socket": "web-socket",
}
COMPLETIONS = {
    "bash": "usr/share/bash-completion/completions/sshgame",
    "zsh": "usr/share/zsh/vendor-completions/_sshgame",
    "fish": "usr/share/fish/vendor_completions.d/sshgame.fish",
}


def _command_sections(context: click.Context) -> Iterator[str]:
    command = context.command
    if context.parent:
        text = command.get_help(context).replace("\\", r"\e").replace("-", r"\-")
        lines = "\n".join(rf"\&{line}" for line in text.splitlines())
        yield f".SS {context.command_path}\n.nf\n{lines}\n.fi"
    if isinstance(command, click.Group):
        for name, inner in command.commands.items():
            if not inner.hidden:
                yield from _command_sections(click.Context(inner, context, name))


def man_page() -> str:
    outline = (Path(__file__).with_name("files") / "sshgame.1").read_text()
    top = click.Context(main, info_name="sshgame", terminal_width=72)
    return outline.format(version=__version__, commands="\n".join(_command_sections(top)))


def settings_file() -> str:
    example = system_file("settings", INSTALLATION)
    return example.replace('#local_socket = ""', f'local_socket = "{DEFAULT_SOCKET}"')


def generated_files() -> dict[str, bytes]:
    """Return each file's content, by its path in the package."""
    texts = {"usr/share/sshgame/sshgame.toml": settings_file()}
    for unit, template in UNITS.items():
        # The first line says where to install it by hand.
        texts[f"lib/systemd/system/{unit}"] = system_file(template, INSTALLATION).partition("\n")[2]
    for shell, path in COMPLETIONS.items():
        texts[path] = get_completion_class(shell)(main, {}, "sshgame", "_SSHGAME_COMPLETE").source()
    files = {path: text.encode() for path, text in texts.items()}
    files["usr/share/man/man1/sshgame.1.gz"] = gzip.compress(man_page().encode(), mtime=0)
    return files


if __name__ == "__main__":
    for path, content in generated_files().items():
        file = Path(sys.argv[1], path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
