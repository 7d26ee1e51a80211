"""What a player is told on any screen, and what waits for them while they are away."""
