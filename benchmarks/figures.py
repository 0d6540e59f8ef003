"""Every figure in real JupyterLab, from key press to picture, beside `interact`."""

from statistics import median

from lab import chromium, jupyterlab
from measure import heading, row

from linsep.cli.lessons import SHIPPED, find

IMPORTS = """
import matplotlib.pyplot as plt, numpy as np, linsep
from ipywidgets import IntSlider, interact
from linsep.data.samples import scatter
X, y = scatter(30, gap=0.02, seed=5)
X = X + 4
run, play = linsep.run_perceptron(X, y, max_steps=200), linsep.play
assert len(run.steps) == 201
"""
INTERACT = """
@interact(k=IntSlider(0, 0, 200))
def show(k):
    step = run.steps[k]
    _, (data, bars) = plt.subplots(1, 2, figsize=(9, 3.8))
    data.scatter(*X.T, c=y)
    if k:
        ends = np.array([0, 8])
        data.plot(ends, -(step.w[0] * ends + step.b) / step.w[1])
    data.set(xlim=(0, 8), ylim=(0, 8), aspect="equal", title=f"step {k}")
    bars.bar(range(len(y)), step.alpha)
    plt.show()
"""

# Times run in the page: from an input event to the animation frame after the picture changed.
WATCH = """element => {
    window.observer?.disconnect();
    window.painted = [];
    for (const type of ["keydown", "pointermove", "click"])
        addEventListener(type, window.stamp ??= e => { window.pressed = e.timeStamp; }, true);
    const layer = element.querySelectorAll(".linsep-layer")[1]?.shadowRoot;
    window.observer = new MutationObserver(async changes => {
        const added = changes.flatMap(change => [...change.addedNodes]);
        const image = added.map(node => node.querySelector?.("img") ?? node)
            .find(node => node.tagName === "IMG");
        if (!layer && !image) return;
        await image?.decode().catch(() => {});
        requestAnimationFrame(() => setTimeout(() => painted.push(performance.now())));
    });
    observer.observe(layer ?? element, { childList: true, subtree: true });
}"""


def latency(page, act, times=15):
    delays = []
    for k in range(times):
        page.evaluate("painted = []")
        act(k)
        page.wait_for_function("painted.length", polling=20)
        delays.append(page.evaluate("painted[0] - pressed"))
        page.wait_for_timeout(37)
    return median(delays)


def keys(page, control, first="ArrowRight", second="ArrowLeft", run=1):
    """An action that presses one key `run` times, then the other as often, and so on."""
    control.focus()
    return lambda k: page.keyboard.press(second if k // run % 2 else first)


def scrub(page, slider):
    """Frames painted while a key is held for 100 steps, at 30 a second."""
    slider.press("Home")
    page.wait_for_timeout(1000)
    page.evaluate("painted = []")
    for _ in range(100):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(25)
    return page.evaluate("painted.length")


def backlog(page, spot):
    """Milliseconds from the end of a fast drag to the last picture."""
    spot.hover()
    box = spot.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 40, box["y"] - 10, steps=60)
    page.wait_for_timeout(700)
    delay = page.evaluate("painted.at(-1) - pressed")
    page.mouse.up()
    return delay


def baseline(lab, page):
    lab.open(page, lab.write(IMPORTS, "play(run)", INTERACT))
    lab.command(page, "notebook:run-cell-and-select-next")
    first = page.evaluate("""async () => {
        const start = performance.now();
        jupyterapp.commands.execute("notebook:run-cell-and-select-next");
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(".linsep-figure"));
        return performance.now() - start;
    }""")
    lab.command(page, "notebook:run-cell")
    heading("One 200-step run", "Way of drawing", "ms a step", "frames shown of a 100-step scrub")
    times = []
    ways = {
        "`interact`": (".widget-interact", ".noUi-handle"),
        "`linsep.play`": (".linsep-figure", "input"),
    }
    for name, (box, control) in ways.items():
        box = page.locator(box)
        box.scroll_into_view_if_needed()
        page.wait_for_timeout(1500)
        box.evaluate(WATCH)
        times.append(latency(page, keys(page, box.locator(control), run=30), 30))
        row(name, times[-1], scrub(page, box.locator(control)))
        page.wait_for_timeout(2000)
    print(
        f"\nA step is {times[0] / times[1]:.1f} times faster. "
        f"The first picture takes {first:.0f} ms."
    )
    lab.close(page)
    return times[0]


def measure_figure(page, figure, peer):
    figure.scroll_into_view_if_needed()
    figure.evaluate(WATCH)
    main, *others = figure.locator("input").all()
    main.press("Home")
    page.wait_for_timeout(1000)
    cells = [
        peer / latency(page, keys(page, main, run=min(15, max(1, int(main.get_attribute("max"))))))
    ]
    main.press(
        "End" if figure.locator("label").first.inner_text().startswith("step") else "ArrowRight"
    )
    page.wait_for_timeout(300)
    slow = [latency(page, keys(page, slider)) for slider in others]
    spot, lag = figure.locator(".linsep-spot[aria-label*=drag]").first, ""
    if spot.count():
        slow.append(latency(page, keys(page, spot)))
        lag = backlog(page, spot)
    return *cells, peer / max(slow) if slow else "", lag


def main():
    with jupyterlab() as lab, chromium() as browser:

        def new_page():
            return browser.new_page(viewport={"width": 1280, "height": 720})

        peer = baseline(lab, new_page())
        heading(
            "Each figure: times faster than `interact`",
            "Figure",
            "main slider",
            "drag, or second slider",
            "ms behind when a drag stops",
        )
        for lesson in find(SHIPPED):
            lab.run(page := new_page(), lesson.name)
            page.wait_for_timeout(1000)
            for figure in page.locator(".linsep-figure").all():
                row(
                    f"{lesson.name[:2]} {figure.get_attribute('aria-label')}",
                    *measure_figure(page, figure, peer),
                )
            lab.close(page)
