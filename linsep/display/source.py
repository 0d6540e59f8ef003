"""The package's live source, for a lesson to show."""

from __future__ import annotations

import inspect
import textwrap
from typing import Any

from IPython.display import Markdown


class Prose(Markdown):
    """Markdown whose plain-text form is the same words, so that nbval compares them."""

    def __repr__(self) -> str:
        return str(self.data)


def listing(*functions: Any) -> str:
    sources = (textwrap.dedent(inspect.getsource(function)) for function in functions)
    return "```python\n" + "\n\n".join(sources) + "```"


def show_source(*functions: Any) -> Prose:
    """Display the source of some functions, exactly as it runs."""
    return Prose(listing(*functions))
