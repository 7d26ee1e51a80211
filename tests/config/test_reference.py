"""The settings template and the reference page say what the code does."""

import re
import tomllib

import msgspec

from scripts import reference
from sshgame.config import Settings, load_settings
from sshgame.config.schema import DOCS
from sshgame.games import GAMES
from sshgame.installation.system_files import Installation, system_file


def test_the_template_shows_the_usual_settings_with_their_defaults(tmp_path):
    example = system_file("settings", Installation())
    uncommented = re.sub(r"(?m)^#(?=\w)", "", example)
    shown = tomllib.loads(uncommented)
    limits = [f"limits.{name}" for name in shown.pop("limits")]
    assert {*shown, *limits} == {name for name, doc in DOCS.items() if not doc.rare}
    for text, meant in ((example, Settings()), (uncommented, Settings(games=tuple(GAMES)))):
        (file := tmp_path / "example.toml").write_text(text)
        assert load_settings(file, {}, {}) == meant


def test_the_defaults_survive_the_journey_to_a_worker_process():
    assert msgspec.json.decode(msgspec.json.encode(Settings()), type=Settings) == Settings()


def test_the_reference_is_current():
    assert reference.PAGE.read_text() == reference.page(), "Run: python -m scripts.reference"
