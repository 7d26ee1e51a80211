"""The themes. A palette gives each named colour a value at each depth, and makes a `Theme`."""

from functools import cached_property
from typing import NamedTuple

from textual.theme import Theme

from sshgame.tui.themes.colours import COLOURS, REVERSED


class Colour(NamedTuple):
    """One colour, picked separately for each depth: rounding would merge sea and ship."""

    rgb: str
    of_256: int
    of_16: int
    reverses: bool = False
    """As a background without colour, it is shown as reverse video."""


# Textual's own variables, which its stock widgets use, and the colour that each takes.
_STOCK_VARIABLES = {
    "background": "page",
    "foreground": "text",
    "surface": "panel",
    "border": "good",
    "border-blurred": "line",
    "text-muted": "dim",
    "text-disabled": "dim",
    "foreground-muted": "dim",
    "block-cursor-background": "cursor",
    "block-cursor-foreground": "dark",
    "block-cursor-blurred-background": "bar",
    "block-cursor-blurred-foreground": "strong",
    "input-cursor-background": "cursor",
    "input-cursor-foreground": "dark",
    "input-selection-background": "chosen",
    "input-selection-foreground": "dark",
    "scrollbar": "dim",
    "scrollbar-hover": "dim",
    "scrollbar-active": "accent",
    "scrollbar-background": "bar",
    "scrollbar-background-hover": "bar",
    "scrollbar-background-active": "bar",
    "scrollbar-corner-color": "bar",
    "footer-background": "panel",
    "footer-key-foreground": "accent",
    "footer-description-foreground": "dim",
}


class Palette:
    """Every colour is also a variable in the stylesheets, such as `$panel`."""

    def __init__(self, name: str, title: str, column: int) -> None:
        self.name, self.title, self.dark = name, title, name != "light"
        self.colours: dict[str, Colour] = {}
        for job, entries in COLOURS.items():
            rgb, of_256, of_16 = entries[column].split()
            self.colours[job] = Colour(rgb, int(of_256), int(of_16), reverses=job in REVERSED)

    @cached_property
    def css_values(self) -> dict[str, str]:
        """Each colour as `#rrggbb`, for Textual.

        Textual hands back only that value, so two names with one value are set a step apart. The
        painter then finds the name again, and with it the entries for 256 and 16 colours.
        """
        values: dict[str, str] = {}
        for name, colour in self.colours.items():
            nearby = (f"#{int(colour.rgb, 16) ^ step:06x}" for step in range(256))
            values[name] = next(value for value in nearby if value not in values.values())
        return values

    @cached_property
    def names_by_value(self) -> dict[str, str]:
        return {value: name for name, value in self.css_values.items()}

    @cached_property
    def theme(self) -> Theme:
        values = self.css_values
        stock = {variable: values[name] for variable, name in _STOCK_VARIABLES.items()}
        return Theme(
            name=self.name,
            dark=self.dark,
            primary=values["good"],
            secondary=values["line"],
            accent=values["accent"],
            warning=values["accent"],
            error=values["bad"],
            success=values["good"],
            foreground=values["text"],
            background=values["page"],
            surface=values["panel"],
            panel=values["panel"],
            variables={**values, **stock, "block-cursor-blurred-text-style": "bold"},
        )


# In the order of the table's columns.
_TITLES = {
    "dark": "Dark",
    "light": "Light",
    "high-contrast": "High contrast",
    "colour-blind": "Colour-blind",
}


PALETTES = {
    name: Palette(name, title, column) for column, (name, title) in enumerate(_TITLES.items())
}
DEFAULT_PALETTE = PALETTES["dark"]
