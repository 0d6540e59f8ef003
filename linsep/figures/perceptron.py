"""What the perceptron descends."""

from __future__ import annotations

from typing import Any

import numpy as np

from linsep.display.exhibit import figure
from linsep.display.palette import FOCUS, INK
from linsep.display.scene import Scene
from linsep.display.text import count, num
from linsep.figures.parts.board import planar


@figure
def count_and_loss(X: Any, y: Any) -> Scene:
    X, y = planar(X, y)
    scene = Scene("Counting mistakes, and measuring them", (1.25, 1, 1))
    plane, counts, losses = scene.panels
    plane.plane(X)
    plane.points(X, y)
    pivot = X.mean(axis=0)

    def turned(angle: Any) -> tuple[Any, Any]:
        """The unit normal, and how far each point lies on the wrong side."""
        w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        return w, np.maximum(-(y[:, None] * (X - pivot)) @ w, 0)

    angles = np.linspace(-130, 230, 721)
    depths = turned(angles)[1]
    curves = (depths > 0).sum(axis=0), depths.sum(axis=0)
    for panel, curve, title in zip((counts, losses), curves, ("Error count", "Perceptron loss")):
        top = curve.max() or 1
        panel.chart((-130, 230), (-0.05 * top, 1.1 * top), "direction of w (°)", title=title)
        panel.curve(angles, curve)
    scene.slider("angle", "direction of w", np.arange(-130, 228, 3), start=140, show="{}°".format)

    @scene.draw
    def _(angle: int) -> str:
        w, depth = turned(angle)
        wrong, nudged = depth > 0, turned(angle - 1)[1]
        plane.boundary(w, -w @ pivot)
        plane.arrow(pivot, pivot + w, INK, "w")
        plane.segments(X[wrong], (X + np.outer(y * depth, w))[wrong], FOCUS)
        plane.rings(X[wrong])
        counts.dots((angle, wrong.sum()), FOCUS, 14)
        losses.dots((angle, depth.sum()), FOCUS, 14)
        return (
            f"{count(wrong.sum(), 'mistake')}. The loss is the total length of the pink strokes: "
            f"{num(depth.sum())}.\nOne degree clockwise changes the count by "
            f"{num((nudged > 0).sum() - wrong.sum())} and the loss by "
            f"{num(nudged.sum() - depth.sum(), 2)}."
        )

    return scene
