"""A data table's columns by name, from a file as people save it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from exactcd.errors import InputError, quoted
from exactcd.files.grid import Grid, Row, read_grid
from exactcd.model.data import Cells
from exactcd.model.located import Entries

_NUMERIC = re.compile(r"[-+−–(]?[0-9.,][-+−0-9.,/eE' \u00a0\u202f]*%?\)?|.*(?:sqrt|√).*")
_ROW_LABELS = ("", "unnamed: 0", "...1")


def _grouped(group: str, point: str) -> re.Pattern[str]:
    return re.compile(rf"[-+−]?[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+(?:[{point}][0-9]*)?")


_SPACES = "' \u00a0\u202f"
_GROUPED_BY_COMMAS, _GROUPED_BY_POINTS, _GROUPED_BY_SPACES = (
    _grouped(",", "."),
    _grouped(".", ","),
    _grouped(_SPACES, ".,"),
)
_DECIMAL_COMMA = re.compile(r"[-+−]?[0-9]*,[0-9]+(?:[eE][-+]?[0-9]+)?")
_DECIMAL_POINT = re.compile(r"[-+−]?[0-9]*\.[0-9]+(?:[eE][-+]?[0-9]+)?")


def read_table(path: Path) -> Entries:
    grid = read_grid(path)
    header, rows = _header_and_rows(grid)
    names = header.cells
    width = max(len(names), *(_width(row) for row in rows))
    if (
        width == len(names) + 1
        and names[-1]
        and all(_width(row) == width for row in rows)
        and _are_row_names(grid, rows)
    ):
        names = ["", *names]  # R's write.table gives its row names no heading
    for row in rows:
        if _width(row) > len(names):
            cause = f"this row has {_width(row)} cells, but the header has {len(names)}"
            raise InputError(cause, "check for a decimal comma or a stray separator", grid.place(row))
        row.cells.extend([""] * (len(names) - len(row.cells)))
    _write_numbers_plainly(grid, rows)

    columns = Entries()
    columns.place = grid.place(header)
    lines = [row.line for row in rows]
    for j, (name, cells) in enumerate(zip(names, zip(*(row.cells for row in rows)))):
        if (not name and not any(cells)) or (name.lower() in _ROW_LABELS and not columns and _are_labels(cells)):
            continue
        if not name or name in columns:
            cause = f"two columns are named {quoted(name)}" if name else f"column {j + 1} has no name"
            raise InputError(cause, "give each column a name of its own", columns.place)
        columns[name] = Cells(cells, grid.file, lines)
    return columns


def _are_labels(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) and not any(map(_DECIMAL_POINT.fullmatch, cells))


def _width(row: Row) -> int:
    return next(j for j in range(len(row.cells), 0, -1) if row.cells[j - 1])


def _are_row_names(grid: Grid, rows: list[Row]) -> bool:
    """Between commas, a first cell of 1, 2, 3 may as well be the whole part of a decimal."""
    labels = [row.cells[0] for row in rows]
    counted = grid.separator != "," and labels == [str(i + 1) for i in range(len(rows))]
    return counted or not any(map(_NUMERIC.fullmatch, labels))


def _header_and_rows(grid: Grid) -> tuple[Row, list[Row]]:
    """The header is the first row that is as full as most; anything above it is a title."""

    def filled(row: Row) -> int:
        return 0 if row.cells[0].startswith("# ") else sum(map(bool, row.cells))

    def numbers(row: Row) -> int:
        return sum(bool(_NUMERIC.fullmatch(cell)) for cell in row.cells)

    rows = grid.rows
    usual = Counter(map(filled, rows[:200][::-1])).most_common(1)[0][0]
    i = next(i for i, row in enumerate(rows) if filled(row) >= usual)
    if numbers(rows[i]) >= max(1, *map(numbers, rows[i + 1 : i + 2]), 0):
        # These are data already, so the header is the row above, with a name left out.
        if not i or filled(rows[i - 1]) < usual - 1:
            raise InputError("the table has no header row", "add a row that names the columns", grid.place(rows[i]))
        i -= 1
    if i + 1 == len(rows):
        raise InputError("the table has no rows under its header", "add some", grid.place(rows[i]))
    return rows[i], rows[i + 1 :]


def _write_numbers_plainly(grid: Grid, rows: list[Row]) -> None:
    """Settle from the whole table what its commas and points mean, and rewrite its numbers with a point alone."""
    if grid.separator != ";" and not re.search(
        rf"[,{_SPACES}]|\.[0-9]{{3}}\.", "\n".join(chain.from_iterable(row.cells for row in rows))
    ):
        return
    commas = points = unsure = None
    for row in rows:
        for j, cell in enumerate(row.cells):
            if _GROUPED_BY_SPACES.fullmatch(cell):
                cell = row.cells[j] = re.sub(f"[{_SPACES}]", "", cell)
            by_commas, by_points = _GROUPED_BY_COMMAS.fullmatch(cell), _GROUPED_BY_POINTS.fullmatch(cell)
            as_comma, as_point = (
                by_points or _DECIMAL_COMMA.fullmatch(cell),
                by_commas or _DECIMAL_POINT.fullmatch(cell),
            )
            if as_comma and as_point:
                unsure = unsure or ((row, cell) if "," in cell or grid.separator == ";" else None)
            elif as_comma:
                commas = commas or (row, cell)
            elif as_point:
                points = points or (row, cell)
    if commas and points:
        cause = f"{quoted(commas[1])} has a decimal comma, but {quoted(points[1])} on line {points[0].line} has a point"
        raise InputError(cause, "write all numbers one way", grid.place(commas[0]))
    if unsure and not (commas or points):
        cause = f"the {'comma' if ',' in unsure[1] else 'point'} in {quoted(unsure[1])} may mark decimals or thousands"
        raise InputError(cause, "write 1.5 or 1500", grid.place(unsure[0]))
    for row in rows:
        for j, cell in enumerate(row.cells):
            if commas and (_GROUPED_BY_POINTS.fullmatch(cell) or _DECIMAL_COMMA.fullmatch(cell)):
                row.cells[j] = cell.replace(".", "").replace(",", ".")
            elif points and _GROUPED_BY_COMMAS.fullmatch(cell):
                row.cells[j] = cell.replace(",", "")
