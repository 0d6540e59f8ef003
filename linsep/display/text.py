"""Numbers as a reader would write them. Plain Unicode, since typeset maths is too slow to move."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import SupportsInt

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def num(x: float, digits: int = 3) -> str:
    """Round to some significant digits, but never round the whole part."""
    if abs(x) < 1e-12:
        return "0"
    x = x * (1 + 1e-10)  # so that a half rounds up on every machine
    shown = f"{x:.0f}" if 10 ** (digits - 1) <= abs(x) < 1e9 else f"{x:.{digits}g}"
    return shown.replace("-", "−").replace("inf", "∞")


def frac(x: float) -> str:
    """A small fraction if x is one, such as 1/4, and otherwise a decimal."""
    if 1e-3 < abs(x) < 1e3:
        near = Fraction(float(x)).limit_denominator(40)
        if abs(near - float(x)) < 1e-10:
            return str(near).replace("-", "−")
    return num(x)


def term(x: float) -> str:
    """A number that follows an operator, in brackets if it is negative."""
    return f"({num(x)})" if num(x).startswith("−") else num(x)


def vec(v: Iterable[float]) -> str:
    values = list(v)
    unseen = 1e-7 * max(map(abs, values))
    shown = [num(x if abs(x) > unseen else 0) for x in values[:4]]
    return "(" + ", ".join(shown + ["…"] * (len(values) > 4)) + ")"


def sub(symbol: str, row: SupportsInt) -> str:
    """Name a row as the mathematics does, counting from 1: sub("x", 0) is x₁."""
    return symbol + str(int(row) + 1).translate(_SUBSCRIPTS)


def count(n: int, noun: str) -> str:
    return f"1 {noun}" if n == 1 else f"{n:,} {noun}s"
