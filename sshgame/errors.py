"""It stands apart from the settings, which `sshgame admin` would take too long to import."""


class SettingsError(Exception):
    """Its text is one line for the operator, with the cause and the cure."""
