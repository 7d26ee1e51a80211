"""What systemd says of the installed service, drop-ins included."""

import re
import shlex
import subprocess
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

SERVICE = "sshgame.service"
ANSWER_SECONDS = 10

HOMES = ("/home", "/root", "/run/user")
_TEMPORARY = ("/tmp", "/var/tmp")


@dataclass(frozen=True, slots=True)
class Unit:
    properties: dict[str, list[str]]

    @classmethod
    def find(cls, name: str) -> "Unit | None":
        """Return None if it is not installed, or there is no systemd to ask."""
        try:
            shown = subprocess.run(
                ["systemctl", "show", name],
                capture_output=True,
                text=True,
                errors="replace",
                timeout=ANSWER_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired):
            return None
        properties = defaultdict(list)
        for line in shown.stdout.splitlines():
            key, _, value = line.partition("=")
            properties[key].append(value)
        unit = cls(dict(properties))
        return unit if unit.value("LoadState") == "loaded" else None

    @classmethod
    def is_up(cls, name: str) -> bool:
        unit = cls.find(name)
        return unit is not None and unit.is_active

    def value(self, name: str) -> str:
        """Return the property, or an empty text if it is not set."""
        return " ".join(self.properties.get(name, []))

    @property
    def is_active(self) -> bool:
        return self.value("ActiveState") == "active"

    @property
    def config_flag(self) -> str | None:
        """The value of --config on its command line, where systemd shows no quotes."""
        found = re.search(r" --config[ =](.+?) (--|;)", self.value("ExecStart"))
        return found[1] if found else None

    @property
    def ports(self) -> list[tuple[str, int]]:
        """A socket unit's IP addresses and ports."""
        found = re.findall(r"(\S+):(\d+) \(Stream\)", self.value("Listen"))
        return [(host.strip("[]"), int(port)) for host, port in found]

    @property
    def has_network(self) -> bool:
        families = self.value("RestrictAddressFamilies")
        if self.value("PrivateNetwork") == "yes":
            return False
        if families.startswith("~"):
            return "AF_INET" not in families[1:].split()
        return not families or "AF_INET" in families

    def variables(self) -> dict[str, str]:
        """Return the service's environment. A file that cannot be read is left out."""
        assignments = shlex.split(self.value("Environment"))
        for entry in self.properties.get("EnvironmentFiles", []):
            with suppress(OSError):
                text = Path(entry.rpartition(" (")[0]).read_text("utf-8", "replace")
                assignments += text.splitlines()
        found = {}
        for assignment in assignments:
            if parts := re.fullmatch(r"""\s*(\w+)\s*=\s*(["']?)(.*)\2\s*""", assignment.rstrip()):
                found[parts[1]] = parts[3]
        return found

    def setting_that_hides(self, path: Path) -> str | None:
        """Return the line of the unit by which the service cannot see this file, if any."""
        hidden = {"InaccessiblePaths": self._paths("InaccessiblePaths")}
        if self.value("ProtectHome") in ("yes", "tmpfs"):
            hidden["ProtectHome"] = list(HOMES)
        if self.value("PrivateTmp") == "yes":
            hidden["PrivateTmp"] = list(_TEMPORARY)
        shown = self._paths("BindPaths") + self._paths("BindReadOnlyPaths")
        for place in (path.absolute(), path.resolve()):
            for name, folders in hidden.items():
                if any(map(place.is_relative_to, folders)) and not any(
                    map(place.is_relative_to, shown)
                ):
                    return f"{name}={self.value(name)}"
        return None

    def _paths(self, name: str) -> list[str]:
        return [word.lstrip("-+").partition(":")[0] for word in self.value(name).split()]
