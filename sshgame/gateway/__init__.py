"""What every way in shares: who may connect, the limits on connections, and the commands.

A way in asks the limiter for a slot, finds out who the client is, and makes a `BaseChannel`.
The gateway does the rest.
"""
