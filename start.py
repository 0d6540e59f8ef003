"""Set up linsep in a private environment, then open the course.

python start.py              open JupyterLab on lesson 00
python start.py test         run the tests
python start.py check        any other `linsep` command: check, copy DIR, site DIR, lab DIR
"""

# This file keeps to old syntax, so that an old Python gets as far as the message below.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "linsep needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".\n"
        "Install a newer one from python.org, then run this file with it."
    )

import hashlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OURS = VENV / "made-by-start"  # an environment that somebody else made is never removed
UNFINISHED = VENV / "install-unfinished"

arguments = sys.argv[1:]
if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
    arguments = ["lab", str(HERE / "lessons")] + arguments
extra = {"test": "[test]", "site": "[site]"}.get(arguments[0], "")
ready = VENV / ("ready" + extra)
wanted = hashlib.sha256(os.fsencode(HERE) + (HERE / "pyproject.toml").read_bytes()).hexdigest()

if OURS.exists() and (UNFINISHED.exists() or not PYTHON.exists()):
    print("The last set-up did not finish, so it starts again.")
    for part in VENV.iterdir():
        if part not in (OURS, UNFINISHED):
            shutil.rmtree(part) if part.is_dir() and not part.is_symlink() else part.unlink()

try:
    if not PYTHON.exists():
        if not VENV.exists():
            VENV.mkdir()
            OURS.touch()
        UNFINISHED.touch()
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
            sys.exit(
                "Python could not make an environment. On Debian or Ubuntu, install python3-venv."
            )
    if not ready.exists() or ready.read_text() != wanted:
        print("Installing linsep into .venv. This happens once, and takes a minute or two.")
        UNFINISHED.touch()
        status = subprocess.call(
            [str(PYTHON), "-m", "pip", "install", "-q", "-e", "." + extra], cwd=HERE
        )
        if status == 1:  # pip gave up cleanly, so whatever worked before still does
            UNFINISHED.unlink()
        if status:
            sys.exit(
                "The install failed; pip says why above. Check the network, and run this again."
            )
        ready.write_text(wanted)
        UNFINISHED.unlink()
except KeyboardInterrupt:
    sys.exit("Set-up was interrupted. Run this again, and it will recover.")

testing = arguments[0] == "test"
command = (
    ["pytest", "-n", "auto", "--dist", "loadfile"] + arguments[1:]
    if testing
    else ["linsep"] + arguments
)
# Ctrl+C reaches the program below as well, and Jupyter asks before it stops.
signal.signal(signal.SIGINT, lambda *_: None)
os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
sys.exit(subprocess.call([str(PYTHON), "-m"] + command, cwd=HERE if testing else None))
