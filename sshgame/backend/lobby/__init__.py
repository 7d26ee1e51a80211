"""Finding an opponent: seeks, pairing, private rooms, challenges and the public lists."""
