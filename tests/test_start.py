"""start.py, with pip and linsep replaced by stand-ins that log how they were called."""

import os
import shutil
import subprocess
import sys

import pytest

from linsep.cli.lessons import SHIPPED

STAND_IN = """
import os, sys
print(__name__, os.path.basename(__file__), *sys.argv[1:2])
sys.exit(int(os.environ.get("STATUS", 0)))
"""


@pytest.fixture
def start(tmp_path):
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(SHIPPED.parent / name, tmp_path)
    for name in ("pip", "linsep"):
        (tmp_path / f"{name}.py").write_text(STAND_IN)

    def run(**environment):
        command = [sys.executable, tmp_path / "start.py"]
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True
        )
        return done.stdout + done.stderr

    return run


def test_installs_once_and_recovers_from_an_interruption(start, tmp_path):
    assert "install failed" in start(STATUS="137")  # as if pip had been killed
    (tmp_path / ".venv/half-written").touch()
    again = start()
    assert "starts again" in again and "pip.py install" in again and "linsep.py lab" in again
    assert not (tmp_path / ".venv/half-written").exists()
    assert start().split() == ["__main__", "linsep.py", "lab"]


def test_keeps_an_environment_that_it_did_not_make(start, tmp_path):
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/mine").touch()
    start(STATUS="137")
    assert "linsep.py lab" in start() and (tmp_path / ".venv/mine").exists()


def test_an_old_python_is_told_so():
    code = "import sys, runpy; sys.version_info = (3, 9); runpy.run_path('start.py')"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=SHIPPED.parent, capture_output=True, text=True
    )
    assert done.returncode == 1 and "needs Python 3.11 or newer" in done.stderr
