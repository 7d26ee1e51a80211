"""Sonar: a small game that is added to sshgame from outside, as docs/programming.md describes."""
