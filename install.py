"""Install the project into .venv, unless it is there already. `run` and `run-tests` call this."""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def install(*extras: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Vezljivost needs Python 3.11 or later.")
    recipes = [ROOT / "pyproject.toml", *sorted(ROOT.glob("requirements*.txt"))]
    wanted = sha256(b"".join([bytes(ROOT), *map(Path.read_bytes, recipes)])).hexdigest()
    stamps = [ROOT / ".venv" / f"installed-{part}" for part in ("site", *extras)]
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing into .venv. This is done once and takes a minute or two.", flush=True)
    if not list(PROGRAMS.glob("pip*")):
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    target = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    if subprocess.call([PROGRAMS / "python", "-m", "pip", "install", "--quiet", "-e", target]):
        sys.exit("The installation failed; pip's message is above.")
    for stamp in stamps:
        stamp.write_text(wanted)


def become(*arguments: str) -> None:
    """Replace this process with the environment's Python, so that signals reach it."""
    python = str(PROGRAMS / "python")
    if os.name == "nt":
        sys.exit(subprocess.call([python, *arguments]))
    os.execv(python, [python, *arguments])
