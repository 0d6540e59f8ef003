"""What a figure function returns: something that a notebook shows, and that can be saved."""

from __future__ import annotations

import base64
import gc
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any, ParamSpec

from IPython import get_ipython

from linsep.display import export, render
from linsep.display.player import Player
from linsep.display.scene import Scene

P = ParamSpec("P")

# For each cell: which run of it is on show, and that run's figures.
_on_show: dict[str, tuple[int, list[tuple[Exhibit, Player]]]] = {}


class Exhibit:
    def __init__(self, build: Callable[[], Scene]) -> None:
        self._build = build
        self._scene: Scene | None = None
        self.title = self.scene.title  # building now puts any error at the call that caused it

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            with render.drawing():
                self._scene = self._build()
        return self._scene

    def save(self, path: str | Path, step: int | None = None, seconds: float = 0.8) -> None:
        """Save one frame as .svg or .png, or the whole main slider as .gif.

        step: the main slider's position, counted from 0, or from the end if negative.
        seconds: how long each frame of a GIF stays.
        """
        scene = self.scene
        with render.drawing():
            settings = scene.telling
            if step is not None:
                size = len(scene.positions(scene.main, settings))
                if not -size <= step < size:
                    raise ValueError(f"step must be from 0 to {size - 1}, not {step}.")
                settings[scene.main] = step % size
            export.save(scene, Path(path), settings, seconds)

    def still(self) -> dict[str, Any]:
        """The figure for a front end that has no widgets."""
        with render.drawing():
            png, caption = export.poster(self.scene)
        return {
            "image/png": base64.b64encode(png).decode(),
            "text/plain": f"{self.title}\n{caption}",
        }

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        with render.drawing():
            player = Player(self.scene)
        self._replace_earlier_run(player)
        widget = {"version_major": 2, "version_minor": 1, "model_id": player.model_id}
        return {**self.still(), "application/vnd.jupyter.widget-view+json": widget}

    def _replace_earlier_run(self, player: Player) -> None:
        """Jupyter keeps every widget and every cell's result, so rerunning a cell would leak."""
        shell = get_ipython()
        cell = getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId")
        if shell is None or cell is None:
            return
        run, shown = _on_show.get(cell, (shell.execution_count, []))
        if run != shell.execution_count:
            for exhibit, old in shown:
                old.close()
                exhibit._scene = None
            shown = []
            gc.collect()  # a figure is a web of cycles, which Python is slow to notice
        _on_show[cell] = shell.execution_count, [*shown, (self, player)]

    def __repr__(self) -> str:
        return f"<figure: {self.title}>"


def figure(build: Callable[P, Scene]) -> Callable[P, Exhibit]:
    """Make a function that builds a scene into one that a lesson can call."""

    @wraps(build)
    def show(*args: P.args, **kwargs: P.kwargs) -> Exhibit:
        return Exhibit(partial(build, *args, **kwargs))

    return show
