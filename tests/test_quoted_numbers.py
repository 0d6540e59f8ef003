"""Numbers and claims in the lessons' prose that no cell prints."""

import re
from fractions import Fraction
from itertools import combinations

import nbformat
import numpy as np
import pytest
from pytest import approx

import linsep
from linsep.cli.lessons import SHIPPED
from linsep.data import real, samples
from linsep.figures.own_data import PRESETS

X, y = samples.D
E = np.array([(0, 2), (1, 0), (2, 0)])


def table(lesson, heading):
    """The rows of the table that has this heading, each cell as the numbers in it."""
    cells = nbformat.read(next(SHIPPED.glob(f"{lesson}_*")), 4).cells
    block = next(b for cell in cells for b in cell.source.split("\n\n") if b.startswith(heading))
    rows = [line.strip("| ").split("|") for line in block.replace("−", "-").splitlines()[2:]]
    return [[[float(Fraction(n)) for n in re.findall(r"-?[\d/]+", c)] for c in row] for row in rows]


def test_02_table():
    steps = linsep.run_perceptron(X, y).steps
    assert table("02", "| Update") == [
        [[s.number], [s.index + 1], [(y * old.scores)[s.index]], s.w.tolist(), [s.b]]
        for old, s in zip(steps, steps[1:])
    ]


def test_02_kink():
    def loss(b):
        return np.maximum(0, -y * (X @ (1, 1) + b)).sum()

    assert [loss(-2.25), loss(-2), loss(-1.75)] == [0, 0, 0.25]


def test_03_best_direction_and_xor():
    Z = y[:, None] * np.column_stack([X, np.ones(3)])
    best = linsep.max_margin(np.vstack([Z, -Z]), [1] * 3 + [-1] * 3)
    assert best.w / best.norm * 18**0.5 == approx([1, 1, -4]) and best.margin**2 == approx(2 / 9)
    assert linsep.max_margin([[3], [5]], [-1, 1]).margin == approx(1)
    steps = linsep.run_perceptron(*samples.XOR, max_steps=400).steps
    assert [samples.XOR[1][k] * steps[k].scores[k] for k in range(4)] == [0, -1, 0, -3]
    assert not any(step.w.any() or step.b for step in steps[::4])


def test_04_table_and_chain():
    steps = linsep.run_dual_perceptron(X, y).steps
    assert [[row[1], row[2][-1], row[3], row[4]] for row in table("04", "| Update")] == [
        [[s.index + 1], old.scores[s.index], s.alpha.tolist(), [s.b]]
        for old, s in zip(steps, steps[1:])
    ]
    run = linsep.run_perceptron(*samples.CLOUD)
    assert len(run.support) == 5 and run.alpha.argmax() + 1 == 8


def test_05_and_07_on_D():
    fit = linsep.max_margin(X, y)
    assert fit.margin == approx(2 * linsep.run_perceptron(X, y).margin) == 2**0.5
    assert y * fit.scores - 1 == approx([0, 0.5, 0])
    assert y - X @ fit.w == approx([-2, -2.5, -2])
    assert X[fit.support] @ (4, 1) == approx([15, 5]) and fit.decision_function([(4, 1)]) == approx(
        0.5
    )
    assert np.sign([1 * 1 - 4, 1 * 3 - 4]).tolist() != [-1, 1]  # halving w alone
    assert len(linsep.max_margin(*samples.CLOUD).support) == 3


def test_08_table_and_gaps():
    run = linsep.run_smo(E, y, pairs=[(0, 2), (1, 0), (1, 2)])
    gaps = []
    for step in run.steps:
        votes = y - E @ step.w
        gaps.append(
            votes[(y > 0) | (step.alpha > 1e-12)].max()
            - votes[(y < 0) | (step.alpha > 1e-12)].min()
        )
    assert (
        gaps == approx([2, 3 / 2, 7 / 4, 0]) and votes == approx([1, 3, 3]) and run.b == approx(3)
    )
    for old, new, row in zip(run.steps, run.steps[1:], table("08", "| Step"), strict=False):
        (i, j), votes = new.pair, y - E @ old.w
        kappa, t = ((E[i] - E[j]) ** 2).sum(), new.alpha[i] - old.alpha[i]
        worked = [
            new.number,
            *votes,
            i + 1,
            j + 1,
            kappa,
            (votes[i] - votes[j]) / kappa,
            t,
            *new.alpha,
            *new.w,
        ]
        assert sum(row, []) == approx(worked)
    assert len(linsep.run_smo(X, y).steps) == 2


def test_08_a_reader_can_beat_second_order():
    rival = linsep.run_smo(*samples.CLOUD, tol=1e-3)
    mine = linsep.run_smo(*samples.CLOUD, tol=1e-3, pairs=[(1, 7), (3, 7)] * 3)
    assert mine.converged and mine.number < rival.number


@pytest.mark.parametrize("labels", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_08_the_interval_in_other_books(labels):
    from linsep.smo import pair_range

    for a1, a2, C in [(0.2, 0.7, 1), (0.9, 0.4, 1), (0.3, 2, np.inf)]:
        ends = sorted(a2 - labels[1] * t for t in pair_range(0, 1, [a1, a2], labels, C))
        if labels[0] == labels[1]:
            assert ends == approx([max(0, a1 + a2 - C), min(C, a1 + a2)])
        else:
            assert ends == approx([max(0, a2 - a1), min(C, C + a2 - a1)])


def test_09_cap_and_xor():
    assert linsep.run_smo(X, y, C=1 / 4).w == approx([0.5, 0.5])
    assert linsep.run_smo(X, y, C=1 / 8).alpha == approx([1 / 8, 0, 1 / 8])
    assert y - X @ (1 / 4, 1 / 4) == approx([-1 / 2, -3 / 4, -3 / 2])  # ceiling, floor, floor
    corners = 2 * samples.XOR[0] - 1
    assert linsep.polynomial(2)(corners, corners) == approx(1 + 8 * np.eye(4))


def test_10_penguins_and_presets():
    measurements, species = real.load("penguins")
    separating = []
    for pair in combinations(range(4), 2):
        try:
            linsep.max_margin(measurements[:, pair], species == "Gentoo")
        except linsep.NotSeparable:
            continue
        separating.append(pair)
    assert separating == [(1, 2), (1, 3)]  # bill depth, with flipper length or body mass
    updates = {
        name: linsep.run_perceptron(*PRESETS[name]).number for name in PRESETS if name != "XOR"
    }
    assert updates.pop("Hairline") > 10 * max(updates.values())
    assert not linsep.run_smo(*PRESETS["Hairline"], tol=1e-3, max_steps=1000).converged
    assert linsep.run_smo(*PRESETS["Hairline"], C=1, tol=1e-3, max_steps=50).converged
