"""The lobby's chat, mixed with its news."""
