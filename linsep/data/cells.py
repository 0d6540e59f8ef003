"""Find the header and the cells below it in a CSV, TSV or xlsx file."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from itertools import islice
from typing import Any

import charset_normalizer
import pandas as pd

MAX_BYTES = 50_000_000
MAX_CELLS = 25_000_000
HEAD = 100  # Rows searched for the header.
# GB2312 is the everyday part of GBK; the whole of GBK would also fit "Adélie" in Windows-1252.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb2312", "cp1252"]
PLAIN = {0x200B: "", 0x2212: "-"} | {0xFF01 + i: chr(0x21 + i) for i in range(94)}  # Full-width.
NUMBER = {  # By decimal mark; the other mark, a space or an apostrophe may group thousands.
    mark: re.compile(
        rf"[+-]?(([1-9]\d{{0,2}}([{group} '’]\d{{3}})+|\d+)([{mark}]\d*)?|[{mark}]\d+)(e[+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
Rows = list[list[Any]]


def tidy(cell: object) -> str:
    """A cell as written, without the spaces around it."""
    return unicodedata.normalize("NFC", str(cell)).strip()


def key(cell: object) -> str:
    """What is left of a cell when case and stray spaces do not count."""
    return " ".join(tidy(cell).translate(PLAIN).lower().split())


def readings(cell: object) -> dict[str, float]:
    """The number that a cell spells under each decimal mark: 1,234 has two readings."""
    text = key(cell)
    return {
        mark: float(re.sub(rf"[^\de+\-{mark}]", "", text).replace(",", "."))
        for mark, pattern in NUMBER.items()
        if pattern.fullmatch(text)
    }


def read_cells(data: bytes, label: str) -> tuple[list[str], pd.DataFrame, set[str]]:
    """Column names, cells indexed by spreadsheet row (NaN if empty), and the decimal marks seen."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES // 10**6} MB. Use fewer rows.")
    return _read_workbook(data, label) if data.startswith(b"PK\3\4") else _read_text(data, label)


def _read_text(data: bytes, label: str) -> tuple[list[str], pd.DataFrame, set[str]]:
    # A table is not prose: judged by its letter statistics, good UTF-8 can pass for Chinese.
    # A sample of one byte leaves only the question of which encoding fits the whole file.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise ValueError("The file is not readable text or xlsx. Save it as xlsx or CSV UTF-8.")
    # A spreadsheet hides the sep= line, so it has no row number.
    hint = re.match(r'"?sep=(.)"?[,;\t ]*(\r\n?|\n)', text, re.IGNORECASE)
    data = text[hint.end() if hint else 0 :].encode()
    if b"\r" in data and re.search(rb"\r(?!\n)", data):  # Line ends of old Macs.
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    stream = io.BytesIO(data)

    def rows(sep: str, count: int | None = None) -> Rows:
        stream.seek(0)
        lines = map(bytes.decode, stream)
        return list(islice(csv.reader(lines, delimiter=sep, skipinitialspace=True), count))

    try:
        heads = {sep: rows(sep, HEAD) for sep in (hint[1] if hint else ",;\t|")}
        sep = max(heads, key=lambda s: max((_fit(row, label) for row in heads[s]), default=(0, 0)))
        top, names = _header(heads[sep], label)
        sample = [cell for row in heads[sep][top:] for cell in row][: 5 * HEAD]
        marks = {next(iter(r)) for r in map(readings, sample) if len(r) == 1}
        marks = marks or ({"."} if sep == "," and "," not in "".join(sample) else set())
        _check_size(data.count(b"\n"), len(names))
        rows(sep, top)  # Leaves the stream just below the header.
        try:
            # A stray word far down gives a column of mixed types, which is reported later.
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                cells = pd.read_csv(
                    stream,
                    sep=sep,
                    names=range(len(names)),
                    dtype={
                        i: "category" for i, name in enumerate(names) if key(name) == key(label)
                    },
                    # Until one mark is certain, anything but a whole number stays text.
                    decimal=min(marks) if len(marks) == 1 else "\1",
                    keep_default_na=False,
                    na_values=[""],
                    skip_blank_lines=False,
                    skipinitialspace=b'"' in data,  # Slow, and only needed before a quote.
                )
        except pd.errors.ParserError as error:
            if "EOF inside string" in str(error):
                raise ValueError(
                    f'Row {len(rows(sep))} opens a quote (") and never closes it. Remove the quote.'
                ) from None
            return *_grid(rows(sep), top, names), marks  # Some row is longer than the header.
    except csv.Error:
        raise ValueError('A cell runs on for pages. Look for a quote (") left open.') from None
    return names, cells.set_axis(range(top + 1, top + 1 + len(cells))), marks


