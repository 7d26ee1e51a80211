"""Clients that speak SSH to this server itself, through asyncssh."""
