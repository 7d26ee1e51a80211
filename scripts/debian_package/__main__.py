"""Build dist/sshgame_VERSION_ARCH.deb from this checkout. It needs python3-venv, and no root.

    python3 -m scripts.debian_package

The package holds every Python library that it needs, for this machine's /usr/bin/python3.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sshgame import __version__

ROOT = Path(__file__).resolve().parents[2]
FILES = Path(__file__).with_name("files")
SYSTEM_PYTHON = Path("/usr/bin/python3")
HOME = "usr/lib/sshgame"

COPIED = {
    "sshgame": ("usr/bin", 0o755),
    "daily-backup": (HOME, 0o755),
    "sshgame-backup.service": ("lib/systemd/system", 0o644),
    "sshgame-backup.timer": ("lib/systemd/system", 0o644),
    "postinst": ("DEBIAN", 0o755),
    "prerm": ("DEBIAN", 0o755),
    "postrm": ("DEBIAN", 0o755),
}


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def package_version() -> str:
    """With the commit's time, so that apt takes a later commit for an upgrade."""
    if not ((ROOT / ".git").exists() and shutil.which("git")):
        return __version__
    commit = output_of("git", "-C", ROOT, "log", "-1", "--format=%ct.%h")
    return f"{__version__}+{commit}"


def install_program(stage: Path, scratch: Path, python_version: str) -> None:
    home = stage / HOME
    # sshd's block names relay.py by its path, which must outlast a new version of Python.
    packages = home / "packages"
    output_of(SYSTEM_PYTHON, "-m", "venv", scratch / "venv")
    pip = [scratch / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-compile", "--constraint", ROOT / "constraints.txt", "--target", packages]
    output_of(*pip, f"{ROOT}[metrics,postgres]")
    shutil.rmtree(packages / "bin")
    for unwanted in packages.glob("sshgame-*.dist-info/direct_url.json"):
        unwanted.unlink()
    for tests in list(packages.glob("numpy/**/tests")):
        shutil.rmtree(tests, ignore_errors=True)
    # The service cannot write these, and compiling at each start would take seconds.
    output_of(SYSTEM_PYTHON, "-m", "compileall", "-q", "-s", stage, "-p", "/", packages)

    site = home / f"lib/python{python_version}/site-packages"
    site.mkdir(parents=True)
    (site / "sshgame.pth").write_text("../../../packages\n")
    (home / "pyvenv.cfg").write_text("home = /usr/bin\ninclude-system-site-packages = false\n")
    (home / "bin").mkdir()
    (home / "bin/python").symlink_to(f"/usr/bin/python{python_version}")


def copy_files(stage: Path) -> None:
    for name, (folder, mode) in COPIED.items():
        (stage / folder).mkdir(parents=True, exist_ok=True)
        Path(shutil.copyfile(FILES / name, stage / folder / name)).chmod(mode)
    docs = stage / "usr/share/doc/sshgame"
    shutil.copytree(ROOT / "docs", docs / "docs", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("README.md", "SECURITY.md"):
        shutil.copyfile(ROOT / name, docs / name)
    shutil.copyfile(ROOT / "LICENSE", docs / "copyright")


def write_control(stage: Path, version: str, python_version: str) -> None:
    control = (FILES / "control").read_text()
    (stage / "DEBIAN/control").write_text(
        control.format(
            version=version,
            architecture=output_of("dpkg", "--print-architecture"),
            python=python_version,
            libc=os.confstr("CS_GNU_LIBC_VERSION").split()[1],
            kilobytes=output_of("du", "-sk", "--apparent-size", stage).split()[0],
        )
    )


def build() -> Path:
    """Return the package's file. Raises CalledProcessError."""
    os.umask(0o022)
    python_version = SYSTEM_PYTHON.resolve().name.removeprefix("python")
    version = package_version()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        stage = scratch / "stage"
        install_program(stage, scratch, python_version)
        copy_files(stage)
        generator = Path(__file__).with_name("generated.py")
        output_of(stage / HOME / "bin/python", "-I", "-B", generator, stage)
        write_control(stage, version, python_version)
        output_of("chmod", "-R", "u+w,go-w,a+rX", stage)
        output_of("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", stage, scratch)
        (built,) = scratch.glob("*.deb")
        dist = ROOT / "dist"
        dist.mkdir(exist_ok=True)
        for earlier in dist.glob("sshgame_*.deb"):
            earlier.unlink()
        return Path(shutil.move(built, dist))


if __name__ == "__main__":
    if not (shutil.which("dpkg-deb") and SYSTEM_PYTHON.exists()):
        sys.exit("Build the package on Debian or Ubuntu, with python3-venv installed.")
    try:
        print(build())
    except subprocess.CalledProcessError as error:
        sys.exit(f"{Path(error.cmd[0]).name} failed, and its reason is above. Nothing was built.")
