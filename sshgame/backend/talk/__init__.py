"""Chat mixed with news: in the lobby, in a competition, and among those who watch a match."""
