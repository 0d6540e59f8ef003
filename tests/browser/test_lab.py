"""The course in real JupyterLab."""

import pytest
from lab import jupyterlab
from playwright.sync_api import expect

from linsep.cli.lessons import SHIPPED, find
from linsep.data import real

expect.set_options(timeout=30_000)
STEPPER = "import linsep\nlinsep.play(linsep.run_perceptron([[10, 0], [11, 0]], [-1, 1]))"


@pytest.fixture(scope="module")
def server(browser):
    with jupyterlab() as server:
        yield server


@pytest.fixture
def lab(server, page):
    yield server
    server.close(page)


def caption(figure):
    return figure.locator(".linsep-caption")


def drag(page, spot, onto):
    spot.hover()
    box = onto.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=15)
    page.mouse.up()


def test_it_opens_on_lesson_00_and_needs_its_token(lab, page):
    assert page.request.get(f"{lab.url}api/contents").status == 403
    page.goto(f"{lab.url}?token={lab.token}")
    expect(page.get_by_role("heading", name="00 Start here")).to_be_visible()
    expect(page.locator(".jp-RenderedImage img").first).to_be_visible()


def test_slider_drag_keyboard_and_full_screen(lab, page):
    lab.run(page, "00_start_here.ipynb")
    figure = page.locator(".linsep-figure").first
    picture, slider, spots = (
        figure.locator(s) for s in (".linsep-picture", "input", ".linsep-spot")
    )
    before, height = picture.screenshot(), figure.bounding_box()["height"]
    slider.press("ArrowRight")
    expect(caption(figure)).to_contain_text("Perceptron: w = (2.5, 3.5), b = 1.")
    assert picture.screenshot() != before
    slider.press("End")
    expect(caption(figure)).to_contain_text("SMO: w = (0.8, 0.96)")

    for key, shown in (("ArrowDown", False), ("ArrowUp", True)):
        spots.nth(3).press(key)
        (
            expect(caption(figure)).to_contain_text
            if shown
            else expect(caption(figure)).not_to_contain_text
        )("SMO: w = (0.8, 0.96)")
    drag(page, spots.nth(0), spots.nth(7))
    expect(caption(figure)).to_contain_text("The star at (1, 1)")
    assert figure.bounding_box()["height"] == pytest.approx(height, abs=1)
    figure.get_by_role("button", name="Reset").click()
    expect(slider).to_have_attribute("max", "11")

    figure.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement?.contains(document.activeElement)")
    for key in ("PageDown", "PageDown", "ArrowRight", "PageUp"):
        page.keyboard.press(key)
    expect(slider).to_have_value("2")
    figure.get_by_role("button", name="Play").click()
    expect(slider).to_have_value("4")


@pytest.mark.parametrize("name", [path.name for path in find(SHIPPED)])
def test_every_formula_is_typeset_and_every_figure_answers(lab, page, name):
    lab.run(page, name)
    stored = (SHIPPED / name).read_text(encoding="utf-8")
    figures = page.locator(".linsep-figure")
    expect(figures).to_have_count(stored.count('"image/png"'))
    for figure in figures.all():
        slider = figure.locator("input").first
        before = caption(figure).text_content()
        slider.press("End" if slider.input_value() == "0" else "Home")
        if "rivals" not in figure.text_content():  # there the slider moves only curves
            expect(caption(figure)).not_to_have_text(before)
        assert figure.bounding_box()["height"] < 720
    expect(
        page.locator(".linsep-alert:visible, .jp-RenderedText[data-mime-type$=stderr]")
    ).to_have_count(0)
    expect(page.locator(".jp-RenderedMarkdown", has_text="$")).to_have_count(0)
    expect(page.locator("mjx-merror, mjx-mtext[style*=red]")).to_have_count(0)
    assert (page.locator("mjx-container").count() > 0) == ("$" in stored)


def test_a_second_slider_moves_by_keyboard(lab, page):
    lab.run(page, lab.write("from linsep.figures.lagrange import game\ngame()"))
    page.locator(".linsep-figure input").nth(1).press("ArrowRight")
    expect(caption(page)).to_contain_text("α = (0.07, 0, 0.07)")


def test_upload_menus_and_clicks(lab, page):
    lab.run(page, "10_your_own_data.ipynb")
    sandbox = page.locator(".linsep-figure", has_text="Sandbox")
    sandbox.get_by_role("button", name="Vertical").click()
    expect(sandbox.locator(".linsep-spot")).to_have_count(4)
    sandbox.locator(".linsep-picture").click(position={"x": 600, "y": 60})
    expect(sandbox.locator(".linsep-spot")).to_have_count(5)
    sandbox.get_by_label("a click").select_option(label="removes")
    sandbox.locator(".linsep-spot").first.press("Enter")
    expect(sandbox.locator(".linsep-spot")).to_have_count(4)

    table = real.path("penguins").read_text(encoding="utf-8").replace("bill depth", "<b>喙</b>")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Your table").click()
    chooser.value.set_files({"name": "birds.csv", "mimeType": "text/csv", "buffer": table.encode()})
    expect(page.get_by_role("button", name="Your table (1)")).to_be_visible()
    page.locator(".jp-CodeCell .cm-content", has_text="upload.value").click()
    page.keyboard.press("Control+Enter")
    expect(page.locator(".linsep-figure text", has_text="<b>喙</b> (mm)")).to_have_count(1)


def test_an_error_is_shown_and_the_figure_recovers(lab, page):
    broken = (
        "from linsep.display.exhibit import Exhibit, Scene\nscene = Scene('Broken')\n"
        "scene.steps(500, poster=0)\nscene.draw(lambda step: str(1 / (500 - step)))\n"
        "Exhibit(lambda: scene)"
    )
    lab.run(page, lab.write(broken))
    page.locator(".linsep-figure input").press("End")
    expect(page.locator(".linsep-alert")).to_contain_text("ZeroDivisionError")
    page.locator(".linsep-figure input").press("ArrowLeft")
    expect(caption(page)).to_have_text("1.0")
    expect(page.locator(".linsep-alert")).to_be_hidden()


def test_a_figure_out_of_view_asks_for_nothing(lab, page):
    sent = []
    page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(str(frame)))
    )
    lab.run(page, lab.write("pass" + "\n" * 80, STEPPER, "pass" + "\n" * 80))
    page.locator(".linsep-figure").wait_for()
    page.locator(".jp-CodeCell").first.evaluate("cell => cell.scrollIntoView()")
    page.wait_for_timeout(1000)
    sent.clear()
    page.wait_for_timeout(1000)
    assert not any("positions" in frame for frame in sent)
    page.locator(".linsep-figure").scroll_into_view_if_needed()
    for _ in range(100):
        page.wait_for_timeout(100)
        if any("positions" in frame for frame in sent):
            return
    pytest.fail("in view, the figure should fetch frames ahead")


def test_rerunning_a_cell_lets_go_of_its_old_figure(lab, page):
    count = (
        "import gc\ngc.collect()\n"
        "print(sum(type(o).__name__ == 'Scene' for o in gc.get_objects()), 'scenes')"
    )
    lab.open(page, lab.write(STEPPER, count))
    for _ in range(4):
        lab.command(page, "notebook:run-all-cells")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("1 scenes")
    page.locator(".linsep-figure input").press("End")
    expect(caption(page)).to_contain_text("Converged after 445 steps")
