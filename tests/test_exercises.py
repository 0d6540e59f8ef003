import importlib
import pkgutil
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

import linsep
from linsep import exercises
from linsep.data import samples
from linsep.exercises import (
    beyond,
    convergence,
    dual,
    kkt,
    lagrange,
    margin,
    own_data,
    perceptron,
    smo,
)
from linsep.exercises.checking import guard
from linsep.exercises.checking.kinds import Code, Exercise, Prove, numbers

ALL = {
    f"{topic.name}.{name}": value
    for topic in pkgutil.iter_modules(exercises.__path__)
    for name, value in vars(importlib.import_module(f"linsep.exercises.{topic.name}")).items()
    if isinstance(value, Exercise)
}
MARKED = [name for name in ALL if not isinstance(ALL[name], Prove)]


def wrong(exercise, answer):
    verdict = exercise.check(answer)
    assert verdict.outcome == "wrong"
    return repr(verdict)


@pytest.mark.parametrize("name", ALL)
def test_stub_hints_and_solution(name):
    exercise = ALL[name]
    stub = (lambda *_: ...) if isinstance(exercise, Code) else ...
    assert exercise.check(stub).outcome == "not tried"
    assert exercise.why not in repr(exercise.check(stub))
    exercise.hints_given = 0
    for k in range(len(exercise.hints)):
        shown = repr(exercise.hint())
        assert [hint in shown for hint in exercise.hints] == [
            j <= k for j in range(len(exercise.hints))
        ]
    assert exercise.why in repr(exercise.solution())


@pytest.mark.parametrize("name", MARKED)
def test_solution_passes_and_each_slip_gets_its_own_message(name):
    exercise = ALL[name]
    assert exercise.check(exercise.right).outcome == "right"
    for slip, message in exercise.slips.items():
        assert message in wrong(exercise, slip)
    for nonsense in (
        None,
        "banana",
        [[1, 2], "x"],
        lambda *_: "banana",
        lambda *_: None,
        lambda *_: np.nan,
    ):
        wrong(exercise, nonsense)


@pytest.mark.parametrize("topic", [perceptron, dual, margin, lagrange, kkt, smo, beyond, own_data])
def test_printed_solutions_can_be_pasted_in_order(topic):
    notebook = {"np": np}
    for exercise in (value for value in vars(topic).values() if isinstance(value, Code)):
        exec(repr(exercise.solution()).split("```")[1].removeprefix("python"), notebook)
        assert exercise.check(notebook[exercise.right.__name__]).outcome == "right"


def test_coding_solutions_agree_with_the_core():
    X, y = samples.scatter(25, 3)
    run, fit = linsep.run_perceptron(X, y), linsep.max_margin(X, y)
    assert numbers(perceptron.train(X, y)) == approx(numbers([(s.w, s.b) for s in run.steps[1:]]))
    assert dual.train_dual(X @ X.T, y) == approx(run.alpha)
    assert margin.margin(X, y, run.w, run.b) == approx(run.margin)
    assert lagrange.dual_objective(fit.alpha, X, y) == approx(fit.norm**2 / 2)
    assert kkt.is_optimal(X, y, fit.alpha, fit.b) and not kkt.is_optimal(X, y, run.alpha, run.b)
    assert smo.train_smo(X, y) == approx(fit.alpha, abs=1e-4)


def test_answers_by_hand_agree_with_the_core():
    fit = linsep.max_margin([(1, 2), (2, 3), (3, 3), (2, 1), (3, 2)], [1, 1, 1, -1, -1])
    line = linsep.max_margin([(0, 0), (4, 2)], [-1, 1])
    gamma = linsep.max_margin([(2, 1), (2, -1), (-2, -1), (-2, 1)], [1, 1, -1, -1]).margin
    answers = [
        (kkt.recover_line, (fit.w, fit.b)),
        (margin.two_points, (line.w, line.b)),
        (convergence.bound_by_hand, (5, gamma, 5 / gamma**2)),
        (kkt.square_alpha, linsep.max_margin(*samples.SQUARE).alpha),
        (lagrange.two_point_dual, linsep.max_margin([[1], [3]], [-1, 1]).alpha),
        (
            smo.step_by_hand,
            linsep.run_smo([[4], [1], [0]], [1, 1, -1], pairs=[(0, 2), (1, 0)]).alpha,
        ),
    ]
    assert [exercise.check(answer).outcome for exercise, answer in answers] == ["right"] * 6


