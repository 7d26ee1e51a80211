"""Build dist/sshgame_VERSION_ARCH.deb from this checkout. It needs python3-venv, and no root.

    python3 -m scripts.debian_package [--latest]

The package holds every Python library that it needs, for this machine's /usr/bin/python3.
"""

import argparse
import gzip
import os
import re
import shutil
import subprocess
import sys
import time
from email.utils import formatdate
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from sshgame import __version__

ROOT = Path(__file__).resolve().parents[2]
FILES = Path(__file__).with_name("files")
SYSTEM_PYTHON = Path("/usr/bin/python3")
HOME = "usr/lib/sshgame"
DOCS = "usr/share/doc/sshgame"
LICENCE_FILE = re.compile("LICEN[CS]E|COPYING|COPYRIGHT|NOTICE", re.IGNORECASE)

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


def last_commit(fields: str) -> str | None:
    if not ((ROOT / ".git").exists() and shutil.which("git")):
        return None
    return output_of("git", "-C", ROOT, "log", "-1", f"--format={fields}")


def package_version(now: float) -> str:
    """With the time of the build, so that apt takes newer libraries for an upgrade too."""
    built = time.strftime("%Y%m%d%H%M%S", time.gmtime(now))
    return ".".join(filter(None, [f"{__version__}+{built}", last_commit("%h")]))


def maintainer() -> str:
    """Whoever builds it, as Debian's own tools name them, or else the last commit's author."""
    if address := os.environ.get("DEBEMAIL"):
        return f"{os.environ.get('DEBFULLNAME', 'The sshgame maintainers')} <{address}>"
    return last_commit("%an <%ae>") or "The sshgame maintainers <maintainers@sshgame.invalid>"


def install_program(stage: Path, scratch: Path, python_version: str, latest: bool) -> None:
    home = stage / HOME
    # sshd's block names relay.py by its path, which must outlast a new version of Python.
    packages = home / "packages"
    output_of(SYSTEM_PYTHON, "-m", "venv", scratch / "venv")
    pip = [scratch / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-compile", "--target", packages]
    if not latest:
        pip += ["--constraint", ROOT / "constraints.txt"]
    output_of(*pip, f"{ROOT}[metrics,postgres,web]")
    shutil.rmtree(packages / "bin")
    for unwanted in packages.glob("sshgame-*.dist-info/direct_url.json"):
        unwanted.unlink()
    for tests in list(packages.glob("numpy/**/tests")):
        shutil.rmtree(tests, ignore_errors=True)
    for file in packages.rglob("*"):
        if file.is_file():
            file.chmod(0o644)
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
    overrides = stage / "usr/share/lintian/overrides"
    overrides.mkdir(parents=True)
    shutil.copyfile(FILES / "lintian-overrides", overrides / "sshgame")
    docs = stage / DOCS
    shutil.copytree(ROOT / "docs", docs / "docs", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("README.md", "SECURITY.md", "CHANGELOG.md"):
        shutil.copyfile(ROOT / name, docs / name)


def describe_libraries(packages: Path, docs: Path) -> None:
    """List their versions, as pip-audit reads them, and give their licences beside ours."""
    versions, licences = [], [(ROOT / "LICENSE").read_text()]
    for library in sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower()):
        if library.name == "sshgame":
            continue
        versions.append(f"{library.name}=={library.version}\n")
        licences.append(f"==== The bundled library {library.name} {library.version} ====\n")
        texts = [
            file.read_text()
            for file in library.files
            if file.parts[0].endswith(".dist-info") and LICENCE_FILE.match(file.name)
        ]
        if not texts:
            sys.exit(f"{library.name} comes with no licence, so it cannot be bundled.")
        licences += texts
        if library.name == "textual-serve":
            licences += licences_in_textual_serve(packages)
    (docs / "libraries.txt").write_text("".join(versions))
    (docs / "copyright").write_text("\n".join(licences))


def licences_in_textual_serve(packages: Path) -> list[str]:
    """Its wheel has only its own licence file. That of xterm.js heads the style sheet."""
    style_sheet = (packages / "textual_serve/static/css/xterm.css").read_text()
    comment = style_sheet.partition("*/")[0].removeprefix("/**")
    return [
        "==== xterm.js, bundled in textual-serve (MIT) ====",
        re.sub(r"(?m)^ \* ?", "", comment),
        "==== Roboto Mono, bundled in textual-serve (Apache 2.0) ====\n",
        "Copyright 2015 The Roboto Mono Project Authors",
        "The licence is in /usr/share/common-licenses/Apache-2.0.\n",
    ]


def write_changelog(docs: Path, version: str, now: float) -> None:
    entry = (
        f"sshgame ({version}) unstable; urgency=medium\n\n"
        "  * CHANGELOG.md says what is new, and libraries.txt what is bundled.\n\n"
        f" -- {maintainer()}  {formatdate(now, localtime=True)}\n"
    )
    (docs / "changelog.gz").write_bytes(gzip.compress(entry.encode(), mtime=0))


def write_control(stage: Path, version: str, python_version: str) -> None:
    control = (FILES / "control").read_text()
    (stage / "DEBIAN/control").write_text(
        control.format(
            version=version,
            maintainer=maintainer(),
            architecture=output_of("dpkg", "--print-architecture"),
            python=python_version,
            libc=os.confstr("CS_GNU_LIBC_VERSION").split()[1],
            kilobytes=output_of("du", "-sk", "--apparent-size", stage).split()[0],
        )
    )


def build(latest: bool) -> Path:
    """Return the package's file. Raises CalledProcessError."""
    os.umask(0o022)
    python_version = SYSTEM_PYTHON.resolve().name.removeprefix("python")
    now = time.time()
    version = package_version(now)
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        stage = scratch / "stage"
        install_program(stage, scratch, python_version, latest)
        copy_files(stage)
        describe_libraries(stage / HOME / "packages", stage / DOCS)
        write_changelog(stage / DOCS, version, now)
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
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--latest", action="store_true", help="bundle the newest libraries, not constraints.txt's"
    )
    arguments = parser.parse_args()
    if not (shutil.which("dpkg-deb") and SYSTEM_PYTHON.exists()):
        sys.exit("Build the package on Debian or Ubuntu, with python3-venv installed.")
    try:
        print(build(arguments.latest))
    except subprocess.CalledProcessError as error:
        sys.exit(f"{Path(error.cmd[0]).name} failed, and its reason is above. Nothing was built.")
