"""Timing and tables, shared by the benchmarks."""

import subprocess
import sys
from statistics import median
from time import perf_counter


def side_by_side(*jobs, seconds=0.6, least=1):
    """Each job's median time. They take turns, so that a busy moment hurts them alike."""
    times, start = [[] for _ in jobs], perf_counter()
    while len(times[0]) < least or (perf_counter() - start < seconds and len(times[0]) < 200):
        for job, record in zip(jobs, times):
            before = perf_counter()
            job()
            record.append(perf_counter() - before)
    return [median(record) for record in times]


def python(code):
    return lambda: subprocess.run([sys.executable, "-c", code], check=True)


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    def show(cell):
        if isinstance(cell, float):
            return f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"
        return f"{cell:,}" if isinstance(cell, int) else cell

    print("| " + " | ".join(map(show, cells)) + " |", flush=True)
