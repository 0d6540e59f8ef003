"""Read a table of labelled points from a file, as people save it."""

import re
import warnings
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from linsep.data.cells import MAX_BYTES, key, read_cells, readings, tidy

UNNAMED = re.compile(r"|unnamed: \d+(\.\d+)?|\.\.\.\d+")  # Also as pandas and R save it again.
INDEX = re.compile(r"index|idx|level_0|id|#|n[or]\.?|row[ ._]?(id|names?|number)?|序号|编号")
SUMMARY = re.compile(r"((grand )?totals?|sum|mean|average|合计|总计|平均值?):?")


def read_table(
    path: str | PathLike[str] | BinaryIO,
    label: str,
    features: list[str] | None = None,
    positive: object = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV, TSV or xlsx file of up to 50 MB into float features X and labels y.

    `label` names the column of classes and `features` the columns of X (by default, all others).
    With `positive`, y is True for that class and False for the rest. Case and stray spaces do not
    count. A file that cannot be read for certain raises a ValueError that says what to change.
    """
    if isinstance(path, str | PathLike):
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    else:
        if path.seekable():
            path.seek(0)  # A notebook cell may run twice on one upload.
        data = path.read(MAX_BYTES + 1)
    names, cells, marks = read_cells(data, label)
    for i in cells.select_dtypes(exclude=["number", "bool"]):
        cells[i] = cells[i].mask(cells[i].isin([c for c in cells[i].unique() if not key(c)]))
    cells = cells.dropna(how="all")
    if cells.empty:
        raise ValueError("The file has no rows below its header. Add one row a point.")

    target = _find(names, label)
    others = [i for i, name in enumerate(names) if i != target and (name or cells[i].count())]
    index: list[int] = []
    for i in others:
        if _is_index(names[i], cells[i], leading=i < target and i == others[len(index)]):
            index.append(i)
        elif not names[i] and (features is None or not any(names[i:])):
            row = cells[i].dropna().index[0]
            raise ValueError(
                f"Row {row} has '{cells[i][row]}' in column {_letter(i)}, which has "
                "no name. Name or delete the column, or look for an extra separator in the row."
            )
    if features is None:
        chosen = [_find(names, names[i]) for i in others if i not in index]
        for i in index:
            message = f"Column {names[i] or _letter(i)!r} is left out as a row index."
            warnings.warn(f"{message} To use it, name it in features=.", stacklevel=2)
    else:
        chosen = [_find(names, f) for f in ([features] if isinstance(features, str) else features)]
    if not chosen or len({target, *chosen}) <= len(chosen):
        raise ValueError("Choose one feature or more, each once, other than the label column.")

    for i in [*chosen, target]:
        if len(empty := cells.index[cells[i].isna()]):
            raise ValueError(
                f"Row {empty[0]}, column {names[i]!r} is empty ({len(empty)} in this column). Fill "
                "it in or delete the row" + ("." if i == target else ", or choose other features=.")
            )
    last = cells[target].iloc[-1]
    if SUMMARY.fullmatch(key(last)) and (cells[target] == last).sum() == 1:
        raise ValueError(f"Row {cells.index[-1]}, {last!r}, is a summary, not a point. Delete it.")
    X = _numbers(cells[chosen].set_axis([names[i] for i in chosen], axis=1), marks)
    return X, _labels(cells[target].rename(names[target]), positive)


def _letter(column: int) -> str:
    from openpyxl.utils import get_column_letter  # Slow to load, and only messages need it.

    return get_column_letter(column + 1)


def _find(names: list[str], wanted: str) -> int:
    found = [i for i, name in enumerate(names) if name and key(name) == key(wanted)]
    if len(found) > 1:  # D and d may be two quantities.
        found = [i for i in found if names[i] == wanted] or found
    if len(found) > 1:
        letters = " and ".join(_letter(i) for i in found)
        raise ValueError(f"Columns {letters} have the same name, {wanted!r}. Rename one.")
    if not found:
        raise ValueError(f"There is no column {wanted!r}. Choose from {[n for n in names if n]}.")
    return found[0]


def _is_index(name: str, column: pd.Series, leading: bool) -> bool:
    """Whether a column tells the rows apart and measures nothing."""
    numbers = INDEX.fullmatch(key(name)) or leading and UNNAMED.fullmatch(key(name))
    if not (numbers or leading) or column.isna().any():
        return False
    values = pd.to_numeric(column, errors="coerce")
    if not numbers:  # A short count, such as x = 1, 2, 3, 4, is likelier a toy feature.
        return (
            len(values) >= 20 and values.iloc[0] in (0, 1) and (np.diff(values) == 1).all().item()
        )
    if values.isna().all():
        return column.is_unique and not any(map(readings, column))
    counts = (values.diff() == 1).mean() > 0.5  # Joined tables repeat their row numbers.
    return bool((values % 1 == 0).all() and (counts or column.is_unique))


def _numbers(cells: pd.DataFrame, marks: set[str]) -> pd.DataFrame:
    read = {
        name: {c: readings(c) for c in column.astype(object).unique()}
        for name, column in cells.items()
        if column.dtype.kind not in "iuf"
    }
    texts = [r for column in read.values() for c, r in column.items() if isinstance(c, str)]
    marks = marks | {next(iter(r)) for r in texts if len(r) == 1}
    X = {}
    for name, column in cells.items():
        values = column
        if name in read:
            values = column.map({c: _number(c, r, marks) for c, r in read[name].items()})
        X[name] = values.to_numpy(float)
        if len(bad := column[~np.isfinite(X[name])]):
            cell = bad.iloc[0]
            where = f"Row {bad.index[0]}, column {name!r} has {str(cell)[:60]!r}"
            if len(set(readings(cell).values())) > 1:
                raise ValueError(
                    f"{where}, which is ambiguous: the mark may set off thousands or decimals. "
                    "Remove thousands separators, or add a 0 after the decimals."
                )
            raise ValueError(
                f"{where}, which is not a number ({len(bad)} in this column). "
                "Type a plain number or delete the row, or choose other features=."
            )
    return pd.DataFrame(X)


def _number(cell: object, read: dict[str, float], marks: set[str]) -> float:
    """The one value of a cell, given the decimal marks that the file uses, or else NaN."""
    if not isinstance(cell, str):
        return read.get(".", np.nan)
    values = set(read.values())
    if len(values) > 1:
        values = {read[mark] for mark in marks}
    return values.pop() if len(values) == 1 else np.nan


def _labels(column: pd.Series, positive: object) -> pd.Series:
    codes, found = column.factorize()
    written = [tidy(cell) for cell in found]
    spelling: dict[str, str] = {}
    for code in np.argsort(-np.bincount(codes), kind="stable"):  # The commonest spelling wins.
        if "\n" in written[code]:
            raise ValueError(
                f"Row {column.index[codes == code][0]}, column {column.name!r} has a line break. "
                'Remove it, or the stray quote (") that joins this row to the next.'
            )
        spelling.setdefault(key(written[code]), written[code])
    classes: dict[str, object] = dict(spelling)
    wanted: object = spelling.get(key(positive))
    numbers = {k: _number(k, readings(k), set()) for k in spelling}
    if np.isfinite(list(numbers.values())).all():
        classes = {k: int(v) if v.is_integer() else v for k, v in numbers.items()}
        wanted = _number(positive, readings(positive), set())
    elif positive is None and len(classes) == 2 and spelling[min(classes)] > spelling[max(classes)]:
        # As written, "Yes" would sort before "no".
        classes = {k: text.lower() for k, text in spelling.items()}
    y = pd.Series([classes[key(text)] for text in written], name=column.name)
    if positive is not None:
        if not (y == wanted).any():
            raise ValueError(
                f"Column {column.name!r} has no class {positive!r}. "
                f"Choose positive= from {list(spelling.values())[:20]}."
            )
        shown = spelling[key(written[int((y == wanted).argmax())])]
        y = (y == wanted).rename(f"{column.name} = {shown}")
    return y.take(codes).reset_index(drop=True)
