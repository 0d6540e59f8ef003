"""A scene: fixed marks, controls, and one function that draws whatever the controls move.

Marks made while the scene is built form the background. Marks made by the function given to
`scene.draw` form a frame, and the string that it returns is the caption. Every function given
to a scene names what it needs as its parameters: controls, and values made by `scene.derived`.

A frame depends on the settings alone, so a browser can keep frames and a web page can carry them.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from linsep.display.controls import Choice, Handles, Picks, Slider
from linsep.display.frame import HEIGHT, WIDTH
from linsep.display.marks import Panel
from linsep.display.text import num, sub

Settings = dict[str, Any]
Action = Callable[..., Settings]  # returns the settings that it changes


class Scene:
    def __init__(self, title: str, widths: Sequence[float] = (1,)) -> None:
        self.title, self.figure = title, Figure((WIDTH / 72, HEIGHT / 72), dpi=72)
        room = WIDTH if len(widths) > 1 else 0.75 * WIDTH
        edges = (WIDTH - room) / 2 + room * np.cumsum([0, *widths]) / sum(widths)
        self.panels = [Panel(self.figure, a, b - a) for a, b in zip(edges, edges[1:])]
        self.sliders: dict[str, Slider] = {}  # the first is the main one, which Play steps
        self.choices: dict[str, Choice] = {}
        self.draggable: dict[str, Handles] = {}
        self.buttons: dict[str, Action] = {}
        self.pickable: Picks | None = None
        self.clickable: tuple[Panel, Action] | None = None
        self.start: Settings = {}
        self.poster: Settings = {}  # where the saved picture differs from the start
        self._functions: dict[str, Callable[..., Any]] = {}
        self._remembered: dict[str, tuple[list[Any], Any]] = {}
        self._parameters: dict[Callable[..., Any], list[str]] = {}

    # Building

    def slider(
        self,
        name: str,
        label: str,
        values: Any,
        start: float | None = None,
        show: Callable[[Any], str] = num,
    ) -> None:
        """A slider over a list of numbers, which starts at the one nearest `start`."""
        self.sliders[name] = Slider(label, values, show)
        self.start[name] = 0 if start is None else int(abs(np.subtract(values, start)).argmin())

    def steps(
        self, last: int | Callable[..., int], start: int = 0, poster: int = -1, label: str = "step"
    ) -> None:
        """A slider named `step`, from 0 to `last`, which may depend on other controls.

        `poster` is the step of the saved picture. For it and for `start`, −1 is the last step.
        """
        self._functions["last"] = last if callable(last) else lambda: last
        self.sliders["step"] = Slider(label, lambda last: range(last + 1), "{:,}".format)
        self.start["step"], self.poster["step"] = start, poster

    def choice(self, name: str, label: str, options: Sequence[Any], start: Any = None) -> None:
        self.choices[name] = Choice(label, list(options))
        self.start[name] = 0 if start is None else list(options).index(start)

    def handles(
        self, name: str, panel: Panel, points: Any, snap: float = 0.25, label: str = ""
    ) -> None:
        """Points that move by pointer or by keyboard, on a grid of side `snap`."""
        self.draggable[name] = Handles(panel, lambda i: label or f"point {sub('x', i)}", snap)
        self.start[name] = np.asarray(points, dtype=float).tolist()

    def picks(self, panel: Panel, points: np.ndarray, action: Action) -> None:
        """Fixed points that can be clicked. The action is told which as `row`."""
        self.pickable = Picks(panel, points, action)

    def draw(self, function: Callable[..., str]) -> None:
        self._draw = function

    def backdrop(self, function: Callable[..., None]) -> None:
        """For a background that depends on a choice: the function sets up the panels afresh."""
        self._functions["backdrop"] = function

    def derived(self, function: Callable[..., Any]) -> None:
        """Offer the function's result under its name. It is rerun only when its inputs change."""
        self._functions[function.__name__] = function

    # Reading

    @cached_property
    def main(self) -> str:
        return next(iter(self.sliders))

    def positions(self, name: str, settings: Settings) -> Sequence[Any]:
        values = self.sliders[name].values
        return self.call(values, settings) if callable(values) else values

    def settled(self, settings: Settings) -> Settings:
        """The settings, with the main slider inside its range."""
        last = len(self.positions(self.main, settings)) - 1
        position = settings[self.main]
        return {**settings, self.main: last if position < 0 else min(position, last)}

    @property
    def opening(self) -> Settings:
        return self.settled(self.start)

    @property
    def telling(self) -> Settings:
        """The settings of the saved picture."""
        return self.settled({**self.start, **self.poster})

    def call(self, function: Callable[..., Any], settings: Settings, **extra: Any) -> Any:
        names = [name for name in self._needs(function) if name not in extra]
        return function(**{name: self.value(name, settings) for name in names}, **extra)

    def value(self, name: str, settings: Settings) -> Any:
        if name in self.sliders:
            return self.positions(name, settings)[settings[name]]
        if name in self.choices:
            return self.choices[name].options[settings[name]]
        if name in self.draggable:
            return np.array(settings[name], dtype=float).reshape(-1, 2)
        if name in settings:
            return settings[name]
        inputs = self.inputs(name, settings)
        if name not in self._remembered or self._remembered[name][0] != inputs:
            if name == "backdrop" and name in self._remembered:
                del self._remembered[name]
                for panel in self.panels:
                    panel.axes.clear()
            self._remembered[name] = inputs, self.call(self._functions[name], settings)
        return self._remembered[name][1]

    def inputs(self, name: str, settings: Settings) -> Any:
        """The settings that a value depends on."""
        if name not in self._functions:
            return settings.get(name)
        return [self.inputs(need, settings) for need in self._needs(self._functions[name])]

    def prepare(self, settings: Settings) -> None:
        """Make sure that the background is the one for these settings."""
        if "backdrop" in self._functions:
            self.value("backdrop", settings)

    def frame(self, settings: Settings) -> tuple[list[list[Artist]], str]:
        """Each panel's moving marks, and the caption."""
        self.prepare(settings)
        marks: list[list[Artist]] = [[] for _ in self.panels]
        try:
            for panel, moving in zip(self.panels, marks):
                panel.moving = moving
            return marks, self.call(self._draw, settings)
        finally:
            for panel in self.panels:
                panel.moving = None

    def _needs(self, function: Callable[..., Any]) -> list[str]:
        if function not in self._parameters:
            self._parameters[function] = list(inspect.signature(function).parameters)
        return self._parameters[function]
