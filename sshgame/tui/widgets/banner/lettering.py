"""Letters five pixels high, for the server's name."""

HEIGHT = 5

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.'_"
_SHAPES = (
    " ## |### | ###|### |####|####| ###|#  #|###|   #|#  #|#   |#   #|#  #| ## |### | ## |### "
    "| ###|###|#  #|#   #|#   #|#   #|#   #|####|###|## |###|###|# #|###|###|###|###|###|  | |#|  ",
    "#  #|#  #|#   |#  #|#   |#   |#   |#  #| # |   #|# # |#   |## ##|## #|#  #|#  #|#  #|#  #"
    "|#   | # |#  #|#   #|#   #| # # | # # |   #|# #| # |  #|  #|# #|#  |#  |  #|# #|# #|  | |#|  ",
    "####|### |#   |#  #|### |### |# ##|####| # |   #|##  |#   |# # #|# ##|#  #|### |#  #|### "
    "| ## | # |#  #|#   #|# # #|  #  |  #  | ## |# #| # |###| ##|###|###|###|  #|###|###|##| | |  ",
    "#  #|#  #|#   |#  #|#   |#   |#  #|#  #| # |#  #|# # |#   |#   #|#  #|#  #|#   |# # |# # "
    "|   #| # |#  #| # # |## ##| # # |  #  |#   |# #| # |#  |  #|  #|  #|# #|  #|# #|  #|  | | |  ",
    "#  #|### | ###|### |####|#   | ###|#  #|###| ## |#  #|####|#   #|#  #| ## |#   | # #|#  #"
    "|### | # | ## |  #  |#   #|#   #|  #  |####|###|###|###|###|  #|###|###|  #|###|###|  |#| |##",
)
_ROWS = [{**dict(zip(_LETTERS, row.split("|"), strict=True)), " ": " "} for row in _SHAPES]


def spell(text: str) -> list[str] | None:
    """Rows of `#` and blanks, or None if the text has a character that is not here."""
    if not all(letter in _ROWS[0] for letter in text.upper()):
        return None
    return [" ".join(row[letter] for letter in text.upper()) for row in _ROWS]
