"""One stylesheet for each theme, parsed once and shared by every app in the process."""

from functools import cache
from pathlib import Path
from typing import Any

from textual.css.model import RuleSet, SelectorType
from textual.css.styles import RulesMap
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode

from sshgame.tui.host.freeing import keep_track_of_components
from sshgame.tui.themes import Palette

_FOLDER = Path(__file__).parent.parent
_MOST_PATHS = 4000
_PREFIXES = {SelectorType.TYPE: "", SelectorType.CLASS: ".", SelectorType.ID: "#"}

NodeKind = tuple[type, str | None, frozenset[str]]
"""A node's type, id and classes."""
NodePath = tuple[NodeKind, ...]


def _names_of(kind: NodeKind) -> set[str]:
    node_type, node_id, classes = kind
    types = (base.__name__ for base in node_type.__mro__)
    return {"*", f"#{node_id}", *types, *(f".{name}" for name in classes)}


def _fits(rule: RuleSet, names: set[str]) -> bool:
    return any(
        all(
            _PREFIXES[selector.type] + selector.name in names
            for selector in alternative.selectors
            if selector.type in _PREFIXES
        )
        for alternative in rule.selector_set
    )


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
        self._candidates: dict[NodePath, list[RuleSet]] = {}
        self._first_styles: dict[object, tuple[RulesMap, RulesMap]] = {}
        self._in_use: list[RuleSet] | None = None
        for path, css in _files().items():
            self.add_source(css, read_from=(path, ""))

    def set_variables(self, variables: dict[str, str]) -> None:
        """An app changes its theme by changing its stylesheet."""

    def reparse(self) -> None:
        """Sources are parsed as they are added, and the variables never change."""

    def apply(self, node: DOMNode, **options: Any) -> None:
        """Textual would try the rules of every screen on each node, which is half of its work."""
        # A widget's components are styled in the middle of styling the widget.
        outer, self._in_use = self._in_use, self._candidates_for(node)
        try:
            super().apply(node, **options)
        finally:
            self._in_use = outer
        keep_track_of_components(node)

    def replace_rules(self, node: DOMNode, rules: RulesMap, animate: bool = False) -> None:  # type: ignore[override]
        """A new node copies the styles of the first one that had the same rules."""
        styles, key = node.styles.base, (*rules, *map(id, rules.values()))
        is_new = not (node.is_running or styles.get_rules())
        if is_new and key in self._first_styles:
            styles.merge_rules(self._first_styles[key][0])
            if "layout" in rules:
                # A layout has state, so this makes one for the node.
                styles.layout = rules["layout"]
            return
        super().replace_rules(node, rules)
        if is_new:
            shared = styles.get_rules()
            shared.pop("layout", None)
            # The rules are kept too, so that their ids are not used again.
            self._first_styles[key] = shared, rules

    @property
    def rules(self) -> list[RuleSet]:
        return super().rules if self._in_use is None else self._in_use

    def parse(self) -> None:
        super().parse()
        self._first_styles.clear()
        self._candidates.clear()

    def _candidates_for(self, node: DOMNode) -> list[RuleSet]:
        """The rules that name nothing but what this node or its ancestors have."""
        outer, self._in_use = self._in_use, None
        rules, rules_by_name = self.rules, self.rules_map
        self._in_use = outer
        path = tuple((type(each), each.id, each.classes) for each in node.css_path_nodes)
        if path not in self._candidates:
            if len(self._candidates) >= _MOST_PATHS:
                self._candidates.clear()
            names = set().union(*map(_names_of, path))
            own = {rule for name in _names_of(path[-1]) for rule in rules_by_name.get(name, ())}
            self._candidates[path] = [rule for rule in rules if rule in own and _fits(rule, names)]
        return self._candidates[path]

    def add_sources_of(self, other: Stylesheet) -> None:
        for location, source in other.source.items():
            self.add_source(
                source.content, location, source.is_defaults, source.tie_breaker, source.scope
            )


@cache
def shared_stylesheet(palette: Palette) -> SharedStylesheet:
    return SharedStylesheet(palette)
