from zoneinfo import ZoneInfo

import pytest

from sshgame import dates, durations
from sshgame.backend.match.model.time_control import TimeControl

NOW = 1_800_000_000
"""Friday 15 January 2027, 08:00 UTC."""
TOKYO = ZoneInfo("Asia/Tokyo")


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("45s", 45),
        ("45m", 2700),
        ("30 MINS", 1800),
        ("1.5h", 5400),
        ("1h30m", 5400),
        (" 1 day, 12 hours", 129_600),
        ("2w", 1_209_600),
    ],
)
def test_a_length_is_read_alike_alone_and_as_a_delay(typed, seconds):
    assert durations.read_duration(typed) == seconds
    assert dates.read_time(f"in {typed}", NOW, None).moments == (NOW + seconds,)
    assert dates.read_time(typed, NOW, None).moments == (NOW + seconds,)


@pytest.mark.parametrize("typed", ["", "3", "0h", "-1d", "1,5h", "1 2h", "1 month", "36501d"])
def test_doubtful_lengths_are_refused(typed):
    with pytest.raises(ValueError, match="such as 30m"):
        durations.read_duration(typed)


def test_a_slow_clock_takes_the_same_spellings():
    assert [str(TimeControl.parse(each)) for each in ("3 Days", "1w", "24h")] == ["3d", "7d", "1d"]


@pytest.mark.parametrize(
    ("seconds", "written"),
    [
        (0, ("0 seconds", "0 s", "0s", "1 min", "0:00")),
        (59.7, ("1 minute", "1 min", "59s", "1 min", "0:59")),
        (245, ("4 minutes 5 seconds", "4 min 5 s", "4m 5s", "5 min", "4:05")),
        (3605, ("1 hour", "1 h", "1h", "61 min", "1:00:05")),
        (266_461, ("3 days 2 hours", "3 d 2 h", "3d 2h", "3 days", "74:01:01")),
    ],
)
def test_a_length_is_written(seconds, written):
    assert written == (
        durations.duration(seconds),
        durations.short_duration(seconds),
        durations.tight_duration(seconds),
        durations.rough_duration(seconds),
        durations.stopwatch(seconds),
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("18:00", "2027-01-15T09:00:00Z"),
        ("at 09:00", "2027-01-16T00:00:00Z"),
        ("09:00 UTC", "2027-01-15T09:00:00Z"),
        ("fri 18:00", "2027-01-15T09:00:00Z"),
        (" Friday,  at 12:30", "2027-01-22T03:30:00Z"),
        ("tomorrow 9am", "2027-01-16T00:00:00Z"),
        ("12.15 AM on thurs", "2027-01-20T15:15:00Z"),
        ("sat noon", "2027-01-16T03:00:00Z"),
        ("12:30 Europe/Berlin", "2027-01-15T11:30:00Z"),
        ("2027-03-01 12pm new york", "2027-03-01T17:00:00Z"),
        ("tomorrow 9 A.M.", "2027-01-16T00:00:00Z"),
        ("12:30 Zürich", "2027-01-15T11:30:00Z"),
        ("12:30 Reykjavik", "2027-01-15T12:30:00Z"),
        ("fri 1:30", "2027-01-21T16:30:00Z 2027-01-22T04:30:00Z"),
        ("next mon 10:00", "2027-01-18T01:00:00Z 2027-01-25T01:00:00Z"),
        ("2027-03-28 02:30 berlin", "2027-03-28T00:30:00Z 2027-03-28T01:30:00Z"),
        ("2027-10-31 02:30 berlin", "2027-10-31T00:30:00Z 2027-10-31T01:30:00Z"),
        ("2027-01-20 12:30", "2027-01-20T03:30:00Z"),
    ],
)
def test_a_time_is_read_in_the_readers_zone(typed, meant):
    meaning = dates.read_time(typed, NOW, dates.read_zone(" asia/tokyo"))
    assert " ".join(map(dates.timestamp, meaning.moments)) == meant
    assert bool(meaning.doubt) == (" " in meant)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("fri", "At what time"),
        ("2027-01-20", "At what time"),
        ("12:30", "Which time zone"),
        ("13pm utc", "no such day or hour"),
        ("2027-02-30 12:30 utc", "no such day or hour"),
        ("12:30 Europe/Nowhere", "A zone such as"),
        ("fri 12:30 sat", "Write it like"),
    ],
)
def test_what_is_missing_from_a_time_is_named(typed, cause):
    with pytest.raises(ValueError, match=cause):
        dates.read_time(typed, NOW, None)


def test_a_time_is_written_in_the_readers_zone():
    later = NOW + 8 * durations.HOUR
    assert dates.near_time(later, NOW) == "16:00 UTC"
    assert dates.near_time(later, NOW, TOKYO) == "Sat 16 Jan 01:00 JST"
    assert dates.date(later, TOKYO) == "16 January 2027"
