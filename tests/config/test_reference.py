"""The example file and the reference page say what the code does."""

import re
import tomllib
from operator import attrgetter
from pathlib import Path

import msgspec

from sshgame.config import NEED_RESTART, Settings, load_settings
from sshgame.config.values import FIELDS, checked
from sshgame.games import GAMES
from sshgame.installation.system_files import Installation, system_file

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"
SPELLED_OUT = Settings(games=tuple(GAMES))
"""The defaults, with the games that an unset `games` stands for."""
DEFAULTS = {name: attrgetter(name)(SPELLED_OUT) for name in FIELDS}


def test_the_example_shows_every_setting_with_its_default(tmp_path):
    example = system_file("settings", Installation())
    uncommented = re.sub(r"(?m)^#(?=\w)", "", example)
    shown = tomllib.loads(uncommented)
    assert {*shown, *(f"limits.{name}" for name in shown["limits"])} == {*FIELDS, "limits"}
    for text, meant in ((example, Settings()), (uncommented, SPELLED_OUT)):
        (file := tmp_path / "example.toml").write_text(text)
        assert load_settings(file, {}, {}) == meant
    assert set(re.findall(r"\(restart\)\n#(\w+)", example)) == set(NEED_RESTART)


def test_the_defaults_survive_the_journey_to_a_worker_process():
    assert msgspec.json.decode(msgspec.json.encode(Settings()), type=Settings) == Settings()


def test_the_page_lists_every_setting_with_its_default():
    rows = re.findall(r"(?m)^\| `([\w.]+)`( \*)? \| `([^`]*)` \| .+ \|$", PAGE.read_text())
    assert {name for name, _, _ in rows} == set(FIELDS)
    assert {n: checked(n, tomllib.loads(f"v = {v}")["v"]) for n, _, v in rows} == DEFAULTS
    assert {name for name, star, _ in rows if star} == set(NEED_RESTART)
