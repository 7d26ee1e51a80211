"""The silhouette of each kind of ship in Flagship, in three sizes."""

from sshgame.tui.board.tile import Silhouette


def _silhouette(art: str, outline: str, emblem: str = "") -> Silhouette:
    """The sizes stand side by side, between bars. The smaller two have only two rows."""
    large, medium, small = zip(
        *(row.split("|")[1:-1] for row in art.strip().splitlines()), strict=True
    )
    return Silhouette((large, medium[1:], small[1:]), outline, emblem)


UNKNOWN_SHIP = _silhouette(
    """
    |     ^   |       |     |
    |  ▂▃▅▅▂  | ▁▃▄▂^ | ▂▃^ |
    |▝▜█████▛ |▝█████▘|▝███▘|
    """,
    outline="___",
)
LIGHT_SHIP = _silhouette(
    """
    |    ╷^   |       |     |
    | ╺▄▂▇▂▅▁ | ╺▃▆▂^ | ▂▅^ |
    |▝▜█████▛ |▝█████▘|▝███▘|
    """,
    outline="_n_",
)
HEAVY_SHIP = _silhouette(
    """
    |   ▗▄ ^  |       |     |
    |╺▅▃██▃▇▄╸|╺▄▃▇▃▅^|╺▄▇▄^|
    |▜███████▛|▜█████▛|▜███▛|
    """,
    outline="=H=",
)
FLAGSHIP_SHIP = _silhouette(
    """
    |  ▗▖★▗▖^ |       |     |
    |━▅█████▅━|╺▄▙★▟▄^|▗▙★▟^|
    |▜███████▛|▜█████▛|▜███▛|
    """,
    outline="\\*/",
    emblem="★",
)
SUBCHASER_SHIP = _silhouette(
    """
    |    ✛    |       |     |
    |  ▁▂▆▂^  |  ▂✛^  |  ✛^ |
    | ▝▜███▛▘ | ▜███▛ |▝███▘|
    """,
    outline="_+_",
    emblem="✛",
)
SUBMARINE_SHIP = _silhouette(
    """
    |    ┓^   |       |     |
    | ≈▁▁▇▁▁≈ | ≈▁┓▁^ | ≈┓^ |
    |▐██████━┫|▐█████┫|▐███┫|
    """,
    outline="~r~",
    emblem="≈",
)
WRECK = _silhouette(
    """
    |  ▝ ▗ ▘  |       |     |
    |  ▗▙██▟▖ | ▝▄▟▙▞ |▝▄▙▞ |
    |▂▄█████▛ |▂▄███▛ |▄███▘|
    """,
    outline="***",
    emblem="✶",
)
