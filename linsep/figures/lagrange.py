"""The Lagrangian and the dual. Each figure is about one worked problem, so none takes data."""

from __future__ import annotations

from typing import Any

import numpy as np

from linsep.data.samples import D
from linsep.display.exhibit import figure
from linsep.display.palette import DUAL, FOCUS, INK, MARGIN, PAST
from linsep.display.scene import Scene
from linsep.display.text import num, vec

X, y = D


def _dual(alpha: Any) -> Any:
    """W on D. Each row of `alpha` is one α."""
    return alpha.sum(axis=-1) - (((alpha * y) @ X) ** 2).sum(axis=-1) / 2


@figure
def price() -> Scene:
    """Minimise ½w² subject to w ≥ 2."""
    scene = Scene("A price in place of a wall", (1.2, 1))
    left, right = scene.panels
    w, prices = np.linspace(-1, 4.5, 56), np.arange(41) / 10
    left.chart((-1, 4.5), (-1, 6), "w", title="The cost, without and with the fine")
    left.region([((-1, 0), 2)], FOCUS, 0.07)
    left.note("forbidden: w < 2", FOCUS, corner="bottom left")
    left.curve(w, w**2 / 2)
    left.text((3.2, 5.4), "½w²", INK, (-12, 0), "right")
    left.note("purple: L, with the fine", DUAL, corner="bottom right")
    left.dots((2, 2), MARGIN, 20, "*")
    right.chart((0, 4), (-1, 6), "price α", title="The floor g(α) that each price gives")
    right.curve(prices, 2 * prices - prices**2 / 2, DUAL, 1, ":")
    for panel in scene.panels:
        panel.hline(2, MARGIN, 2, "--")
    right.text((2, 2), "the true minimum", MARGIN, (0, 18))
    scene.slider("alpha", "price α", prices)
    scene.poster["alpha"] = 10

    @scene.draw
    def _(alpha: float) -> str:
        floor, tried = 2 * alpha - alpha**2 / 2, prices[prices <= alpha]
        left.curve(w, w**2 / 2 - alpha * (w - 2), DUAL, 3)
        right.curve(tried, 2 * tried - tried**2 / 2, DUAL, 3)
        for panel in scene.panels:  # the lowest point is at w = α, so one dot serves both
            panel.hline(floor, DUAL, 1.2, "--")
            panel.dots((alpha, floor), DUAL, 14)
        verdict = "Just right: the cheapest w is at the wall, and the floor meets the true minimum."
        if alpha != 2:
            verdict = (
                "Too cheap: it pays to break the rule and take the fine."
                if alpha < 2
                else "Too dear: it pays to go past the wall for the reward."
            )
        return (
            f"L = ½w² − {num(alpha)}(w − 2) is lowest at w = {num(alpha)}, "
            f"where it is {num(floor)}.\n{verdict}"
        )

    return scene


