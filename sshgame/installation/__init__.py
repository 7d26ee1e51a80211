"""What works on an installation from outside the server: backups, the doctor and system files."""
