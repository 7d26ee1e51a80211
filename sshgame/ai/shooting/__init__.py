"""The computer players and the review of Battleship and Salvo."""
