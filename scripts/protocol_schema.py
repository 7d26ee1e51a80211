"""Write docs/protocol.schema.json from the message types: python -m scripts.protocol_schema"""

import json
from pathlib import Path

from sshgame.api.schema import protocol_schema

FILE = Path(__file__).parents[1] / "docs" / "protocol.schema.json"

if __name__ == "__main__":
    FILE.write_text(json.dumps(protocol_schema(), indent=2) + "\n")
