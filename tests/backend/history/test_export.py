import re
from pathlib import Path
from random import Random

import pytest

from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.backend.history.export import MAX_EXPORT_BYTES, format_export, parse_export
from sshgame.games import Outcome, Reason
from tests.support.refusals import refused

TESTS = Path(__file__).parents[2]
SAMPLES = {
    file.name.removesuffix("-v1.match"): file.read_text(encoding="utf-8")
    for file in sorted((TESTS / "fixtures").glob("*-v1.match"))
}
BATTLESHIP = SAMPLES["battleship"]


def read(text):
    return parse_export(text.encode())


def test_version_1_is_read():
    replay = read(BATTLESHIP)
    assert (replay.id, str(replay.config), replay.rated) == ("783jdenkge", "Battleship, 5+3", True)
    assert (replay.began_at, len(replay.moves)) == (1_772_389_800, 12)
    assert replay.outcome == Outcome(0, Reason.RESIGNED)
    assert replay.players == (
        PlayerSummary("Ada", rating=1512, rating_change=8),
        PlayerSummary("Zoë H", bot=True, rating=1500, provisional=True, rating_change=-160),
    )
    assert read(SAMPLES["salvo"]).players[0].label == "Admiral (computer)"


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_what_is_read_is_written_the_same(text):
    assert format_export(read(text)) == text


def test_the_example_in_the_manual_opens():
    manual = (TESTS.parent / "docs" / "programming.md").read_text(encoding="utf-8")
    example = manual.partition("## Exported matches")[2].split("```\n")[1]
    assert format_export(read(example)) == example


def upper_but_for_names(text):
    return re.sub(r"(?m)^(name .:|.*)", lambda start: start[0].upper(), text)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-32"),
        lambda text: upper_but_for_names(text).encode(),
        lambda text: ("\n" + text.replace("\n", " \t\n\n  ")).encode(),
        lambda text: text.replace(": ", "\t:\xa0").replace("=", " = ").encode(),
        lambda text: f"# my best match\n{text.rstrip()}".encode(),
    ],
)
@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_saved_again_it_opens_the_same(text, save):
    assert parse_export(save(text)) == read(text)


@pytest.mark.parametrize(
    ("number", "line", "cause"),
    [
        (1, "dear diary", "not an exported match"),
        (1, "sshgame match 2", "format 2"),
        (2, "id: ../x", "An id"),
        (3, "began: yesterday", "A time"),
        (3, "began: 0001-01-01T00:00:00Z", "year 1"),
        (4, "game: chess", "no game"),
        (4, "game battleship", "is not like"),
        (4, "gmae: battleship", "no field"),
        (5, "rules: 2", "version 1"),
        (5, "game: salvo", "already on line 4"),
        (6, "options: fleet=armada", "one of classic"),
        (7, "clock: soon", "A clock"),
        (8, "rated: perhaps", "yes or no"),
        (9, "name 0: " + "x" * 41, "40 characters"),
        (10, "kind 0: cat", "The kinds"),
        (11, "rating 0: high", "A rating"),
        (16, "0: place random", "written out"),
        (16, "0: place A1-E1 A1-D1 A3-C3 A4-B4", "overlaps"),
        (18, "1: fire A1", "not your turn"),
        (18, "2: fire A1", "is not like"),
        (18, "0: fire K1", "off the board"),
        (29, "result: 0 fleet_sunk", "do not end the match"),
        (29, "result: none resigned", "do not end the match"),
        (30, "0: fire A1", "Nothing may follow"),
    ],
)
def test_damage_is_refused_with_its_line(number, line, cause):
    lines = BATTLESHIP.splitlines()
    lines[number - 1 : number] = [line]
    with refused(RefusalCode.MALFORMED, f"^Line {number}: .*{cause}"):
        read("\r\n".join(lines))


def test_a_result_must_agree_with_the_moves():
    with refused(RefusalCode.MALFORMED, "The moves give the result '. fleet_sunk'"):
        read(re.sub("result: .*", "result: 0 resigned", SAMPLES["salvo"]))


def test_missing_parts_and_other_encodings():
    with refused(RefusalCode.MALFORMED, "Line 1: The file is empty"):
        read("")
    with refused(RefusalCode.MALFORMED, "Line 27: The file is cut short"):
        read(BATTLESHIP.partition("result")[0])
    with refused(RefusalCode.MALFORMED, "Line 15: The field 'clock' is missing"):
        read(BATTLESHIP.replace("clock: 5+3\n", ""))
    with refused(RefusalCode.MALFORMED, "Line 12: This is not UTF-8"):
        parse_export(BATTLESHIP.encode("latin-1"))


def test_a_name_cannot_carry_an_escape_code():
    assert read(BATTLESHIP.replace("Ada", "\x1b[2J")).players[0].name == "?[2J"


def test_the_size_limit():
    data = BATTLESHIP.encode().ljust(MAX_EXPORT_BYTES)
    assert parse_export(data) == read(BATTLESHIP)
    with refused(RefusalCode.LIMIT, "256 KiB"):
        parse_export(data + b" ")


def test_random_damage_is_refused_or_opens_whole():
    random, opened = Random(1), 0
    for _ in range(600):
        data = bytearray(random.choice(list(SAMPLES.values())).encode())
        at = int(len(data) * random.random() ** 2)
        other = random.randrange(len(data))
        patches = [b"", random.randbytes(2), data[other : other + 9], b"0", b"\n", b"9" * 5000]
        data[at : at + random.randrange(4)] = random.choice(patches)
        try:
            replay = parse_export(bytes(data))
        except Refusal as refusal:
            assert re.fullmatch(r"Line \d+: [ -~]+", str(refusal))
        else:
            opened += 1
            assert read(format_export(replay)) == replay
            assert replay.positions(0)
    assert 0 < opened < 300
