"""A fourth game, added from outside the package by the recipe in docs/programming.md."""

import json
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from sonar.description import SonarDescription
from sonar.rules import Sonar
from sonar.screens import SCREENS
from sonar.words import SonarReason

from sshgame.ai import Pool, register_computer
from sshgame.api.schema import protocol_schema
from sshgame.backend.history.export import parse_export
from sshgame.games import GAMES, Outcome, PerGame, register_game
from sshgame.plain import Description, register_description
from sshgame.tui.games.base import CursorPanel, GamePanel, GameReplay
from tests.support.line_clients import Bot, Reader, closed_schema, validators_of
from tests.support.line_fixtures import open_club
from tests.support.outside_game import ENTRY_POINT, REGISTRIES, install, sonar

__all__ = ["open_club", "sonar"]


@pytest.fixture
async def pool():
    pool = Pool(1)
    yield pool
    await pool.close()


async def test_plain_mode_teaches_plays_exports_replays_and_reviews_it(sonar, pool, open_club):
    club = await open_club(pool=pool)
    ada = await club.connect(Reader, "Ada")
    assert "Sonar: One submarine each." in await ada.type("games")
    assert "Near means" in await ada.type("rules sonar")
    assert "Tip: You each hide one submarine" in await ada.type("learn sonar")
    assert await ada.type("put c3") == "Your submarine is on C3."
    match_id = ada.handle.id
    said = await ada.type("ready")
    assert "Tip: Ping by typing a square." in said
    while not (view := ada.handle.view.game).outcome:
        said = await ada.type(f"ping {view.candidates(view.seat)[0]}")
    assert "could not stay hidden." in said
    assert f"Your figures: pings {len(view.pings_by(view.seat))}." in said
    assert pool.workers == 1

    assert "could not stay hidden." in await ada.type("history")
    assert "Sonar: not rated. Against computers:" in await ada.type("profile")
    assert "Skill: 100 out of 100" in await ada.type("review")
    assert "Replay of Sonar" in await ada.type("replay")
    assert "Still possible: A1, B1" in await ada.type("heat")
    assert "found. The end." in await ada.type("turn 999")

    _, exported, _ = await club.command("Ada", "export", match_id)
    assert exported.endswith(" submarine_found\n")
    assert parse_export(exported.encode()).outcome == Outcome(
        view.outcome.winner, SonarReason.SUBMARINE_FOUND
    )


class SonarBot(Bot):
    """The published schema lists only the built-in games, so this one makes its own."""

    def heard(self):
        validators = validators_of(closed_schema(protocol_schema()), "from_server")
        messages = [json.loads(line) for line in self.fresh().splitlines()]
        for message in messages:
            validators[message["type"]].validate(message)
        return messages


async def test_a_program_plays_it_against_the_computer(sonar, pool, open_club):
    bot, random = await (await open_club(pool=pool)).connect(SonarBot, "Robo"), Random(1)
    heard = await bot.send("computer", game="sonar", level="admiral")
    while not (view := bot.handle.view.game).outcome:
        heard += await bot.move(str(sonar.random_move(view, random)))
    *earlier, last = [message for message in heard if message["type"] == "view"]
    assert all(view["setups"][1 - view["seat"]] is None for view in earlier)
    assert last["result"]["reason"] == "submarine_found"
    assert last["events"][-1]["echo"] == "found"
    assert sum(seat["pings"] for seat in last["figures"]) == len(view.events)


@pytest.mark.parametrize(
    ("entry_point", "status", "output"),
    [
        (ENTRY_POINT, 0, '"sonar"]'),
        ("half:register", 1, "half:register cannot be added: The game sonar has no computer"),
    ],
)
def test_the_command_line_loads_installed_games(tmp_path, monkeypatch, entry_point, status, output):
    (tmp_path / "half.py").write_text(
        "from sonar.rules import Sonar\nfrom sshgame.games import register_game\n"
        "def register(): register_game(Sonar())\n"
    )
    monkeypatch.setenv("PYTHONPATH", install(tmp_path, entry_point))
    command = [sys.executable, "-m", "sshgame", "template", "settings"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == status
    assert output in ran.stdout + ran.stderr


def test_a_missing_part_is_named_and_registers_nothing(monkeypatch):
    monkeypatch.delattr(Sonar, "lesson")
    monkeypatch.delattr(Sonar, "figures")
    with pytest.raises(TypeError, match="Sonar lacks lesson, figures"):
        register_game(Sonar())
    with pytest.raises(TypeError, match=r"lacks size, move_verbs, tips, board"):
        register_description("sonar", Description)
    with pytest.raises(ValueError, match="Call register_game for sonar"):
        register_description("sonar", SonarDescription)
    with pytest.raises(ValueError, match="does not name a class"):
        register_computer("sonar", "sonar.nowhere:SonarComputer")
    with pytest.raises(LookupError, match=f"{next(iter(GAMES))} has no anthem"):
        PerGame("anthem", {})
    assert not any("sonar" in registry for registry in REGISTRIES)


@pytest.mark.parametrize(
    ("field", "unfinished", "error"),
    [
        ("setup_panel", GamePanel, "GamePanel lacks draw_game, instruction"),
        ("play_panel", CursorPanel, "CursorPanel lacks choose, draw_game, instruction"),
        ("replay", GameReplay, "GameReplay lacks commentary, draw_position"),
    ],
)
def test_screens_that_lack_a_method_are_refused_at_import(field, unfinished, error):
    with pytest.raises(TypeError, match=error):
        replace(SCREENS, **{field: unfinished})


def test_a_name_is_taken_once(sonar):
    with pytest.raises(ValueError, match="already a game named sonar"):
        register_game(Sonar())
    with pytest.raises(ValueError, match="already has its description"):
        register_description("sonar", SonarDescription)
