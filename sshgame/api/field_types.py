"""Field types whose choices come from the registries. `schema.py` fills those in."""

from typing import Annotated, Any

from msgspec import Meta


def _defined_as(name: str) -> Meta:
    return Meta(extra_json_schema={"$ref": f"#/$defs/{name}"})


GameName = Annotated[str, _defined_as("game")]
Level = Annotated[str, _defined_as("level")]
EndReason = Annotated[str, _defined_as("reason")]
GameEvent = Annotated[Any, _defined_as("event")]
Knowledge = Annotated[Any, _defined_as("knowledge")]
