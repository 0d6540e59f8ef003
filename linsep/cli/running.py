"""Run a lesson in a fresh kernel, with no browser."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import NoSuchKernel
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from linsep.cli.lessons import Refused

WRONG_KERNEL = (
    "Jupyter's kernel is not the Python that has linsep. Run `python -m ipykernel install "
    "--sys-prefix` with that Python, and choose the kernel named Python 3."
)


def execute(lesson: Path, purpose: str) -> Any:
    """The lesson with fresh outputs. `purpose` is "save", "check" or "site"."""
    try:
        notebook = nbformat.read(lesson, as_version=4)
    except (ValueError, nbformat.ValidationError):
        raise Refused(
            f"{lesson.name} is not a notebook. Rename it, and run `linsep copy`."
        ) from None
    notebook.cells.insert(
        0,
        nbformat.v4.new_code_cell(f"__import__('linsep.cli.outputs').cli.outputs.use({purpose!r})"),
    )
    client = NotebookClient(
        notebook,
        timeout=120,
        allow_errors=True,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": lesson.parent}},
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        client.execute()
    except NoSuchKernel:
        raise Refused(f"{lesson.name}: {WRONG_KERNEL}") from None
    except (CellTimeoutError, DeadKernelError) as error:
        raise Refused(
            f"{lesson.name}: a cell never finished. Look for an endless loop.\n{error}"
        ) from None
    for number, cell in enumerate(notebook.cells):
        for fault in (out for out in cell.get("outputs", []) if out.output_type == "error"):
            advice = "If you edited it, rename it and run `linsep copy` for a fresh one."
            if fault.ename in ("ModuleNotFoundError", "ImportError"):
                advice = WRONG_KERNEL if "linsep" in fault.evalue else "Install linsep again."
            cause = re.sub(r"\x1b\[[0-9;]*m", "", f"{fault.ename}: {fault.evalue}")
            raise Refused(f"{lesson.name}, cell {number}: {cause}\n  {advice}")
    del notebook.cells[0]
    return notebook


def each(job: Callable[[Path], Any], lessons: list[Path]) -> Iterator[tuple[Path, Any]]:
    """The job's result for each lesson in order, with a few kernels at work at once."""
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        yield from zip(lessons, pool.map(job, lessons))
    finally:
        pool.shutdown(cancel_futures=True)
