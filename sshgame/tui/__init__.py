"""The full-screen front end: one Textual app for each client."""

from sshgame.tui.connection import APOLOGY, prepare, run, show

__all__ = ["APOLOGY", "prepare", "run", "show"]
