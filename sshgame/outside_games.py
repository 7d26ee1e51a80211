"""Games that other installed packages add. docs/programming.md is the recipe."""

from sshgame.errors import SettingsError

ENTRY_POINT_GROUP = "sshgame.games"


def load_outside_games() -> None:
    """Call each package's registering function. Raises SettingsError if one is incomplete."""
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        # Imported late, so that commands start quickly where no game is installed.
        from sshgame.ai import COMPUTERS
        from sshgame.plain import DESCRIPTIONS
        from sshgame.tui.games.registry import SCREENS

        try:
            entry.load()()
            COMPUTERS.check_complete()
            DESCRIPTIONS.check_complete()
            SCREENS.check_complete()
        except Exception as error:  # Someone else's code, which may raise anything.
            raise SettingsError(f"The game {entry.value} cannot be added: {error}") from error
