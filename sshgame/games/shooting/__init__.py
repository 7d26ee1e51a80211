"""What Battleship and Salvo share."""
