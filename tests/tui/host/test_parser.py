import random

import pytest

from sshgame.tui.host.input.parser import (
    Click,
    CursorReport,
    InputParser,
    Paste,
    Release,
    Report,
    Wheel,
)

REPORTS = [
    b"\x1b[?62;1;6c",
    b"\x1b[>0;276;0c",
    b"\x1b[I\x1b[O",
    b"\x1b[48;60000;60000;1;1t",
    b"\x1b[?2026;2$y",
    b"\x1b]11;rgb:ffff/ffff/ffff\x07",
    b"\x1b]52;c;aGVsbG8\r\x1b\\",
    b"\x1bP>|XTerm(390)\x1b\\",
    b"\x1b_Gi=1;OK\x1b\\",
    b"\x9b?1;2c",
    "\x9b?1;2c".encode(),
    b"\x1b[<2;5;5m",
    b"\x1b[<35;5;5M",
    b"\x1b[<0;x;yM",
    b"\x1b[<0;" + b"9" * 5000 + b";1M",
    b"\x1bP1$r0;48:2::1:2:3m\x1b\\",
    b"\x1bP0+r5463\x1b\\",
    b"\x1b[" + b"1;" * 300 + b"x",
    b"\x1b[1;\r2x",
    b"\x1b[?1;2",
    b"\x1b[[A",
    b"\x1bOP",
    b"\x1b(B",
    b"\x00\x02\x1a",
]


def read(*packets, limit=100):
    reader = InputParser(limit)
    return [item for packet in packets for item in reader.feed(packet)]


def bytewise(data):
    return [bytes([byte]) for byte in data]


@pytest.mark.parametrize("lead", [b"\x1b[", b"\x1bO", b"\x1b[1;5"])
def test_arrows_in_every_form(lead):
    data = b"".join(lead + final for final in (b"A", b"B", b"C", b"D"))
    assert read(data) == read(*bytewise(data)) == ["up", "down", "right", "left"]


@pytest.mark.parametrize("report", REPORTS, ids=lambda report: repr(report[:16]))
def test_what_is_not_a_key_never_acts_as_one_or_eats_the_next(report):
    for found in (read(report + b"\x1b[A"), read(*bytewise(report), b"\x1b[A")):
        assert [item for item in found if not isinstance(item, Report)] == ["up"]


@pytest.mark.parametrize("alt_key", [b"\x1bP", b"\x1bX", b"\x1b]", b"\x1b^", b"\x1b_"])
def test_an_alt_key_that_begins_like_a_report_swallows_nothing(alt_key):
    assert read(alt_key, b"b", b"7") == read(alt_key + b"b7") == ["b", "7"]
    assert read(alt_key, b"1", b"0", b"\r") == ["1", "0", "enter"]
    reader = InputParser(100)
    assert reader.feed(alt_key) + reader.feed(b"1") + reader.expire() == ["1"]


def test_shift_and_delete_in_rxvt_swallows_nothing():
    assert read(b"\x1b[3$", b"b") == read(*bytewise(b"\x1b[3$b")) == ["delete", "b"]


def test_a_lone_escape_is_released_and_its_late_tail_is_still_an_arrow():
    reader = InputParser(100)
    assert reader.feed(b"\x1b") == []
    assert reader.expire() == ["escape"]
    assert reader.feed(b"[") + reader.feed(b"B") == ["down"]
    assert reader.patience is None


@pytest.mark.parametrize("start", [b"\x1b[1;", b"\x1b]11;rgb", b"\x1bP", b"\x1b[200~", b"\x1bO"])
def test_a_sequence_that_never_ends_is_given_up(start):
    reader = InputParser(100)
    assert reader.feed(start) == []
    assert reader.patience
    assert all(isinstance(item, Report) for item in reader.expire())
    assert reader.feed(b"a") == ["a"]


def test_text_arrives_whole_however_it_is_split():
    assert read(*bytewise("é海 x\r".encode())) == ["é", "海", "space", "x", "enter"]


def test_clicks_and_the_wheel():
    assert read(b"\x1b[<0;3;9m\x1b[M#!$") == [Release(2, 8), Release(0, 3)]
    assert read(b"\x1b[<0;3;9M\x1b[M !$\x1b[<65;1;1M") == [
        Click(2, 8),
        Click(0, 3),
        Wheel(0, 0, True),
    ]


@pytest.mark.parametrize("row", [1, 24, 96, 100])
def test_an_old_style_click_is_right_in_every_column(row):
    for column in range(1, 224):
        data = b"\x1b[M " + bytes([32 + column, 32 + row]) + b"k"
        assert read(data) == read(*bytewise(data)) == [Click(column - 1, row - 1), "k"]


def test_a_key_after_escape_is_a_key_unless_they_came_together():
    assert read(b"\x1b", b"b") == ["escape", "b"]
    assert read(b"\x1b", b"\r") == ["escape", "enter"]
    assert read("\x1bи".encode()) == ["escape", "и"]
    assert read(b"\x1bb\x1b\r") == ["alt+b"]


def test_a_key_in_another_encoding_is_known_to_be_unknown():
    assert read("и7".encode("koi8-r")) == read(b"\xc9", b"7") == ["unknown", "7"]


def test_the_keypad_and_the_cursors_position():
    assert read(b"\x1bOw\x1bOM\x1b[E\x1b[1;9R") == ["7", "enter", "begin", CursorReport(8, 0)]


def test_a_paste_is_text_and_is_cut_short():
    data = b"\x1b[200~fire\r" + b"x" * 50 + b"\x1b[201~k"
    assert read(data, limit=7) == read(*bytewise(data), limit=7) == [Paste("fire\rxx"), "k"]


def test_random_bytes_never_raise_or_wedge_the_reader():
    chance = random.Random(1)
    pieces = [*bytewise(b"\x1b\x1b\x1b[[O<M;~]P\\\x07\r09aA\x9b\xe9\xc3\xa9"), b"[200~", b"[201~"]
    for _ in range(3000):
        reader = InputParser(20)
        for _ in range(4):
            reader.feed(b"".join(chance.choices(pieces, k=chance.randrange(12))))
        reader.expire()
        assert reader.feed(b"\x1b[A") == ["up"]
