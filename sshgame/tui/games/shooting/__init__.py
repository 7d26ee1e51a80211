"""What Battleship and Salvo share on screen."""
