"""A competition's points, tie-breaks and trophies. A match's ending is counted here."""
