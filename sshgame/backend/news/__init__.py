"""What features add to the lobby's talk: results, solved puzzles and competitions."""
