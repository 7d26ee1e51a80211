"""The admin socket, through which `sshgame admin` reaches a running server."""
