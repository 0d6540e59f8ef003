"""The exact maximum margin, or the proof that there is none.

A line scores every positive p at least +1 and every negative q at most −1, for some b, exactly
when w·(p − q) ≥ 2 for every such pair. So b drops out, and what is left is

    minimise ½‖w‖²   subject to   w·a ≥ 2   for each difference a = p − q.

We solve it by the dual active-set method of Goldfarb and Idnani (1983). Start at w = 0, and keep
w = Σ uₖaₖ, with u ≥ 0, over a few pairs that are held tight. Bring in the worst pair, let go of
any whose u falls to 0 on the way, and repeat. Then w/Σu joins the nearest points of the two
hulls. If the worst pair cannot be brought in, some mix of differences is 0: the hulls meet.
"""

from __future__ import annotations

import decimal
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from linsep.errors import NotSeparable
from linsep.inputs import Array, Data, as_data, frozen
from linsep.progress import Progress
from linsep.results import Classifier, Setting


class TightPairs:
    """The pairs held at w·a = 2. Works in whatever kind of number `zero` is."""

    def __init__(self, zero: Array, grain: Array) -> None:
        self.w, self.grain = zero, grain
        self.rows: list[tuple[int, int]] = []
        self.u = zero[:0]
        self.A = self.P = zero[None, :][:0]  # the differences, and their pseudo-inverse: P Aᵀ = I

    def bring_in(self, rows: tuple[int, int], a: Array) -> bool:
        """Move w until w·a = 2. If it cannot move, return False with Σ uₖaₖ = 0."""
        u_new = 0
        while True:
            A, P, u = self.A, self.P, self.u
            # Split a = r A + z. Moving w along z leaves the tight pairs tight.
            r = P @ a
            z = a - r @ A
            again = P @ z  # a second pass removes the first one's rounding
            r, z = r + again, z - again @ A
            stuck = len(A) == len(a) or (abs(z) <= self.grain).all()
            zz = z @ z
            t, leaving = None if stuck else (2 - a @ self.w) / zz, None
            for k, (u_k, r_k) in enumerate(zip(u.tolist(), r.tolist())):
                if r_k > 0 and (t is None or u_k < t * r_k):
                    t, leaving = u_k / r_k, k
            if t is None:
                self.rows, self.A = [*self.rows, rows], np.vstack([A, a])
                self.u = np.append(-r, 1)
                return False
            self.u, u_new = u - t * r, u_new + t
            if not stuck:
                self.w = self.w + t * z
            if leaving is None:
                break
            keep, gone = np.arange(len(A)) != leaving, P[leaving]
            self.P = (P - (P @ gone / (gone @ gone))[:, None] * gone)[keep]
            self.A, self.u = A[keep], self.u[keep]
            del self.rows[leaving]
        self.rows.append(rows)
        self.u, self.A = np.concatenate([self.u, [u_new]]), np.concatenate([A, a[None]])
        z = z[None] / zz
        self.P = np.concatenate([P - r[:, None] * z, z])
        self.w = self.w + (2 - self.A @ self.w) @ self.P  # undo any drift
        return True


def max_margin(X: Any, y: Any) -> Classifier:
    """The hard-margin SVM, checked against its dual bound. Raises NotSeparable if there is none."""
    data = as_data(X, y)
    with np.errstate(all="ignore"):
        fit = _solve(data, np.asarray)
    if fit is None:
        # Floats were too coarse, as when units differ a billionfold: take as many digits as needed.
        spread = np.ptp(data.X, axis=0)
        decades = np.ptp(np.log10(spread[spread > 0]))
        with decimal.localcontext(prec=60 + 4 * int(decades)):
            fit = _solve(data, np.frompyfunc(decimal.Decimal, 1, 1))
    if fit is None:
        raise ArithmeticError("max_margin could not verify its answer. Standardise the features.")
    return fit


def _solve(data: Data, number: Callable[[Array], Array]) -> Classifier | None:
    """Run the method in the given kind of number. None means that the answer failed its check."""
    X, y = data.X, data.y
    order = np.argsort(y < 0, kind="stable")
    n = np.count_nonzero(y > 0)  # in this order the first n rows are the positive ones
    centred = X.T.take(order, axis=1)
    # A float holds each coordinate to about this much, so hulls any closer cannot be told apart.
    grain = 1e-15 * np.maximum(centred.max(axis=1), -centred.min(axis=1))
    centred -= X[0][:, None]
    tight, progress = TightPairs(number(0 * grain), number(grain)), Progress("max_margin")

    for step in range(100 + 100 * min(X.shape)):
        w = tight.w.astype(float)
        scores = w @ centred
        p, q = scores[:n].argmin(), n + scores[n:].argmax()
        rows = int(order[p]), int(order[q])
        a = number(X[rows[0]]) - number(X[rows[1]])
        if a @ tight.w >= 2 - 1e-10 or rows in tight.rows:
            meet = bool(grain @ abs(w) >= 2)  # a margin thinner than the grain is none
            break
        if meet := not tight.bring_in(rows, a):
            break
        progress.seconds(step)
    else:
        return None

    u = tight.u if meet else tight.u + tight.P @ (tight.w - tight.u @ tight.A)  # undo any drift
    u = np.maximum(u, 0)
    alpha = np.bincount(np.ravel(tight.rows), np.repeat(u.astype(float), 2), len(y))
    if meet:
        if number is np.asarray and not (abs(u / u.sum() @ tight.A) <= 4 * grain).all():
            return None
        weights = 2 * alpha / alpha.sum()
        weights[weights < 1e-15] = 0
        raise NotSeparable(weights, (weights * (y > 0)) @ X, y)
    # The primal value exceeds the dual's by ½‖w − Σ uₖaₖ‖² + Σ uₖ(w·aₖ − 2).
    drift, slack = (tight.w - u @ tight.A).astype(float), (tight.A @ tight.w - 2).astype(float)
    norm = math.hypot(*w)
    if not (math.hypot(*drift) <= 1e-7 * norm < math.inf and abs(slack).max() <= 1e-10):
        return None
    b = float(-(scores[p] + scores[q]) / 2 - w @ X[0])
    setting = Setting("maximum margin", data)
    return Classifier(setting, w=frozen(w), b=b, alpha=frozen(alpha), margin=1 / norm)
