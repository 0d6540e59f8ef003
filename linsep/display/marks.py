"""The marks that every figure is made of. Coordinates are the panel's own data coordinates."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from linsep.display.frame import Frame
from linsep.display.palette import FOCUS, INK, MARGIN, NEGATIVE, PAST, POSITIVE, class_colour
from linsep.display.text import sub

_GAP = np.full(2, np.nan)  # lifts the pen between strokes


class Panel(Frame):
    # Plain shapes

    def path(
        self, points: Any, colour: str = INK, width: float = 2.5, style: Any = "-", **more: Any
    ) -> None:
        x, y = np.asarray(points, dtype=float).reshape(-1, 2).T
        if len(x):
            more = {"transform": self.axes.transData, "solid_capstyle": "butt", **more}
            self.add(Line2D(x, y, color=colour, linewidth=width, linestyle=style, **more))

    def curve(self, x: Any, y: Any, *look: Any, **more: Any) -> None:
        self.path(np.column_stack([x, y]), *look, **more)

    def segments(self, starts: Any, ends: Any, *look: Any, **more: Any) -> None:
        self.path(np.stack(np.broadcast_arrays(starts, ends, _GAP), axis=-2), *look, **more)

    def hline(self, y: float, colour: str = PAST, width: float = 1.5, style: str = "-") -> None:
        self.curve(self.limits[:, 0], [y, y], colour, width, style)

    def vline(self, x: float, colour: str = PAST, width: float = 1.5, style: str = "-") -> None:
        self.curve([x, x], self.limits[:, 1], colour, width, style)

    def dots(
        self, points: Any, colour: str = INK, size: float = 10, shape: str = "o", **more: Any
    ) -> None:
        more = {"markeredgecolor": "white", "markeredgewidth": size / 12, **more}
        self.path(points, colour, style="", marker=shape, markersize=size, **more)

    def rings(self, points: Any, colour: str = FOCUS, size: float = 24) -> None:
        self.dots(
            points, colour, size, fillstyle="none", markeredgecolor=colour, markeredgewidth=2.5
        )

    def polygon(self, corners: Any, colour: str, alpha: float = 0.15) -> None:
        if len(corners) > 2:
            transform = self.axes.transData
            self.add(Polygon(corners, facecolor=colour, alpha=alpha, transform=transform))

    def arrow(
        self, start: Any, end: Any, colour: str = INK, label: str = "", width: float = 2.5
    ) -> None:
        scale = self.size / np.ptp(self.limits, axis=0)  # the head keeps its size on the page
        start, end = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
        length = np.hypot(*((end - start) * scale))
        if length < 1:
            return
        along = (end - start) * scale / length
        across, head = along[::-1] * (-1, 1), min(7 + 2 * width, 0.8 * length)
        neck, barb = end - head * along / scale, 0.42 * head * across / scale
        self.path([start, neck], colour, width)
        self.polygon([end, neck + barb, neck - barb], colour, 1)
        if label:
            self.text((start + end) / 2, label, colour, across * (10 + 4 * len(label), 14))

    def bars(self, x: Any, heights: Any, colour: str, width: float = 0.7) -> None:
        thickness = max(1.5, min(44, width * self.size[0] / np.ptp(self.limits[:, 0])))
        feet, tops = np.column_stack([x, np.zeros(len(x))]), np.column_stack([x, heights])
        self.segments(feet, tops, colour, thickness)

    # Words

    def text(
        self,
        at: Any,
        words: str,
        colour: str = INK,
        offset: Any = (0, 0),
        align: str = "center",
        size: float = 14,
        **more: Any,
    ) -> None:
        """Words centred on a point, then shifted by `offset` points. Off the panel, nothing."""
        if self.holds(at):
            shift = ScaledTranslation(offset[0] / 72, offset[1] / 72, self.figure.dpi_scale_trans)
            transform = self.axes.transData + shift
            more = {"horizontalalignment": align, "verticalalignment": "center", **more}
            self.add(
                Text(at[0], at[1], words, color=colour, size=size, transform=transform, **more),
                False,
            )

    def note(self, words: str, colour: str = INK, line: int = 0, corner: str = "top left") -> None:
        """A line of words in a corner of the panel, `line` lines in from the edge."""
        top, right = "top" in corner, "right" in corner
        at = self.limits[int(right), 0], self.limits[int(top), 1]
        offset = -8 if right else 8, (14 + 19 * line) * (-1 if top else 1)
        self.text(at, words, colour, offset, "right" if right else "left")

    # The course's own marks

    def points(self, X: Any, y: Any, names: bool = False, alpha: float = 1) -> None:
        """The two classes, told apart by shape as well as by colour."""
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        size = 13 if len(X) <= 30 else 8 if len(X) <= 200 else 5
        self.dots(X[y > 0], POSITIVE, size, "o", alpha=alpha)
        self.dots(X[y < 0], NEGATIVE, 0.92 * size, "s", alpha=alpha)
        for i in range(len(X) if names else 0):
            self.text(X[i], sub("x", i), class_colour(y[i]), (17, 14))

    def line(
        self, w: Any, b: float, colour: str = INK, width: float = 2.5, style: str = "-"
    ) -> bool:
        """The line w·x + b = 0. False if there is none, or if it misses the panel."""
        ends = cut(self.corners(), w, b)[1]
        self.path(ends[:2], colour, width, style)
        return len(ends) > 1

    def region(self, sides: Sequence[tuple[Any, float]], colour: str, alpha: float = 0.08) -> None:
        """Shade where w·x + b ≥ 0 for every (w, b) among the sides."""
        corners = self.corners()
        for w, b in sides:
            corners = cut(corners, w, b)[0]
        self.polygon(corners, colour, alpha)

    def boundary(self, w: Any, b: float) -> None:
        """The line, with each side tinted by the class that it predicts."""
        w = np.asarray(w, dtype=float)
        if not w.any():
            self.note("w = 0: no line yet" if b == 0 else "w = 0: no line", corner="bottom right")
            return
        self.region([(w, b)], POSITIVE)
        self.region([(-w, -b)], NEGATIVE)
        if not self.line(w, b):
            self.note("the line is out of view", corner="bottom right")

    def slab(
        self, w: Any, b: float, level: float = 1, filled: bool = True, colour: str = MARGIN
    ) -> None:
        """The lines w·x + b = ±level. Filled means that they really are a margin."""
        w = np.asarray(w, dtype=float)
        if filled and w.any():
            self.region([(w, b + level), (-w, level - b)], colour, 0.16)
        for side in (level, -level):
            self.line(w, b + side, colour, 1.8, "--" if filled else ":")

    def contours(self, f: Callable[[np.ndarray], np.ndarray], detail: int = 48) -> Contours:
        return Contours(self, f, detail)

    def hull(self, points: Any, colour: str) -> None:
        corners = convex_hull(np.asarray(points, dtype=float))
        self.polygon(corners, colour)
        self.path([*corners, corners[0]], colour, 1.5)

    def corners(self) -> list[tuple[float, float]]:
        (left, bottom), (right, top) = self.limits.tolist()
        return [(left, bottom), (right, bottom), (right, top), (left, top)]


class Contours:
    """Level sets of a function of the plane, such as a kernel's curved boundary."""

    def __init__(self, panel: Panel, f: Callable[[np.ndarray], np.ndarray], detail: int) -> None:
        x, y = np.meshgrid(*np.linspace(panel.limits[0], panel.limits[1], detail).T)
        z = f(np.column_stack([x.ravel(), y.ravel()])).reshape(x.shape)
        self.panel = panel
        self.levels: Any = contour_generator(x, y, z, fill_type="OuterOffset")

    def line(self, level: float, *look: Any) -> None:
        self.panel.path([p for line in self.levels.lines(level) for p in (*line, _GAP)], *look)

    def fill(self, low: float, high: float, colour: str, alpha: float = 0.08) -> None:
        for points, starts in zip(*self.levels.filled(low, high)):
            # Returning to the first corner after each hole makes one outline of them all.
            outline = np.insert(points, starts[1:].astype(int), points[0], axis=0)
            self.panel.polygon(outline, colour, alpha)


