"""The ways in on a UNIX socket: the relay from the machine's own sshd, and `sshgame play`.

sshgame/relay.py and sshgame/local_client.py are the other ends.
"""
