"""Boot a throwaway Debian 12, and follow the manual's own commands in it.

    sudo .venv/bin/python -m scripts.debian_trial [--cache FOLDER]

It needs debootstrap and systemd-container, and tries the checkout's last commit. Only fetching
Debian and the wheels uses the network, and --cache keeps both for the next run.
"""

import argparse
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.debian_trial.container import CHECKOUT, RELEASE, booted, bootstrap
from scripts.debian_trial.steps import STEPS

ROOT = Path(__file__).resolve().parents[2]
FIRST_RELEASE = "9bc3ad6"


def export(commit, folder):
    folder.mkdir(parents=True)
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)


def fetch_wheels(checkout, folder):
    settings = tomllib.loads((checkout / "pyproject.toml").read_text())
    extras = settings["project"]["optional-dependencies"]
    wanted = [*settings["build-system"]["requires"], *settings["project"]["dependencies"]]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    pip += ["--python-version=3.11", "--constraint", checkout / "constraints.txt", "--dest", folder]
    wanted += [each for name in ("metrics", "postgres", "web") for each in extras.get(name, ())]
    subprocess.run([*pip, *wanted], check=True)


def prepare(cache, root):
    if not (cache / "base").exists():
        bootstrap(cache / "unfinished")
        (cache / "unfinished").rename(cache / "base")
    subprocess.run(["cp", "-a", cache / "base", root], check=True)
    for commit, inside in (("HEAD", CHECKOUT), (FIRST_RELEASE, RELEASE)):
        export(commit, root / inside.lstrip("/"))
        fetch_wheels(root / inside.lstrip("/"), cache / "wheels")
    subprocess.run(["cp", "-a", cache / "wheels", root / "srv/wheels"], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cache", type=Path, metavar="FOLDER")
    parser.add_argument("--pause", action="store_true", help="at a failure, wait for Enter")
    arguments = parser.parse_args()
    with TemporaryDirectory(prefix="sshgame-trial-") as scratch:
        root = Path(scratch, "root")
        prepare(arguments.cache or Path(scratch), root)
        with booted(root) as container:
            for step in STEPS:
                began = time.monotonic()
                try:
                    remark = step(container) or ""
                except Exception as error:
                    log = container.attempt("journalctl -n 30 -u 'sshgame*'").stdout
                    print(f"FAILED {step.__name__}: {error}\n{log}", flush=True)
                    if arguments.pause:
                        input(f"To look: {' '.join(container.argv('')[:4])}\n")
                    raise
                seconds = time.monotonic() - began
                print(f"ok {step.__name__} ({seconds:.0f} s) {remark}", flush=True)


if __name__ == "__main__":
    main()
