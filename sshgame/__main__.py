"""The `sshgame` program."""

import sys


def main() -> None:
    """Run `play` without the rest of the command line, which takes longer to load than it runs."""
    match sys.argv[1:]:
        case ["play", "--socket", path, *words]:
            _play_unless_options(path, words)
        case ["play", *words]:
            _play_unless_options(None, words)

    from sshgame import cli

    cli.main(prog_name="sshgame")


def _play_unless_options(socket_path: str | None, words: list[str]) -> None:
    if not (words and words[0].startswith("-")):
        from sshgame.local_client import play

        sys.exit(play(socket_path, words))


if __name__ == "__main__":
    main()
