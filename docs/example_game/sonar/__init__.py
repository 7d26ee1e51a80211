"""Sonar: a small game that is added to sshgame from outside, as docs/new-game.md describes."""
