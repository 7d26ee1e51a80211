"""What a player can do in a match.

An action takes the match's latest `Snapshot` and returns the next, or raises `Refusal`. Its
`check_` function holds its conditions, so that allowed.py can ask without acting.
"""