@figure
def game() -> Scene:
    """Min plays w = (s, s), b = −4s. Max plays α = (t, 0, t)."""
    scene = Scene("The min–max game on D", (1, 1, 1))
    plane, mins, maxes = scene.panels
    plane.plane(X, pad=0.25, title="Min's line")
    plane.boundary((1, 1), -4)
    plane.points(X, y, names=True)
    ss, ts = np.arange(101) / 100, np.arange(101) / 200
    mins.chart((0, 1), (-0.1, 1), "s", "L", title="Min wants a low ceiling")
    mins.region([((-1, 0), 0.5)], FOCUS, 0.07)
    mins.text((0.25, 0.92), "+∞", FOCUS, size=18)
    mins.curve(ss[50:], ss[50:] ** 2)
    maxes.chart((0, 0.5), (-0.1, 1), "t", title="Max wants a high floor")
    maxes.curve(ts, _dual(np.outer(ts, (1, 0, 1))), DUAL)
    scene.slider("s", "Min: w = (s, s), s =", ss[10::2], start=0.84)
    scene.slider("t", "Max: α = (t, 0, t), t =", ts[::2], start=0.06)

    @scene.draw
    def _(s: float, t: float) -> str:
        w, b, alpha = np.array([s, s]), -4 * s, np.array([t, 0, t])
        broken = y * (X @ w + b) < 1 - 1e-9
        ceiling, floor = np.inf if broken.any() else w @ w / 2, _dual(alpha)
        plane.slab(w, b, filled=not broken.any())
        plane.rings(X[broken])
        for panel in (mins, maxes):
            panel.region([((0, 1), -floor), ((0, -1), min(ceiling, 2))], PAST, 0.15)
            panel.hline(min(ceiling, 2), INK, 1.2, "--")
            panel.hline(floor, DUAL, 1.2, "--")
        mins.text((0, floor), "floor", DUAL, (6, 11), "left")
        maxes.text((0.5, ceiling), "ceiling", INK, (-6, -11), "right")
        mins.dots((s, min(ceiling, 0.98)), FOCUS if broken.any() else INK, 14)
        maxes.dots((t, floor), DUAL, 14)
        reply = (
            "a rule is broken, so Max raises its price without end"
            if broken.any()
            else "no rule is broken, so Max can do no better than ½‖w‖²"
        )
        gap = (
            "They meet: both players are at their best."
            if ceiling - floor < 1e-9
            else f"The answer lies between them. Gap: {num(ceiling - floor)}."
        )
        return (
            f"Ceiling {num(ceiling)}: at w = {vec(w)}, b = {num(b)} {reply}.\n"
            f"Floor {num(floor)}: against α = {vec(alpha)}, Min can get no lower.\n{gap}"
        )

    return scene


@figure
def dual_landscape() -> Scene:
    """W on the plane Σαy = 0, where α₃ = α₁ + α₂."""
    scene = Scene("The dual of D, and the line that each α gives", (1.15, 1))
    hill, plane = scene.panels
    hill.chart((-0.05, 1.7), (-1.15, 0.45), "α₁", "α₂", "W(α), darker is higher")
    heights = hill.contours(lambda a: _dual(np.column_stack([a, a.sum(axis=1)])), detail=120)
    for level in (-2, -0.5, 0, 0.15, 0.25, 0.35, 0.45):
        heights.fill(level, np.inf, DUAL, 0.09)
    heights.line(0.25, MARGIN, 1.5)
    hill.region([((0, -1), 0)], FOCUS, 0.07)
    hill.text((0.85, -0.3), "W = 1/4", MARGIN, align="left")
    hill.hline(0, FOCUS, 2.5)
    hill.note("forbidden: α₂ < 0", FOCUS, corner="bottom left")
    hill.dots((0.25, 0), MARGIN, 20, "*")
    hill.text((0.25, 0), "best allowed: 1/4", MARGIN, (18, 14), "left")
    hill.dots((1.5, -1), PAST, 12, "X")
    hill.text((1.5, -1), "summit: 1/2", INK, (-14, 0), "right")
    plane.plane(X, pad=0.35)
    plane.points(X, y, names=True)
    scene.slider("a1", "α₁", np.arange(65) / 40, start=0.175)
    scene.slider("a2", "α₂", np.arange(-40, 17) / 40, start=0)

    @scene.draw
    def _(a1: float, a2: float) -> str:
        alpha = np.array([a1, a2, a1 + a2])
        w = ((alpha * y) @ X).round(12)
        b = -((X @ w)[y > 0].min() + (X @ w)[y < 0].max()) / 2
        least = (y * (X @ w + b)).min()
        hill.dots((a1, a2), INK, 13)
        plane.slab(w, b, filled=least > 1 - 1e-9)
        plane.boundary(w, b)
        verdict = (
            "The ±1 lines are too far apart: α is too low."
            if least < 1
            else "The slab is narrower than it need be."
        )
        if alpha.min() < 0:
            verdict = "A negative price is forbidden, so this W is no floor."
        elif np.isclose(_dual(alpha), 0.25):
            verdict = "The top of the allowed region, and the widest slab."
        return (
            f"α = {vec(alpha)} gives w = Σαyx = {vec(w)}, "
            "drawn with the b midway between the classes.\n"
            f"W = Σα − ½‖w‖² = {num(alpha.sum())} − {num(w @ w / 2)} = "
            f"{num(_dual(alpha))}. {verdict}"
        )

    return scene
