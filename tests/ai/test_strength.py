"""The strength table on small seeded samples."""

import subprocess
import sys

import pytest

from benchmarks.strength.arena import mean_of, percentage_of
from benchmarks.strength.table import measures, timed_computers

TARGETS = [measure for measure in measures(timed_computers()) if measure.quick_size]


@pytest.mark.parametrize("measure", TARGETS, ids=lambda measure: measure.name)
def test_a_small_sample_does_not_rule_the_target_out(measure):
    for figure in measure.run(measure.quick_size, f"1 {measure.name}"):
        assert figure.at_least is None or figure.estimate.high >= figure.at_least, figure
        assert figure.at_most is None or figure.estimate.low <= figure.at_most, figure


def test_intervals():
    assert mean_of([40, 50] * 50) == pytest.approx((45, 44.015, 45.985), abs=0.001)
    assert percentage_of([1] * 20) == pytest.approx((100, 83.9, 100), abs=0.05)


def test_the_command_prints_the_table(request):
    command = [
        sys.executable,
        "-m",
        "benchmarks.strength",
        "--scale",
        "0.01",
        "--only",
        "RIM FLEETS",
    ]
    table = subprocess.check_output(command, text=True, cwd=request.config.rootpath)
    assert "| battleship five: admiral sinks rim fleets | 5 |" in table
