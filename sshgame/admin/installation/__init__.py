"""The files that a sysadmin installs: systemd units, the sshd block and fail2ban's."""
