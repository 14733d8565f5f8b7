"""The inverse of a symmetric integer matrix's block, kept up as rows join the block and leave it."""

from collections.abc import Sequence
from typing import Any

from flint import fmpz, fmpz_mat

from exactcd.exact.scalar import Exact

_SPARE = 16  # terms


class Inverse:
    """Each change of the block adds one term z z'/norm to its inverse, z being whole and norm a product of two minors.

    The block's determinant times its inverse is whole. So that times a vector can be summed in fixed point and
    rounded: exact, and with one long division for each term in place of one for each entry of the matrix.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.det = fmpz(1)
        self.norms: list[Any] = []
        self._terms: list[list[Any]] = []
        self._bits = 0
        self._make_room()

    def _make_room(self) -> None:
        self._room = len(self._terms) + _SPARE
        self._by_row = fmpz_mat(self._terms + [[0] * self.size] * _SPARE)
        self._by_column = self._by_row.transpose()

    def _times(self, column: Any) -> list[Any]:
        """det times the inverse times a column. Rows outside the block come out zero."""
        # Each floor is off by under 1, so the sum is off by under half of 2**bits.
        bits = self._bits + len(self.norms).bit_length() + 1
        up, half = self.det << bits, fmpz(1) << bits - 1
        weights = [p * up // norm for p, norm in zip((self._by_row * column).entries(), self.norms)]
        weights += [0] * (self._room - len(weights))
        return [v and (v + half) >> bits for v in (self._by_column * fmpz_mat(self._room, 1, weights)).entries()]

    def join(self, j: int, row: Sequence[Exact]) -> Any:
        """Take row j into the block, which must stay regular, and give the new term's z."""
        column = fmpz_mat(self.size, 1, row)
        z = self._times(column)
        z[j] = -self.det
        term = fmpz_mat(1, self.size, z)
        return self._add(z, term, -(term * column)[0, 0], 1)

    def leave(self, j: int) -> Any:
        """Take row j out of the block, and give the new term's z."""
        z = self._times(fmpz_mat(self.size, 1, [int(k == j) for k in range(self.size)]))
        return self._add(z, fmpz_mat(1, self.size, z), z[j], -1)

    def _add(self, z: list[Any], term: Any, det: Any, side: int) -> Any:
        at = len(self._terms)
        if at == self._room:
            self._make_room()
        self._terms.append(z)
        for i, entry in enumerate(z):
            if entry:
                self._by_row[at, i] = self._by_column[i, at] = entry
        self._bits = max(self._bits, max(z).bit_length(), min(z).bit_length())
        self.norms.append(side * self.det * det)
        self.det = det
        return term
