"""What pyproject.toml and constraints.txt promise of other packages."""

import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
OURS = {canonicalize_name(each.name): each for each in map(Requirement, PROJECT["dependencies"])}


def pinned(platform, machine):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    where = {"sys_platform": platform, "platform_machine": machine}
    return [pin for pin in pins if not pin.marker or pin.marker.evaluate(where)]


@pytest.mark.parametrize("name", OURS)
def test_no_lower_bound_is_one_that_another_dependency_rules_out(name):
    for theirs in map(Requirement, requires(name) or []):
        ours = OURS.get(canonicalize_name(theirs.name))
        if ours and not theirs.marker:
            (lowest,) = [bound.version for bound in ours.specifier if bound.operator == ">="]
            assert lowest in theirs.specifier


@pytest.mark.parametrize(
    "machine", [("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64")]
)
def test_each_dependency_has_one_pin_within_its_bounds(machine):
    for name, ours in OURS.items():
        (pin,) = [pin for pin in pinned(*machine) if canonicalize_name(pin.name) == name]
        assert str(pin.specifier).removeprefix("==") in ours.specifier


def test_an_intel_mac_gets_the_last_cryptography_with_a_wheel():
    (pin,) = [pin for pin in pinned("darwin", "x86_64") if pin.name == "cryptography"]
    assert pin.specifier == "==48.0.1"
