"""What a reader can move. A control's setting is plain JSON, and the browser holds it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from linsep.display.marks import Panel


@dataclass
class Slider:
    """One of a list of values. Its setting is a position in the list."""

    label: str
    values: Sequence[Any] | Callable[..., Sequence[Any]]
    show: Callable[[Any], str]


@dataclass
class Choice:
    label: str
    options: list[Any]


@dataclass
class Handles:
    """Points that can be dragged. The setting is a list of [x, y]."""

    panel: Panel
    label: Callable[[int], str]
    snap: float

    def settle(self, point: np.ndarray) -> list[float]:
        """The nearest grid point that lies inside the panel."""
        low, high = self.panel.limits / self.snap
        ticks = np.clip(np.round(point / self.snap), np.floor(low) + 1, np.ceil(high) - 1)
        return (np.round(ticks * self.snap, 10) + 0).tolist()


@dataclass
class Picks:
    """Fixed points that can be clicked."""

    panel: Panel
    points: np.ndarray
    action: Callable[..., dict[str, Any]]
