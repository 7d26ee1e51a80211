"""One stylesheet for each theme, parsed once and shared by every app in the process."""

from functools import cache
from pathlib import Path
from typing import Any

from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode

from sshgame.tui.host.freeing import keep_track_of_components
from sshgame.tui.themes import Palette

_FOLDER = Path(__file__).parent.parent


@cache
def css_variables(palette: Palette) -> dict[str, str]:
    return {**palette.theme.to_color_system().generate(), **palette.theme.variables}


@cache
def _files() -> dict[str, str]:
    """Read once, so that an upgrade on disk cannot change a running server."""
    return {str(path): path.read_text("utf-8") for path in sorted(_FOLDER.rglob("*.tcss"))}


class SharedStylesheet(Stylesheet):
    """Holds every `.tcss` file under `tui/`. A widget's own CSS joins it when first mounted."""

    def __init__(self, palette: Palette) -> None:
        super().__init__(variables=css_variables(palette))
        for path, css in _files().items():
            self.add_source(css, read_from=(path, ""))

    def set_variables(self, variables: dict[str, str]) -> None:
        """An app changes its theme by changing its stylesheet."""

    def reparse(self) -> None:
        """Sources are parsed as they are added, and the variables never change."""

    def apply(self, node: DOMNode, **options: Any) -> None:
        super().apply(node, **options)
        keep_track_of_components(node)

    def add_sources_of(self, other: Stylesheet) -> None:
        for location, source in other.source.items():
            self.add_source(
                source.content, location, source.is_defaults, source.tie_breaker, source.scope
            )


@cache
def shared_stylesheet(palette: Palette) -> SharedStylesheet:
    return SharedStylesheet(palette)