@pytest.mark.parametrize(
    "exercise, answer",
    [
        (perceptron.update_by_hand, "(3/2, 1 / 2), 0.5"),
        (perceptron.update_by_hand, (np.array([1.5, 0.5]), Fraction(1, 2))),
        (kkt.recover_line, "−1 2 −2"),
        (perceptron.smaller_rate, " (C) "),
        (margin.two_points, (20, 10, -50)),
        (kkt.square_alpha, ["1/8", "3/8", "1/8", "3/8"]),
        (
            perceptron.whole_loop,
            lambda X, y: ((s.w, s.b) for s in linsep.run_perceptron(X, y, order="random").steps),
        ),
        (smo.whole_smo, lambda X, y: linsep.max_margin(X, y).alpha.tolist()),
        (beyond.feature_map, lambda X: [np.outer(x, x).ravel() for x in X]),
    ],
)
def test_any_correct_answer_passes(exercise, answer):
    assert exercise.check(answer).outcome == "right"


def shares_one_array(X, y):
    w = np.zeros(X.shape[1])
    return [(w, b) for _, b in perceptron.train(X, y)]


@pytest.mark.parametrize(
    "exercise, answer, message",
    [
        (perceptron.whole_loop, lambda X, y: [], "`<` for `<=`"),
        (perceptron.whole_loop, lambda X, y: perceptron.train(X, y)[-1], "not only the last"),
        (perceptron.whole_loop, lambda X, y: perceptron.train(X, y)[:2], "whole pass"),
        (perceptron.whole_loop, shares_one_array, "same array"),
        (dual.dual_loop, lambda G, y: y, "never negative"),
        (dual.dual_loop, lambda G, y: 0 * y, "`<` for `<=`"),
        (margin.two_points, "1, 2, -4", "right angle"),
        (margin.two_points, "-2, -1, 5", "towards the positive"),
        (margin.two_points, "2, 1, 0", "midpoint"),
        (kkt.square_alpha, "1/2, 0, 0, 0", "Σαy ≠ 0"),
        (kkt.square_alpha, "1/2, 0, 0, 1/2", "must be w"),
        (kkt.square_alpha, "1, -1/2, 1, -1/2", "0 or more"),
        (smo.whole_smo, lambda X, y: -np.ones(len(y)), "no clipping"),
        (smo.whole_smo, lambda X, y: np.arange(len(y)), "Σαy ≠ 0"),
        (smo.whole_smo, lambda X, y: np.zeros(len(y)), "KKT gap"),
        (beyond.feature_map, lambda X: np.c_[X**2, X.prod(axis=1)], "cross term"),
        (own_data.proof_by_hand, "1, 1, 2", "add up to 1"),
        (own_data.proof_by_hand, "1/2, 1/2, 0", "average is (2, 0)"),
    ],
)
def test_slips_where_many_answers_are_right(exercise, answer, message):
    assert message in wrong(exercise, answer)


def test_the_smallest_failing_input_is_shown():
    assert "x = [1]\ny = 1\nw = [0]\nb = 0" in wrong(
        perceptron.mistake_test, lambda x, y, w, b: y * (w @ x + b) < 0
    )


def test_broken_code_costs_nothing(monkeypatch, capsys):
    def endless(X, y):
        while True:
            try:
                print("again")
            except Exception:
                continue

    def vandal(X, y):
        X[:] = 0
        raise SystemExit

    assert "ZeroDivisionError" in wrong(perceptron.whole_loop, lambda X, y: 1 / 0)
    assert "SystemExit" in wrong(perceptron.whole_loop, vandal)
    assert perceptron.whole_loop.check(perceptron.train).outcome == "right"
    monkeypatch.setattr(guard, "SECONDS", 0.1)
    assert "forgotten bias" in wrong(perceptron.whole_loop, endless)
    assert len(capsys.readouterr().out) <= 1000


@pytest.mark.parametrize(
    "given, verdict",
    [
        ({"train": perceptron.train}, "agree at every step"),
        ({"update": perceptron.update}, "agree at every step"),
        ({"train": lambda X, y: perceptron.train(X, y)[:4]}, "first differ at step 5"),
        ({"train": lambda X, y: []}, "first differ at step 1"),
        ({"update": lambda x, y, w, b, eta: (w + y * x, b + 1)}, "first differ at step 2"),
    ],
)
def test_watching_marks_the_first_difference(given, verdict):
    assert verdict in perceptron.watch(*samples.D, **given).still()["text/plain"]


@pytest.mark.parametrize("topic", ["perceptron", "dual perceptron", "svm"])
def test_blackboard_problems(topic):
    problems = [linsep.blackboard(topic, seed) for seed in range(25)]
    assert len({repr(problem) for problem in problems}) == 25
    assert repr(linsep.blackboard(topic, 3).solution) == repr(problems[3].solution)
    for X, y, _, solution, w, b, alpha in problems:
        X, y, alpha = X.astype(object), y.astype(object), np.array(alpha)
        agreement = y * (X @ w + b)
        assert tuple((alpha * y) @ X) == w and f"({w[0]}, {w[1]})".replace("-", "−") in repr(
            solution
        )
        if topic == "svm":
            assert alpha @ y == 0 and min(agreement) == 1 and not any(alpha * (agreement - 1))
        else:
            assert alpha @ y == b and min(agreement) > 0
