"""Clients that come through the machine's own sshd. sshgame/relay.py is the other end."""
