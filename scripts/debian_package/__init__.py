"""Building the Debian package. files/ has what goes into it besides the program."""
