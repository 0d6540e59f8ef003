"""The four kinds of exercise: predict, work by hand, write a function, prove."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from linsep.display.source import Prose, listing
from linsep.exercises.checking.guard import Failed, call

NOT_TRIED, WRONG, RIGHT, UNMARKED = "not tried", "wrong", "right", "unmarked"
HEADINGS = {
    NOT_TRIED: "**○ Not tried yet.**",
    WRONG: "**✗ Not yet.**",
    RIGHT: "**✓ Right.**",
    UNMARKED: "**A proof is yours to mark.**",
}


class Verdict(Prose):
    def __init__(self, exercise: Exercise, outcome: str, message: str) -> None:
        if outcome != RIGHT:
            message += "\n\nFor help, change `.check(…)` to `.hint()` or `.solution()`."
        super().__init__(f"{HEADINGS[outcome]} {message}")
        self.exercise, self.outcome = exercise, outcome


@dataclass(kw_only=True, repr=False)
class Exercise:
    hints: list[str]
    why: str  # the written solution
    hints_given: int = field(default=0, init=False)

    def check(self, answer: Any) -> Verdict:
        if answer is ...:
            return Verdict(self, NOT_TRIED, "Put your answer in place of `...` and run the cell.")
        return Verdict(self, *self.judge_answer(answer))

    def judge_answer(self, answer: Any) -> tuple[str, str]:
        raise NotImplementedError

    def hint(self, *_: Any) -> Prose:
        """One more hint each time. Like `solution`, it ignores an answer left in the brackets."""
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        given = enumerate(self.hints[: self.hints_given], 1)
        return Prose("\n\n".join(f"**Hint {k} of {len(self.hints)}.** {hint}" for k, hint in given))

    def solution(self, *_: Any) -> Prose:
        return Prose(f"**Solution.** {self.why}")


@dataclass(kw_only=True, repr=False)
class Predict(Exercise):
    """The answer is a letter. `slips` has a reply to each of the other letters."""

    right: str
    slips: dict[str, str]

    def judge_answer(self, answer: Any) -> tuple[str, str]:
        letter = str(answer).strip(" ().").lower()
        if letter == self.right:
            return RIGHT, self.why
        letters = ", ".join(f'`"{option}"`' for option in sorted([self.right, *self.slips]))
        return WRONG, self.slips.get(letter, f"Answer with one of {letters}.")


@dataclass(kw_only=True, repr=False)
class Prove(Exercise):
    """No program can mark a proof, so the student marks it against the written solution."""

    def judge_answer(self, answer: Any) -> tuple[str, str]:
        return UNMARKED, "Does each of your lines have a reason? Compare it with the solution."


def numbers(answer: Any) -> list[float]:
    """Flatten numbers, fractions such as "1/4", and lists of them."""
    if isinstance(answer, str):
        cleaned = re.sub(r"\s*/\s*", "/", answer.replace("−", "-"))
        return [float(Fraction(word)) for word in re.findall(r"[^\s,;()\[\]]+", cleaned)]
    if isinstance(answer, np.ndarray | np.generic):
        answer = answer.tolist()
    if isinstance(answer, Iterable):
        return [x for part in answer for x in numbers(part)]
    return [float(answer)]


def same(a: Any, b: Any, tolerance: float = 1e-6) -> bool:
    a, b = numbers(a), numbers(b)
    return len(a) == len(b) and np.allclose(a, b, rtol=tolerance, atol=1e-9)


@dataclass(kw_only=True, repr=False)
class ByHand(Exercise):
    """The answer is some numbers. Where several answers are right, `fault` judges them."""

    right: Any
    slips: dict[Any, str] = field(default_factory=dict)
    fault: Callable[[np.ndarray], str | None] | None = None

    def judge_answer(self, answer: Any) -> tuple[str, str]:
        size = len(numbers(self.right))
        try:
            given = np.array(numbers(answer))
        except (TypeError, ValueError, ZeroDivisionError):
            if isinstance(answer, tuple | list) and any(part is ... for part in answer):
                return NOT_TRIED, "Put a number in place of each `...` and run the cell."
            return (
                WRONG,
                'That cannot be read as numbers. Write them like `0.25`, `1/4` or `"1/4"`.',
            )
        if len(given) != size or not np.isfinite(given).all():
            return WRONG, f"The answer is {size} finite number{'s' * (size > 1)}; check yours."
        if same(given, self.right, 5e-3):
            return RIGHT, self.why
        for slip, message in self.slips.items():
            if same(given, slip, 5e-3):
                return WRONG, message
        if self.fault:
            return (WRONG, fault) if (fault := self.fault(given)) else (RIGHT, self.why)
        wrong = [
            str(k + 1) for k, x in enumerate(numbers(self.right)) if not same(given[k], x, 5e-3)
        ]
        return (
            WRONG,
            f"Look again at number {' and '.join(wrong)}." if size > 1 else "Work it again.",
        )


@dataclass(kw_only=True, repr=False)
class Code(Exercise):
    """The answer is a function. It is tried on `cases`, which run from small to large.

    A slip is recognised when the answer behaves like that wrong function on every case.
    Where several results are right, `fault(result, *case)` judges them.
    """

    right: Callable[..., Any]
    cases: list[tuple]
    slips: dict[Callable[..., Any], str] = field(default_factory=dict)
    fault: Callable[..., str | None] | None = None
    if_stuck: str = ""  # the usual causes of an endless loop

    def judge_answer(self, answer: Any) -> tuple[str, str]:
        if not callable(answer):
            return WRONG, "Pass the function itself, with no brackets after its name."
        for case in self.cases:
            named = zip(inspect.signature(self.right).parameters, case)
            shown = "\n".join(f"{name} = {plain(value)}" for name, value in named)
            try:
                result = call(answer, *case)
            except Failed as failure:
                advice = self.if_stuck * ("still running" in str(failure))
                return WRONG, f"{failure} {advice}\n\nThe input was:\n\n```\n{shown}\n```"
            if result is ...:
                return NOT_TRIED, "Put your code in place of `...` and run the cell."
            if fault := self._fault_in(result, case, answer):
                shown += f"\nyours gives {plain(result)[:300]}"
                if not self.fault:
                    shown += f"\nexpected    {plain(self.right(*case))}"
                return WRONG, f"{fault} The smallest failing input:\n\n```\n{shown}\n```"
        return RIGHT, f"It passes all {len(self.cases)} cases. {self.why}"

    def _fault_in(self, result: Any, case: tuple, answer: Callable[..., Any]) -> str | None:
        if result is None:
            return "Your function returned nothing: is a `return` missing?"
        try:
            if self.fault:
                return self.fault(result, *case)
            if same(result, self.right(*case)):
                return None
            results = [call(answer, *each) for each in self.cases]
            for slip, message in self.slips.items():
                if same(results, [slip(*each) for each in self.cases]):
                    return message
        except (TypeError, ValueError, IndexError):
            return "The result does not have the form that the question asks for."
        except Failed:
            pass  # a later case fails outright, but this one is the smaller
        return "The result is not the expected one."

    def solution(self, *_: Any) -> Prose:
        # Without its type annotations, so that it can be pasted into the lesson.
        code = re.sub(r": [\w\[\]]+(?=[,)]| =)| -> .*(?=:\n)", "", listing(self.right))
        return Prose(f"**Solution.** {self.why}\n\n{code}")


def plain(value: Any) -> str:
    """A value as a student would type it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join(map(plain, value[:20]))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return f"{value + 0:.6g}" if isinstance(value, float) else repr(value)
