"""The `linsep` command, and installing it."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import pytest

from linsep.cli.lessons import SHIPPED, find

ROOT = SHIPPED.parent
NAMES = [path.name for path in find(SHIPPED)]


def run(*command, **options):
    environment = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=environment, **options
    )


def linsep(*arguments):
    return run(sys.executable, "-m", "linsep", *arguments)


def test_copy_restores_and_never_overwrites(tmp_path):
    folder = tmp_path / "my 课程"
    assert linsep("copy", folder).returncode == 0
    (folder / NAMES[1]).unlink()
    (folder / NAMES[2]).write_text("my work")
    assert NAMES[2] in linsep("copy", folder).stdout
    assert sorted(path.name for path in folder.iterdir()) == NAMES
    assert (folder / NAMES[1]).read_bytes() == (SHIPPED / NAMES[1]).read_bytes()
    assert (folder / NAMES[2]).read_text() == "my work"
    refused = linsep("copy", folder / NAMES[2])
    assert refused.returncode == 1 and "Traceback" not in refused.stderr


def test_check_moves_every_control_of_every_lesson():
    result = linsep("check")
    assert result.returncode == 0, result.stdout + result.stderr
    for name in NAMES:
        stored = (SHIPPED / name).read_text(encoding="utf-8").count('"image/png"')
        figures, frames = re.search(rf"ok +{name}: (\d+) figures, (\d+)", result.stdout).groups()
        assert int(figures) == stored and int(frames) >= 3 * stored


def test_check_names_what_is_wrong(tmp_path):
    assert "linsep copy" in linsep("check", tmp_path).stderr
    fails_at_the_end = (
        "from linsep.display.exhibit import Exhibit, Scene\n"
        "scene = Scene('Broken'); scene.steps(9); scene.draw(lambda step: str(1 / (9 - step)))\n"
        "Exhibit(lambda: scene)"
    )
    cells = [nbformat.v4.new_code_cell(source) for source in ("1", fails_at_the_end)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "01_broken.ipynb")
    (tmp_path / "02_garbled.ipynb").write_text("{")
    result = linsep("check", tmp_path)
    assert result.returncode == 1
    assert "01_broken.ipynb, cell 2: ZeroDivisionError" in result.stdout
    assert "02_garbled.ipynb is not a notebook" in result.stdout


def test_site_keeps_a_page_that_it_did_not_write(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "was not written by linsep" in linsep("site", tmp_path).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, source):
    project, venv = tmp_path / "project", tmp_path / "venv"
    shutil.copytree(
        ROOT, project, ignore=shutil.ignore_patterns(".*", "__pycache__", "lessons", "site")
    )
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=project, check=True)
        (target,) = project.glob("dist/*.whl")
    else:
        who = ["-c", "user.name=linsep", "-c", "user.email=linsep@example.invalid"]
        for command in (["init"], ["add", "."], [*who, "commit", "-m", "Everything"]):
            run("git", *command, cwd=project, check=True)
        target = f"git+{project.as_uri()}"
    # The new environment borrows this one's dependencies, so that the test needs no network.
    run(sys.executable, "-m", "venv", "--without-pip", venv, check=True)
    paths = sysconfig.get_paths(vars={"base": venv, "platbase": venv})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python, command = (Path(paths["scripts"], name) for name in ("python", "linsep"))
    install = ["install", "--no-deps", "--no-build-isolation", "--ignore-installed", target]
    run(python, "-m", "pip", *install, cwd=tmp_path, check=True)
    shutil.rmtree(project, ignore_errors=True)

    run(command, "copy", "handout", cwd=tmp_path, check=True)
    assert sorted(path.name for path in (tmp_path / "handout").iterdir()) == NAMES
    code = (
        "import linsep; from linsep.data import real; X, y = real.load('iris');"
        "linsep.play(linsep.run_smo(X, y == 'setosa')).save('a.png'); print(linsep.__file__)"
    )
    installed = Path(run(python, "-c", code, cwd=tmp_path, check=True).stdout.strip()).parent
    assert installed.is_relative_to(venv) and (installed / "cli/web/page.html").exists()
