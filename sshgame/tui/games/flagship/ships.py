"""The silhouette of each kind of ship in Flagship, at each scale."""

from sshgame.tui.board.tile import BROAD, GIANT, HUGE, LARGE, MEDIUM, Figure

# fmt: off
UNKNOWN_SHIP = Figure(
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

LIGHT_SHIP = Figure(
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

HEAVY_SHIP = Figure(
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

FLAGSHIP_SHIP = Figure(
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

SUBCHASER_SHIP = Figure(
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

SUBMARINE_SHIP = Figure(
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
