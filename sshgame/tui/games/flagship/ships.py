"""The silhouette of each kind of ship in Flagship, at each scale."""

from sshgame.tui.board.tile import BROAD, GIANT, HUGE, LARGE, MEDIUM, Silhouette

# fmt: off
UNKNOWN_SHIP = Silhouette(
    outline="___",
    drawings={
        MEDIUM: (" ▃^ ",
                 "▜██▌"),
        BROAD: (" ▂▃^ ",
                "▜███▌"),
        LARGE: ("      ",
                " ▂▄▄^ ",
                "▜████▌"),
        HUGE: ("        ",
               "  ▂▅▅▂^ ",
               "▝██████▘",
               "        "),
        GIANT: ("          ",
                "     ^    ",
                "  ▁▃▆▆▃▁  ",
                "▝▜██████▛ ",
                "          "),
    },
)

LIGHT_SHIP = Silhouette(
    outline="_n_",
    drawings={
        MEDIUM: ("▁▅^ ",
                 "▜██▌"),
        BROAD: (" ▂▅^ ",
                "▜███▌"),
        LARGE: ("      ",
                " ▂▇▃^ ",
                "▜████▌"),
        HUGE: ("   ╷^   ",
               " ─▄▇▂▅▁ ",
               "▝██████▘",
               "        "),
        GIANT: ("          ",
                "    ┼^    ",
                " ─▄▃▇▂▅▂  ",
                "▝▜██████▛ ",
                "          "),
    },
)

HEAVY_SHIP = Silhouette(
    outline="=H=",
    drawings={
        MEDIUM: ("▃▇▃^",
                 "▜██▌"),
        BROAD: ("╺▄▇▃^",
                "▜███▌"),
        LARGE: ("  ▂^  ",
                "╺▄█▃▆ ",
                "▜████▌"),
        HUGE: ("   ▄^   ",
               "╺▅▃█▃▇▃ ",
               "▝██████▘",
               "        "),
        GIANT: ("    ╷^    ",
                "   ▗▆ ▂   ",
                "╺━▅██▄█▃▅╸",
                "▝▜██████▛ ",
                "          "),
    },
)

FLAGSHIP_SHIP = Silhouette(
    emblem="★",
    outline="\\*/",
    drawings={
        MEDIUM: ("▙★▟^",
                 "▜██▌"),
        BROAD: ("▗▙★▟^",
                "▜███▌"),
        LARGE: (" ▂★▂^ ",
                "▗███▅▖",
                "▜████▛"),
        HUGE: ("  ▂★▂▃^ ",
               "━▅████▅━",
               "▜██████▛",
               "        "),
        GIANT: ("   ╷★╷^   ",
                " ╺▃▟█▙▗▖▄ ",
                "━▅███████▃",
                "▜████████▛",
                "          "),
    },
)

SUBCHASER_SHIP = Silhouette(
    emblem="✛",
    outline="_+_",
    drawings={
        MEDIUM: (" ✛^ ",
                 "▝██▘"),
        BROAD: ("  ✛^ ",
                "▝███▘"),
        LARGE: ("      ",
                "  ✛^  ",
                " ▜██▛ "),
        HUGE: ("   ✛    ",
               "  ▁▅▂^  ",
               " ▝████▘ ",
               "        "),
        GIANT: ("          ",
                "    ✛     ",
                "   ▂▆▃^   ",
                " ▝▜████▛  ",
                "          "),
    },
)

SUBMARINE_SHIP = Silhouette(
    emblem="≈",
    outline="~r~",
    submerged=True,
    drawings={
        MEDIUM: ("≈┓^ ",
                 "▐██┫"),
        BROAD: (" ≈┓^ ",
                "▐███┫"),
        LARGE: ("≈ ┓^ ≈",
                " ▁▆▁  ",
                "▐███━┫"),
        HUGE: (" ≈ ┓^ ≈ ",
               " ▁▁▇▁▁  ",
               "▐█████━┫",
               "        "),
        GIANT: ("          ",
                " ≈≈ ┓^ ≈≈ ",
                " ▁▂▂█▌▂▁  ",
                "▐███████━┫",
                "          "),
    },
)
# fmt: on
