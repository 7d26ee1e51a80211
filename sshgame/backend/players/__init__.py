"""Who someone is: a visitor, a player, their name and their preferences."""