def cut(corners: list, w: Any, b: float) -> tuple[list, list]:
    """The part of a convex polygon where w·x + b ≥ 0, and the points where the line crosses it.

    Nothing is divided by a component of w, so a vertical line is no special case.
    """
    scores = [float(w[0] * x + w[1] * y + b) for x, y in corners]
    kept, crossings = [], []
    for k, (q, at_q) in enumerate(zip(corners, scores)):
        p, at_p = corners[k - 1], scores[k - 1]
        if (at_p >= 0) != (at_q >= 0):
            t = at_p / (at_p - at_q)
            crossings.append((p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])))
            kept.append(crossings[-1])
        if at_q >= 0:
            kept.append(q)
    return kept, crossings


def convex_hull(points: np.ndarray) -> list[tuple[float, float]]:
    """The hull's corners in order: walk along the bottom and back along the top, turning left."""
    ordered = sorted({complex(x, y) for x, y in points.tolist()}, key=lambda z: (z.real, z.imag))
    corners: list[complex] = []
    for walk in (ordered, ordered[::-1]):
        side: list[complex] = []
        for z in walk:
            while len(side) > 1 and ((side[-1] - side[-2]).conjugate() * (z - side[-1])).imag <= 0:
                side.pop()
            side.append(z)
        corners += side[:-1]
    return [(z.real, z.imag) for z in corners or ordered]
