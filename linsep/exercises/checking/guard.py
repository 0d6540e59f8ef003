"""Run a student's function without letting it take the kernel down."""

from __future__ import annotations

import copy
import io
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from time import perf_counter
from typing import Any

SECONDS = 3.0


class Failed(Exception):
    """The function gave no result. The message says why."""


class _TimeUp(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it through."""


def call(function: Callable[..., Any], *args: Any) -> Any:
    """Call it on copies of the arguments, and stop it if it runs too long."""
    deadline, earlier, printed = perf_counter() + SECONDS, sys.gettrace(), io.StringIO()

    def watch(*_: Any) -> Any:  # Python calls this before every line
        if perf_counter() > deadline:
            raise _TimeUp
        return watch

    args = copy.deepcopy(args)
    try:
        with redirect_stdout(printed):
            sys.settrace(watch)
            try:
                result = function(*args)
                return list(result) if isinstance(result, Iterator) else result
            finally:
                sys.settrace(earlier)
    except _TimeUp:
        raise Failed(
            f"Your function was still running after {SECONDS:g} seconds, so it was stopped. "
            "Does each pass of the loop change what the loop tests?"
        ) from None
    except (Exception, SystemExit) as error:
        line = "".join(frame.line or "" for frame in traceback.extract_tb(error.__traceback__)[1:2])
        raise Failed(f"Your function raised an error.\n\n```\n{line}\n{error!r}\n```") from None
    finally:
        print(printed.getvalue()[:1000], end="")  # an endless loop may print without end
