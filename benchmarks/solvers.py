"""The solvers, the import and the table reader, each beside its peer."""

import tempfile
import warnings
from functools import partial
from itertools import product
from pathlib import Path
from statistics import geometric_mean, median

import clarabel
import numpy as np
import pandas as pd
from measure import heading, python, row, side_by_side
from scipy import sparse
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

import linsep
from linsep.data.samples import scatter

SEED = 2027
KINDS = ("thin", "wide", "clumps")


def points(kind, N, d, seed=SEED):
    """One Gaussian cloud cut by a thin or a wide gap, or two clumps with few points near it."""
    X, y = scatter(N, d, 0.03 if kind == "thin" else 0.3, seed + N + d)
    if kind == "clumps":
        X = np.random.default_rng(seed).normal(size=(N, d)) + 5.5 * y[:, None] / d**0.5
    return X, y


def with_clarabel(X, y):
    N, d = X.shape
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    P = sparse.csc_matrix(np.diag([1.0] * d + [0]))
    A = sparse.csc_matrix(-y[:, None] * np.column_stack([X, np.ones(N)]))
    cones = [clarabel.NonnegativeConeT(N)]
    return np.array(
        clarabel.DefaultSolver(P, np.zeros(d + 1), A, -np.ones(N), cones, settings).solve().x
    )


def max_margin():
    heading(
        "max_margin: times faster than the faster of SVC and Clarabel (thin, wide, clumps)",
        "N",
        "d = 2",
        "d = 4",
        "d = 15",
        "d = 30",
    )
    ratios, large = [], []
    for N in (30, 300, 3000, 10_000, 100_000):
        cells = []
        for d in (2, 4, 15, 30):
            for kind in KINDS:
                X, y = points(kind, N, d)
                svc = SVC(kernel="linear", C=1e10)
                jobs = [partial(job, X, y) for job in (linsep.max_margin, svc.fit, with_clarabel)]
                ours, *peers = side_by_side(*jobs)
                assert np.allclose(linsep.max_margin(X, y).w, svc.coef_[0], rtol=0.05, atol=0.05)
                ratios.append(min(peers) / ours)
                large += ratios[-1:] * (N >= 10_000 and d <= 4)
            cells.append(", ".join(f"{ratio:.1f}" for ratio in ratios[-3:]))
        row(N, *cells)
    print(
        f"\nGeometric mean {geometric_mean(ratios):.1f}, lowest {min(ratios):.2f}. With N ≥ 10,000 "
        f"and d ≤ 4: geometric mean {geometric_mean(large):.1f}, lowest {min(large):.1f}."
    )


def perceptron():
    heading(
        "run_perceptron: times faster than scikit-learn's (thin, wide, clumps)",
        "N",
        "d = 2",
        "d = 10",
        "d = 30",
    )
    ratios = []
    for N in (30, 1000, 100_000):
        cells = []
        for d in (2, 10, 30):
            for kind in KINDS:
                X, y = points(kind, N, d)
                run = linsep.run_perceptron(X, y)
                # One pass, one more each time the order wraps round, and a last one to confirm.
                passes = 2 + int((np.diff([step.index for step in run.steps[1:]]) <= 0).sum())
                peer = Perceptron(shuffle=False, tol=None, max_iter=passes)
                ours, theirs = side_by_side(
                    partial(linsep.run_perceptron, X, y), partial(peer.fit, X, y)
                )
                assert np.allclose(run.w, peer.coef_[0])
                ratios.append(theirs / ours)
            cells.append(", ".join(f"{ratio:.1f}" for ratio in ratios[-3:]))
        row(N, *cells)
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}, lowest {min(ratios):.2f}.")


def dual_forms():
    heading(
        "The dual algorithms: medians over d = 2 and 10, the three kinds and ten seeds",
        "N",
        "SMO steps ÷ LIBSVM's",
        "SMO time ÷ SVC's",
        "µs an SMO step",
        "dual perceptron time ÷ primal's",
    )
    for N in (30, 100, 300):
        results = []
        for d, kind, seed in product((2, 10), KINDS, range(10)):
            X, y = points(kind, N, d, SEED + seed)
            svc = SVC(kernel="linear", C=1e10, tol=1e-3, shrinking=False)
            smo = partial(linsep.run_smo, X, y, tol=1e-3, max_steps=10**6)
            forms = [
                partial(form, X, y) for form in (linsep.run_dual_perceptron, linsep.run_perceptron)
            ]
            ours, theirs, dual, primal = side_by_side(
                smo, partial(svc.fit, X, y), *forms, seconds=0.05
            )
            steps = smo().number
            results.append(
                (steps / svc.n_iter_[0], ours / theirs, 1e6 * ours / steps, dual / primal)
            )
        row(N, *map(median, zip(*results)))


def plumbing():
    heading("Importing and reading", "What", "linsep, ms", "peer, ms", "times as long")
    ours, theirs = side_by_side(python("import linsep"), python("import numpy"), least=30)
    row("`import linsep` beside `import numpy`", 1e3 * ours, 1e3 * theirs, ours / theirs)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for d, options in ((2, {}), (30, {}), (4, {"sep": ";", "decimal": ","})):
            X, y = scatter(100_000, d, seed=SEED)
            table = (
                pd.DataFrame(X.round(4)).add_prefix("x").assign(kind=np.where(y > 0, "yes", "no"))
            )
            table.to_csv(path, index=False, **options)
            jobs = partial(linsep.read_table, path, "kind"), partial(pd.read_csv, path, **options)
            ours, theirs = side_by_side(*jobs, least=7)
            name = f"`read_table` beside `read_csv`, d = {d}{', decimal commas' if options else ''}"
            row(name, 1e3 * ours, 1e3 * theirs, ours / theirs)


def main():
    warnings.simplefilter("ignore")
    for part in (max_margin, perceptron, dual_forms, plumbing):
        part()
