"""What each thing that a reader does means for a scene's settings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from linsep.display.scene import Scene, Settings

Event = dict[str, Any]  # positions x and y are fractions of the picture, from its top left


def apply(scene: Scene, settings: Settings, event: Event) -> Settings:
    scene.prepare(settings)
    after = {**settings, **_changes(scene, settings, event)}
    if scene.main == "step" and after["step"] == settings["step"] == scene.value("last", settings):
        after["step"] = -1  # whoever was looking at the end of a run wants the end of the new one
    return scene.settled(after)


def _changes(scene: Scene, settings: Settings, event: Event) -> Settings:
    match event:
        case {"kind": "set", "name": name, "value": value}:
            return {name: value}
        case {"kind": "move" | "nudge" as kind, "name": name, "index": i, "x": x, "y": y}:
            handles, points = scene.draggable[name], list(settings[name])
            if kind == "move":
                points[i] = handles.settle(handles.panel.from_picture(x, y))
            else:  # here x and y count grid steps
                points[i] = handles.settle(points[i] + handles.snap * np.array([x, y]))
            return {name: points}
        case {"kind": "press", "name": name}:
            return scene.call(scene.buttons[name], settings)
        case {"kind": "pick", "index": i} if scene.pickable:
            return scene.call(scene.pickable.action, settings, row=i)
        case {"kind": "click", "x": x, "y": y} if scene.clickable:
            panel, action = scene.clickable
            if panel.holds(at := panel.from_picture(x, y)):
                return scene.call(action, settings, at=at)
    return {}


def rehearsal(scene: Scene) -> Iterator[Settings]:
    """The settings met by a restless reader, who tries every control at its extremes."""
    start = scene.opening
    tries: list[list[Event]] = [[]]
    for name in list(scene.sliders)[1:]:
        last = len(scene.positions(name, start)) - 1
        tries += [[{"kind": "set", "name": name, "value": k}] for k in (0, last // 2, last)]
    for name, choice in scene.choices.items():
        options = range(len(choice.options))
        tries += [[{"kind": "set", "name": name, "value": k}] for k in options if k < 6]
    for name, handles in scene.draggable.items():
        scene.prepare(start)
        # Into two corners, onto the origin, and onto the last point, which is of the other class.
        spots = [(0, 0), (1, 1), *handles.panel.to_picture([(0, 0), start[name][-1]])]
        move = {"kind": "move", "name": name, "index": 0}
        tries += [[{**move, "x": x, "y": y}] for x, y in spots]
        tries.append([{**move, "kind": "nudge", "x": 1, "y": 0}])
    if scene.pickable:
        rows = [0, 0, 0, len(scene.pickable.points) - 1, 1, 0]
        tries.append([{"kind": "pick", "index": i} for i in rows])
    if scene.clickable:
        x, y = scene.clickable[0].to_picture(scene.clickable[0].limits.mean(axis=0))
        tries.append([{"kind": "click", "x": x, "y": y}])
    presses: list[Event] = [{"kind": "press", "name": name} for name in scene.buttons]
    tries += [[press] for press in presses] + [tries[-1] + presses] * bool(presses)

    for events in tries:
        settings = start
        for event in events:
            yield (settings := apply(scene, settings, event))
        last = len(scene.positions(scene.main, settings)) - 1
        for position in sorted({0, min(1, last), last // 2, last}):
            yield {**settings, scene.main: position}
