"""A panel's fixed frame: where it sits, its limits and its labels."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from linsep.display.palette import GRID
from linsep.display.text import num

WIDTH, HEIGHT = 900, 380  # of every picture, in points
_LEFT, _RIGHT, _BOTTOM, _TOP = 60, 12, 46, 28  # room for labels round a panel

Range = tuple[float, float]


class Frame:
    def __init__(self, figure: Figure, left: float, width: float) -> None:
        self.figure, self._slot = figure, (left + _LEFT, width - _LEFT - _RIGHT)
        self.axes = figure.add_axes((0, 0, 1, 1))
        self.moving: list[Artist] | None = None  # while a frame is drawn, its marks gather here

    def chart(
        self,
        xlim: Range,
        ylim: Range,
        xlabel: str = "",
        ylabel: str = "",
        title: str = "",
        xticks: dict[float, str] | None = None,
        yticks: dict[float, str] | None = None,
    ) -> None:
        """Axes for a graph. Ticks are chosen for you unless given as {position: label}."""
        axes, (left, width) = self.axes, self._slot
        self.limits = np.array([xlim, ylim], dtype=float).T  # the low corner, then the high one
        self.size = np.array([width, HEIGHT - _BOTTOM - _TOP])
        axes.set_position((left / WIDTH, _BOTTOM / HEIGHT, width / WIDTH, self.size[1] / HEIGHT))
        axes.set(xlim=xlim, ylim=ylim, xlabel=xlabel, ylabel=ylabel)
        # Placing labels by hand spares matplotlib a trial layout of every tick.
        axes.set_title(title, y=1.0)
        axes.xaxis.set_label_coords(0.5, -24 / self.size[1])
        axes.yaxis.set_label_coords(-(16 if yticks == {} else 40) / width, 0.5)
        for axis, ticks, limits, room in zip(
            (axes.xaxis, axes.yaxis), (xticks, yticks), (xlim, ylim), self.size
        ):
            if ticks is not None:
                axis.set_ticks(list(ticks), list(ticks.values()))
                continue
            axis.set_major_locator(MaxNLocator(max(3, min(6, int(room / 55))), steps=[1, 2, 5, 10]))
            if max(map(abs, limits)) < min(1e4, 30 * np.ptp(limits)):
                axis.set_major_formatter(FuncFormatter(lambda x, _: num(x)))
            axis.grid(color=GRID)

    def plane(self, around: Any, pad: float = 0.15, **labels: Any) -> None:
        """Equal-aspect axes that hold the given points, so that right angles look right."""
        around = np.asarray(around, dtype=float)
        low, high = around.min(axis=0), around.max(axis=0)
        size = np.array([self._slot[1], HEIGHT - _BOTTOM - _TOP])
        half = (((high - low) / size).max() or 1 / size[1]) * size * (0.5 + pad)
        xlim, ylim = zip((low + high) / 2 - half, (low + high) / 2 + half)
        self.chart(xlim, ylim, **{"xlabel": "feature 1", "ylabel": "feature 2", **labels})

    def blank(self, title: str = "", around: Any = None) -> None:
        """No axes at all. Coordinates run from 0 to 1, or hold the points `around`."""
        left, width = self._slot
        self._slot = left - _LEFT + _RIGHT, width + _LEFT - _RIGHT
        if around is None:
            self.chart((0, 1), (0, 1), title=title, xticks={}, yticks={})
        else:
            self.plane(around, 0.05, title=title, xticks={}, yticks={})
        self._slot = left, width
        self.axes.set_axis_off()

    def add(self, artist: Artist, clip: bool = True) -> None:
        artist.set_clip_on(clip)
        if self.moving is None:
            artist.set_zorder(3 if clip else 4)
            self.axes.add_artist(artist)
        else:
            artist.set_zorder(10 if clip else 11)  # labels lie above the marks
            artist.set_figure(self.figure)
            artist.set_clip_box(self.axes.bbox)
            self.moving.append(artist)

    def holds(self, point: Any) -> bool:
        return bool(((self.limits[0] <= point) & (point <= self.limits[1])).all())

    def to_picture(self, points: Any) -> np.ndarray:
        """From data to fractions of the picture, measured from its top left."""
        return self.axes.transData.transform(points) / (WIDTH, -HEIGHT) + (0, 1)

    def from_picture(self, x: float, y: float) -> np.ndarray:
        return self.axes.transData.inverted().transform((x * WIDTH, (1 - y) * HEIGHT))
