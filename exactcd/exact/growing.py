"""FLINT matrices that are filled in as they are needed. Zeros cost a product next to nothing, and copying is slow."""

from collections.abc import Sequence
from typing import Any

from flint import fmpz, fmpz_mat

_ROOM = 72
_ZERO = fmpz()


def padded(entries: Sequence[Any], size: int) -> Any:
    """The column of this size that starts with the entries, and ends in zeros."""
    return fmpz_mat(size, 1, [*entries, *[_ZERO] * (size - len(entries))])


def with_room(matrix: Any, rows: int, columns: int) -> Any:
    """The matrix, or a copy with zeros added, that has at least these many rows and columns."""
    old = matrix.nrows(), matrix.ncols()
    if rows <= old[0] and columns <= old[1]:
        return matrix
    larger = fmpz_mat(
        *(size if size >= need else max(need, 2 * size, _ROOM) for size, need in zip(old, (rows, columns)))
    )
    for i, row in enumerate(matrix.tolist()):
        for k, entry in enumerate(row):
            if entry:
                larger[i, k] = entry
    return larger
