"""Set-ups to use again: the last one played, those saved by name, and a game's presets."""
