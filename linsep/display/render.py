"""A scene as SVG layers for the browser, or as one whole picture."""

from __future__ import annotations

import io
import re
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import fontManager

from linsep.display.frame import HEIGHT, WIDTH
from linsep.display.palette import INK, PAST
from linsep.display.scene import Scene, Settings
from linsep.display.text import sub

_CHINESE = [
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
]
_STYLE: Any = {
    "font.family": ["DejaVu Sans", *[f for f in _CHINESE if f in fontManager.get_font_names()][:1]],
    "font.size": 13,
    "axes.titlesize": 15,
    "axes.labelsize": 14,
    "axes.axisbelow": True,
    "axes.edgecolor": PAST,
    "axes.formatter.limits": (-3, 4),
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
    **dict.fromkeys(["figure.facecolor", "axes.facecolor", "savefig.facecolor"], "white"),
    "savefig.bbox": None,
    "text.parse_math": False,  # a label such as $x$ is somebody's text
    "text.usetex": False,
    "svg.fonttype": "none",  # the browser sets the text, in any script, and the SVG stays small
    "svg.hashsalt": "linsep",
}
_turn = threading.RLock()


@contextmanager
def drawing() -> Iterator[None]:
    """The course's style, one thread at a time: a front end may call back on a second thread."""
    with _turn, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def _svg(artists: Iterable[Artist]) -> str:
    # Straight onto the renderer: savefig would lay out and draw the whole figure again.
    out = io.StringIO()
    unsigned = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    renderer = RendererSVG(WIDTH, HEIGHT, out, metadata=unsigned)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    return re.sub(r"\s*\n\s*", " ", out.getvalue()[out.getvalue().index("<svg") :])


def background(scene: Scene, settings: Settings) -> str:
    scene.prepare(settings)
    return _svg([scene.figure])


def frame(scene: Scene, settings: Settings) -> dict[str, Any]:
    """Everything that the browser shows for these settings, apart from the background."""
    marks, caption = scene.frame(settings)
    readouts = {name: s.show(scene.value(name, settings)) for name, s in scene.sliders.items()}
    svg = _svg(sorted((mark for moving in marks for mark in moving), key=Artist.get_zorder))
    return {"svg": svg, "caption": caption, "readouts": readouts}


def view(scene: Scene, settings: Settings, before: Settings | None = None) -> dict[str, Any]:
    """A frame with its controls' state, and with its background unless `before` had the same."""
    shown = {
        "settings": settings,
        "last": len(scene.positions(scene.main, settings)) - 1,
        "frame": frame(scene, settings),
        "spots": list(_spots(scene, settings)),
    }
    if before is None or scene.inputs("backdrop", before) != scene.inputs("backdrop", settings):
        shown["background"] = background(scene, settings)
    return shown


def _spots(scene: Scene, settings: Settings) -> Iterator[dict[str, Any]]:
    """Where the browser should put something to grab or to click."""
    for name, handles in scene.draggable.items():
        for i, (x, y) in enumerate(handles.panel.to_picture(scene.value(name, settings)).tolist()):
            label = f"{handles.label(i)}: drag, or use the arrow keys"
            yield {"name": name, "index": i, "x": x, "y": y, "label": label}
    if picks := scene.pickable:
        for i, (x, y) in enumerate(picks.panel.to_picture(picks.points).tolist()):
            yield {"index": i, "x": x, "y": y, "label": f"pick {sub('x', i)}"}


def controls(scene: Scene) -> dict[str, Any]:
    start = scene.opening
    return {
        "title": scene.title,
        "sliders": [
            {"name": name, "label": slider.label, "last": len(scene.positions(name, start)) - 1}
            for name, slider in scene.sliders.items()
        ],
        "choices": [
            {"name": name, "label": choice.label, "options": list(map(str, choice.options))}
            for name, choice in scene.choices.items()
        ],
        "buttons": list(scene.buttons),
        "clickable": scene.clickable is not None,
    }


@contextmanager
def posed(scene: Scene, settings: Settings) -> Iterator[str]:
    """Put a frame's marks into the figure for as long as it takes to save it. Gives the caption."""
    marks, caption = scene.frame(settings)
    added = [p.axes.add_artist(mark) for p, moving in zip(scene.panels, marks) for mark in moving]
    try:
        yield caption
    finally:
        for mark in added:
            mark.remove()
