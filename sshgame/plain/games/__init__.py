"""Each game in words. A description is made from a view, so it cannot tell a secret."""
