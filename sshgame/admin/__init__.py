"""What the operator uses: the admin socket, the doctor, metrics and system files."""
