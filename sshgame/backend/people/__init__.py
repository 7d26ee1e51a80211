"""Other players: who is here, whom one follows, and finding one by name."""
