"""`sshgame doctor`: checks an installation by the code that a start runs, and by logging in."""
