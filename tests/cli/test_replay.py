import pytest
from click.testing import CliRunner

from sshgame.backend.history.export import format_export
from sshgame.cli.replay import replay
from tests.support.backend import World
from tests.support.tui.history import finish_match, rivals


@pytest.fixture
async def exported(open_sqlite):
    world = await World(open_sqlite).start()
    ada, grace = await rivals(world)
    match = await ada.history.replay(await finish_match(world, ada, grace))
    await world.stop()
    return format_export(match)


def refusal(path):
    result = CliRunner().invoke(replay, [str(path)])
    assert isinstance(result.exception, SystemExit)
    return result.stderr.lower()


def test_a_damaged_file_is_refused_with_its_line(exported, tmp_path):
    lines = exported.splitlines()
    index = next(index for index, line in enumerate(lines) if "fire" in line)
    lines[index] = lines[index].replace("fire", "fyre")
    (tmp_path / "match.txt").write_text("\n".join(lines))
    assert f"line {index + 1}" in refusal(tmp_path / "match.txt")


def test_a_file_that_is_missing_or_endless_is_refused(tmp_path):
    assert "does not exist" in refusal(tmp_path / "none.txt")
    assert "at most" in refusal("/dev/zero")


def test_a_terminal_is_needed(exported, tmp_path, monkeypatch):
    monkeypatch.setattr("os.isatty", lambda _: False)
    (tmp_path / "match.txt").write_text(exported)
    assert "needs a terminal" in refusal(tmp_path / "match.txt")


def test_a_check_needs_no_terminal_and_ends_with_0_or_1(exported, tmp_path):
    def check(name):
        return CliRunner().invoke(replay, ["--check", str(tmp_path / name)])

    (tmp_path / "good").write_text(exported)
    (tmp_path / "bad").write_text(exported.replace("fire", "fyre", 1))
    assert "a valid match of Battleship" in check("good").stdout
    assert [check(name).exit_code for name in ("good", "bad", "absent", ".")] == [0, 1, 1, 1]
    assert "line " in check("bad").stderr.lower()
