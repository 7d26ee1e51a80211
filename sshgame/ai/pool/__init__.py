"""The worker processes in which computers think, so that the server's loop never waits."""
