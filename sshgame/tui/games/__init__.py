"""Each game on screen."""
