"""The figures from the kernel's side. `test_command.py` moves every control of every lesson."""

import xml.etree.ElementTree as xml

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pytest import approx

import linsep
from linsep.data import samples
from linsep.display import events, render
from linsep.display.marks import convex_hull, cut
from linsep.display.palette import MARGIN
from linsep.display.player import answer
from linsep.display.scene import Scene
from linsep.figures import convergence, kkt, lagrange, overview, own_data, smo

CLOUD = samples.CLOUD


def after(exhibit, *happenings, **settings):
    """What the browser is sent after these events."""
    scene = exhibit.scene
    reply = answer(scene, {"settings": {**scene.opening, **settings}, "events": happenings})
    assert "error" not in reply, reply["error"]
    return reply["view"]


def caption(*args, **settings):
    return after(*args, **settings)["frame"]["caption"]


def move(exhibit, name, index, to):
    x, y = exhibit.scene.draggable[name].panel.to_picture(to)
    return {"kind": "move", "name": name, "index": index, "x": x, "y": y}


def words(svg):
    return [text.text for text in xml.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(
    "solver", [linsep.run_perceptron, linsep.run_dual_perceptron, linsep.run_smo]
)
@pytest.mark.parametrize(
    "X, y",
    [
        ([(0, 0), (2, 0), (0, 1), (-1, -1), (3, 3)], [-1, 1, 1, -1, 1]),
        ([(1, 0), (1, 2), (3, 0), (3, 2)], [-1, -1, 1, 1]),
        ([[3], [5]], [-1, 1]),
        ([(1, 1), (1, 1)], [-1, 1]),
        (CLOUD[0] + 1e9, CLOUD[1]),
        (CLOUD[0] * 1e-9, CLOUD[1]),
        samples.XOR,
        samples.scatter(50, 7),
        samples.scatter(100_000),
    ],
)
def test_the_stepper_copes(solver, X, y):
    run = solver(X, y, max_steps=30)
    stepper = linsep.play(run)
    assert "no line yet" in caption(stepper)
    for settings in events.rehearsal(stepper.scene):
        assert "nan" not in after(stepper, **settings)["frame"]["svg"]
    assert ("NOT converged" in caption(stepper, step=run.number)) != run.converged
    assert any("a sample" in w for w in words(after_background(stepper))) == (len(y) > 600)


def after_background(exhibit):
    with render.drawing():
        return render.background(exhibit.scene, exhibit.scene.opening)


@pytest.mark.parametrize("d", [1, 2, 4])
@pytest.mark.parametrize("solver", [linsep.run_dual_perceptron, linsep.run_smo])
def test_the_stepper_with_a_kernel(solver, d):
    stepper = linsep.play(solver(*samples.scatter(20, d), kernel=linsep.rbf()))
    assert "Converged" in stepper.still()["text/plain"]
    assert after(stepper, step=1)["frame"]["svg"] != after(stepper, step=2)["frame"]["svg"]


def test_no_slab_before_there_is_a_line():
    stepper = linsep.play(linsep.run_smo(*samples.scatter(20, 4), C=1))
    assert MARGIN not in after(stepper)["frame"]["svg"]
    assert MARGIN in after(stepper, step=1)["frame"]["svg"]


def test_a_very_long_run():
    run = linsep.run_perceptron(*samples.XOR, max_steps=100_000)
    assert after(linsep.play(run), step=99_999)["frame"]["readouts"] == {"step": "99,999"}


def test_the_caption_is_the_arithmetic():
    assert caption(linsep.play(linsep.run_perceptron(*samples.D)), step=2) == (
        "x₃ has y = −1 but scores (3, 3)·(1, 1) + 1 = 7: a mistake.\n"
        "w ← (3, 3) − 1·(1, 1) = (2, 2),  b ← 1 − 1 = 0.\nMistakes left: 1."
    )


def test_a_vertical_line_on_unchanged_equal_axes():
    stepper = linsep.play(linsep.run_smo([(1, 0), (1, 2), (3, 0), (3, 2)], [-1, -1, 1, 1]))
    panel = stepper.scene.panels[0]
    limits = panel.axes.axis()
    stepper.still()
    assert panel.axes.axis() == limits
    across, up = panel.axes.transData.transform((1, 1)) - panel.axes.transData.transform((0, 0))
    assert across == approx(up)
    assert [x for x, _ in cut(panel.corners(), (1, 0), -2)[1]] == approx([2, 2])


def test_convex_hull():
    assert convex_hull(np.array([(0, 0), (2, 0), (1, 1), (2, 2), (0, 2), (1, 0)])) == [
        (0, 0),
        (2, 0),
        (2, 2),
        (0, 2),
    ]
    assert convex_hull(np.array([(1, 1), (1, 1)])) == [(1, 1)]


def test_users_text_stays_text():
    X = pd.DataFrame(samples.D[0], columns=["$x$", "<script>长度"])
    stepper = linsep.play(linsep.run_smo(X, ["猫 & $a^$", "猫 & $a^$", "<b>"]))
    assert {"$x$", "<script>长度", "● 猫 & $a^$", "■ <b>"} <= set(words(after_background(stepper)))
    assert stepper.still()["image/png"]


@pytest.mark.parametrize("make", [overview.three_learners, convergence.squeeze, kkt.kkt_board])
def test_dragging_into_the_other_class_and_back(make):
    figure = make(*CLOUD)
    there, back = move(figure, "X", 0, (0, 0)), move(figure, "X", 0, CLOUD[0][0])
    assert "No line separates" in caption(figure, there)
    assert caption(figure, there, back).split("\n")[-1][:3] == caption(figure).split("\n")[-1][:3]
    assert after(figure, there, back)["settings"]["X"] == CLOUD[0].tolist()


def test_the_kkt_lamps():
    board = kkt.kkt_board(*CLOUD)
    assert caption(board, move(board, "X", 0, (4, 3.5))) == caption(board)
    assert "All four hold" in caption(board)
    assert "Broken: primal feasibility, complementarity." in caption(board, by=5)
    assert "Broken: complementarity." in caption(board, by=15)
    assert "Broken: stationarity, dual feasibility, complementarity." in caption(
        board, by=5, what=2
    )


def test_forces_twist_towards_the_optimum():
    figure = kkt.forces(*CLOUD)
    assert "slab clockwise" in caption(figure, turn=35)
    assert "slab anticlockwise" in caption(figure, turn=15)
    assert "at rest" in caption(figure, turn=25)


def test_the_game_meets_at_a_quarter():
    text = caption(lagrange.game(), s=20, t=25)
    assert "Ceiling 0.25" in text and "Floor 0.25" in text and "They meet" in text
    assert "Ceiling ∞" in caption(lagrange.game(), s=19)


def test_picking_pairs():
    race, picks = smo.race(*samples.D), [{"kind": "pick", "index": i} for i in (2, 0)]
    assert "partner for x₃" in caption(race, picks[0])
    assert "Converged after 1 step" in caption(race, *picks)
    assert "0 steps" in caption(race, *picks, {"kind": "press", "name": "Undo"})


def test_the_sandbox():
    box = own_data.sandbox()

    def click(at, tool):
        x, y = box.scene.panels[0].to_picture(at)
        return {"kind": "set", "name": "tool", "value": tool}, {"kind": "click", "x": x, "y": y}

    two = {"kind": "press", "name": "Empty"}, *click((3, 0), 0), *click((1, 0), 1)
    assert "w = (1, 0), b = −2" in caption(box, *two)
    assert after(box, *two, *click((3.1, 0), 2))["settings"]["X"] == [[1, 0]]


def test_choosing_a_column_changes_the_background():
    X, y = samples.scatter(30, 3)
    view = after(own_data.two_columns(X, y), {"kind": "set", "name": "up", "value": 2})
    assert "feature 3, standardised" in words(view["background"])


def test_an_error_in_a_frame_is_reported():
    scene = Scene("Broken")
    scene.steps(1)
    scene.draw(lambda step: str(1 / step))
    assert (
        "ZeroDivisionError" in answer(scene, {"settings": scene.opening, "positions": [0]})["error"]
    )


def test_labels_stay_by_their_points_at_any_resolution():
    scene = linsep.play(linsep.run_smo(*samples.D)).scene
    label = scene.panels[0].axes.texts[0]
    on_screen = label.get_transform().transform(label.get_position())
    scene.figure.set_dpi(144)
    assert label.get_transform().transform(label.get_position()) == approx(2 * on_screen)


def test_saving(tmp_path):
    stepper = linsep.play(linsep.run_perceptron(*samples.D))
    for name in ("run.gif", "step.PNG", "step.svg"):
        stepper.save(tmp_path / name, step=2)
    with Image.open(tmp_path / "run.gif") as gif, Image.open(tmp_path / "step.PNG") as png:
        assert gif.n_frames == 8 and png.width > 1800
    assert xml.parse(tmp_path / "step.svg").getroot().tag.endswith("svg")
    with pytest.raises(ValueError, match="gif"):
        stepper.save(tmp_path / "run.mp4")
    with pytest.raises(ValueError, match="0 to 7"):
        stepper.save(tmp_path / "step.svg", step=8)
    with pytest.raises(ValueError, match="max_margin takes no steps"):
        linsep.play(linsep.max_margin(*samples.D))
