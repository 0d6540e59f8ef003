"""The widget that shows a scene. It answers the browser's requests, and holds no settings."""

from __future__ import annotations

import traceback
from pathlib import Path
from time import perf_counter
from typing import Any

import anywidget
import traitlets

from linsep.display import events, render
from linsep.display.scene import Scene

SCRIPT = Path(__file__).with_name("player.js").read_text(encoding="utf-8")
STYLE = Path(__file__).with_name("player.css").read_text(encoding="utf-8")


def answer(scene: Scene, request: dict[str, Any]) -> dict[str, Any]:
    """Apply the reader's events, or else draw some of the main slider's positions."""
    before = settings = request["settings"]
    try:
        with render.drawing():
            if "events" in request:
                for event in request["events"]:
                    settings = events.apply(scene, settings, event)
                return {"view": render.view(scene, settings, before)}
            frames, start = [], perf_counter()
            for position in request["positions"]:
                frames.append(render.frame(scene, {**settings, scene.main: position}))
                if perf_counter() - start > 0.03:  # the reader may want something else by now
                    break
            return {"frames": frames}
    except Exception:
        return {"error": traceback.format_exc(limit=-3)}


class Player(anywidget.AnyWidget):
    _esm, _css = SCRIPT, STYLE
    controls = traitlets.Dict().tag(sync=True)
    first = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: Scene) -> None:
        first = render.view(scene, scene.opening)
        super().__init__(controls=render.controls(scene), first=first)
        self.on_msg(lambda _, ask, __: self.send({"id": ask["id"], **answer(scene, ask)}))

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()
