"""What the operator uses: the admin socket, backups, metrics and system files."""