def _read_workbook(data: bytes, label: str) -> tuple[list[str], pd.DataFrame, set[str]]:
    import openpyxl  # Slow to load, and a CSV file does not need it.

    sheets: dict[str, Rows] = {}
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size <= MAX_BYTES:
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs write a wrong size.
                sheets[sheet.title] = [["" if c is None else c for c in r] for r in sheet.values]
    except Exception as error:  # A damaged workbook raises nearly anything.
        raise ValueError("The file is damaged or not xlsx. Save it as xlsx or CSV.") from error
    if size > MAX_BYTES:
        raise ValueError(
            f"Unzipped, the workbook is over the limit of {MAX_BYTES // 10**6} MB. Save it as CSV."
        )
    fits = [s for s, rows in sheets.items() if any(_fit(row, label)[0] for row in rows[:HEAD])]
    if len(fits) > 1:
        raise ValueError(f"Sheets {fits} each have a column {label!r}. Save one of them alone.")
    rows = sheets[fits[0]] if fits else max(sheets.values(), key=len, default=[])
    return *_grid(rows, *_header(rows[:HEAD], label)), set()


def _fit(row: list[Any], label: str) -> tuple[bool, int]:
    """How much a row looks like the header. A title may name the label too, but is narrower."""
    filled = list(filter(None, map(key, row)))
    return len(filled) > 1 and key(label) in filled, len(filled)


def _header(head: Rows, label: str) -> tuple[int, list[str]]:
    """The header's row number and its names, padded with "" to the widest row."""
    fits = [_fit(row, label) for row in head]
    found, width = max(fits, default=(False, 0))
    if not width:
        raise ValueError("The file is empty. It needs a row of column names, then one row a point.")
    top = fits.index((found, width)) + 1
    names = [tidy(cell) for cell in head[top - 1]]
    if not found:
        raise ValueError(
            f"No header has a column {label!r} beside a feature. Row {top} has {names[:40]}. "
            "Pass one of these as label=, or add a row of column names above the data. "
            "If they look garbled, save the file as xlsx or CSV UTF-8."
        )
    for number, row in enumerate(head[: top - 1], 1):
        if fits[number - 1][1] >= width and sum(bool(readings(c)) for c in row) >= width - 1:
            raise ValueError(f"Row {number} has data above the header in row {top}. Move it below.")
    body = [row for row in head[top:] if any(map(key, row))]
    if body and names[0] and all(len(row) == len(names) + 1 and key(row[-1]) for row in body):
        names.insert(0, "")  # R's write.table puts no cell above its row names.
    return top, names + [""] * (max(map(len, head[top - 1 :])) - len(names))


def _grid(rows: Rows, top: int, names: list[str]) -> tuple[list[str], pd.DataFrame]:
    body = {n: row for n, row in enumerate(rows[top:], top + 1) if any(c != "" for c in row)}
    width = max([len(names), *map(len, body.values())])
    _check_size(len(body), width)
    padded = [row + [""] * (width - len(row)) for row in body.values()]
    cells = pd.DataFrame(padded, list(body), range(width), dtype=object)
    return names + [""] * (width - len(names)), cells.mask(cells == "")


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(f"The table is over the limit of {MAX_CELLS:,} cells. Use fewer rows.")
