"""Checks of the machine's own sshd, where players come through it."""
