"""A scene as a file for somebody's own slides, or as the data behind a web page."""

from __future__ import annotations

import io
import textwrap
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.transforms import Bbox
from PIL import Image

from linsep.display import render
from linsep.display.frame import HEIGHT, WIDTH
from linsep.display.scene import Scene, Settings

MOST_FRAMES = 120


def spread(scene: Scene, settings: Settings) -> list[int]:
    """Positions of the main slider: all of them, or a long run's first ones and a sample."""
    last = len(scene.positions(scene.main, settings)) - 1
    first = min(last, MOST_FRAMES // 3)
    rest = np.linspace(first, last, MOST_FRAMES - first).round().astype(int).tolist()
    return sorted({*range(first), *rest})


def captioned(scene: Scene, settings: Settings, kind: str, dpi: int) -> bytes:
    """The picture with its caption underneath, at a size that does not depend on the caption."""
    out = io.BytesIO()
    with render.posed(scene, settings) as caption:
        lines = "\n".join(textwrap.fill(line, 118) for line in caption.splitlines())
        words = scene.figure.text(0.02, -0.015, lines, verticalalignment="top", linespacing=1.35)
        try:
            with rc_context({"svg.fonttype": "path"}):  # needs no font to open
                box = Bbox.from_extents(0, -1.3, WIDTH / 72, HEIGHT / 72)
                scene.figure.savefig(out, format=kind, dpi=dpi, bbox_inches=box)
        finally:
            words.remove()
    return out.getvalue()


def save(scene: Scene, path: Path, settings: Settings, seconds: float) -> None:
    kind = path.suffix.lower().lstrip(".")
    if kind in ("svg", "png"):
        path.write_bytes(captioned(scene, settings, kind, dpi=150))
    elif kind == "gif":
        stills = (
            captioned(scene, {**settings, scene.main: k}, "png", 80)
            for k in spread(scene, settings)
        )
        first, *rest = (Image.open(io.BytesIO(still)).convert("RGB") for still in stills)
        pauses = [1000 * seconds] * len(rest) + [3000 * seconds]
        first.save(path, save_all=True, append_images=rest, duration=pauses, loop=0)
    else:
        raise ValueError(f"A figure is saved as .gif, .svg or .png, not as {path.name!r}.")


def poster(scene: Scene) -> tuple[bytes, str]:
    """The most telling frame as a PNG, and its caption: what a notebook shows before it is run."""
    pixels, out = io.BytesIO(), io.BytesIO()
    with render.posed(scene, scene.telling) as caption:
        scene.figure.savefig(pixels, format="rgba", dpi=72)
    # A palette makes it a third of the size, and Jupyter keeps every output of every run.
    Image.frombytes("RGBA", (WIDTH, HEIGHT), pixels.getvalue()).convert("RGB").quantize(
        method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
    ).save(out, "png")
    return out.getvalue(), caption


def recording(scene: Scene) -> dict[str, Any]:
    """What the player needs in order to run the main slider with no kernel."""
    start = scene.opening
    positions = spread(scene, start)
    frames = [render.frame(scene, {**start, scene.main: k}) for k in positions]
    at, poster = (
        int(abs(np.subtract(positions, settings[scene.main])).argmin())
        for settings in (start, scene.telling)
    )
    first = render.view(scene, start)
    first.update(settings={**start, scene.main: at}, last=len(frames) - 1, frame=frames[at])
    return {"controls": render.controls(scene), "first": first, "frames": frames, "poster": poster}
