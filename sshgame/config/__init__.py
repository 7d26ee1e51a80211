"""The operator's settings."""

from sshgame.config.schema import Limits, Settings

__all__ = ["Limits", "Settings"]
