"""The notebooks as documents. nbval, run by pytest, compares their outputs."""

import re

import nbformat
import pytest
from refresh_lessons import normalise

from linsep.cli.lessons import SHIPPED, find
from linsep.cli.running import execute

LESSONS = {path.name: nbformat.read(path, 4) for path in find(SHIPPED)}
STEPS = {
    "01": "model normal-vector distance signed-distance",
    "02": (
        "error-count perceptron-loss gradient batch-update stochastic-update perceptron-algorithm"
    ),
    "03": "weight-space mistake-bound xor-cycle",
    "04": "update-counts weights-as-sum dual-model gram-matrix dual-algorithm",
    "05": "geometric-margin rescaling margin-is-inverse-norm primal-problem uniqueness",
    "06": "lagrangian min-max weak-duality strong-duality stationarity-w stationarity-b "
    "dual-function dual-problem",
    "07": "kkt support-vectors recover-w recover-b decision-function nearest-hull-points",
    "08": "why-pairs pair-line pair-parabola clipping smo-bias pair-choice stopping",
    "09": "slack box-constraint hinge-loss kernel-trick",
}
every_lesson = pytest.mark.parametrize("name", LESSONS)


def prose(name):
    return "\n\n".join(cell.source for cell in LESSONS[name].cells if cell.cell_type == "markdown")


@every_lesson
def test_every_step_is_derived_once_and_listed_in_the_docs(name):
    cells = [cell for cell in LESSONS[name].cells if cell.cell_type == "markdown"]
    found = [
        tag.removeprefix("derives:") for cell in cells for tag in cell.metadata.get("tags", [])
    ]
    assert sorted(found) == sorted(STEPS.get(name[:2], "").split())
    index = (SHIPPED.parent / "docs/derivations.md").read_text(encoding="utf-8")
    section = index.partition(name)[2].partition("\n## ")[0]
    assert re.findall(r"`([a-z-]+)`", section) == found


@every_lesson
def test_links_lead_somewhere(name):
    assert set(re.findall(r"\]\(([^)]+)\)", prose(name))) <= set(LESSONS)
    for number, target in re.findall(r"\[(?:lesson )?(\d\d)[^]]*\]\((\d\d)", prose(name)):
        assert number == target
    for following in list(LESSONS)[int(name[:2]) + 1 :][:1]:
        assert LESSONS[name].cells[-1].source.endswith(f"({following})")


@every_lesson
def test_stored_form(name):
    notebook = nbformat.read(SHIPPED / name, 4)
    normalise(notebook)
    assert notebook == LESSONS[name], "run tools/refresh_lessons.py"
    assert not re.search(r"\\(label|eqref|bm|R|tag)\b", prose(name))
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    assert any("image/png" in out.get("data", {}) for out in outputs)
    assert not any(out.output_type == "error" or out.get("name") == "stderr" for out in outputs)


def test_refreshing_gives_the_same_bytes_twice():
    first, second = (execute(SHIPPED / "04_dual_perceptron.ipynb", "save") for _ in range(2))
    normalise(first)
    normalise(second)
    assert nbformat.writes(first) == nbformat.writes(second)


def test_exercises_are_numbered_and_untouched():
    total = 0
    for name in list(LESSONS)[1:]:
        cells = [c for c in LESSONS[name].cells if "exercise" in c.metadata.get("tags", [])]
        numbers = re.findall(r"\*\*Exercise (\d+\.\d+)", prose(name))
        assert numbers == [f"{int(name[:2])}.{k + 1}" for k in range(len(cells))]
        assert len(cells) >= 3
        assert all("Not tried yet" in cell.outputs[0].data["text/plain"] for cell in cells)
        total += len(cells)
    assert total >= 35
