"""The protocol's JSON Schema. `python -m scripts.protocol_schema` writes it into docs/."""

from collections.abc import Iterable
from typing import Any

import msgspec

from sshgame.ai import LEVELS
from sshgame.api.client import REQUESTS
from sshgame.api.protocol import Message
from sshgame.api.views import ViewMessage
from sshgame.games import GAMES
from sshgame.games.base import COMMON_ENDINGS
from sshgame.games.json_types import NoExtraKeys


def protocol_schema() -> dict[str, Any]:
    """Return the schema of every message, in both directions, for the registered games."""
    games = GAMES.values()
    from_server = sorted(Message.__subclasses__(), key=lambda message: message.__name__)
    from_client = [REQUESTS[name] for name in sorted(REQUESTS)]
    events = [game.event_json for game in games]
    view_keys = list(dict.fromkeys(game.view_json for game in games))
    knowledge = [game.knowledge_json for game in games if game.knowledge_json is not NoExtraKeys]
    _, definitions = msgspec.json.schema_components(
        [*from_server, *from_client, *events, *view_keys, *knowledge]
    )

    view = definitions[ViewMessage.__name__]
    del view["properties"]["game_keys"]
    view["required"].remove("game_keys")
    for keys in view_keys:
        view["properties"] |= definitions.pop(keys.__name__)["properties"]
    definitions["Watch"]["anyOf"] = [{"required": ["match"]}, {"required": ["code"]}]

    reasons = [reason for game in games for reason in game.endings] + list(COMMON_ENDINGS)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "One message of the sshgame JSON protocol, version 1",
        "description": "Later releases may add types and keys. Ignore those that you do not know.",
        "anyOf": [{"$ref": "#/$defs/from_server"}, {"$ref": "#/$defs/from_client"}],
        "$defs": {
            "from_server": _any_of(from_server),
            "from_client": _any_of(from_client),
            "game": {"enum": list(GAMES)},
            "level": {"enum": list(LEVELS)},
            "reason": {"enum": [reason.value for reason in dict.fromkeys(reasons)]},
            "event": _any_of(events),
            "knowledge": _any_of(knowledge),
            **definitions,
        },
    }


def _any_of(types: Iterable[type]) -> dict[str, Any]:
    return {"anyOf": [{"$ref": f"#/$defs/{each.__name__}"} for each in types]}
