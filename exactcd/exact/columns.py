"""Columns of data over one denominator, and their exact inner products."""

from collections.abc import Sequence
from itertools import compress
from operator import mul
from typing import Any

from exactcd.exact.caching import once
from exactcd.exact.layers import has_layers
from exactcd.exact.linear import Row, Scaled, combine, scaled, times_flint, whole
from exactcd.exact.rational import Fraction
from exactcd.exact.scalar import Exact, Vector

LARGE = 2000  # cells from which a library repays the trip
_EXACT_IN_FLOATS = 2**53
_CACHED_CELLS = 16_000  # worked on at a time, so that they stay in the processor's cache
_OFTEN = 12  # after so many combinations, of more columns than this, their products are kept in FLINT


class Columns:
    """Column j is tops[j] / den. Sums and products are of the numerators."""

    _combinations = 0
    _kept: tuple[Any, dict[int, int]] | None = None

    def __init__(self, tops: Sequence[Row], den: int) -> None:
        self.tops = tops
        self.den = den
        self.length, self.count = len(tops[0]), len(tops)
        self._products: dict[int, Row] = {}

    @staticmethod
    def of(columns: Sequence[Row]) -> "Columns":
        length = len(columns[0])
        flat, den = scaled(entry for column in columns for entry in column)
        tops = [flat[start : start + length] for start in range(0, len(flat), length)]
        if len(flat) < LARGE or not whole([flat]):
            return Columns(tops, den)
        if length * max(map(abs, flat)) ** 2 >= _EXACT_IN_FLOATS:
            return _LongColumns(tops, den)
        import numpy

        return _ArrayColumns(numpy.array(tops, dtype=float).T, den)

    @staticmethod
    def of_floats(arrays: Sequence[Any]) -> "Columns | None":
        """The columns of float64 arrays, each entry meaning its shortest decimal. None if one is huge or no number.

        Decimals of up to 15 digits round to distinct floats. So if k / 10**places rounds to the entry,
        with k below 10**15, that is the entry's shortest decimal.
        """
        import numpy

        length, count = len(arrays[0]), sum(array.size // len(array) for array in arrays)
        tops, step = numpy.empty((length, count)), max(1, _CACHED_CELLS // count)
        for places in range(16):
            den, largest = 10**places, 0.0
            for start in range(0, length, step):
                rows = numpy.column_stack([array[start : start + step] for array in arrays])
                own = numpy.rint(rows * den, out=tops[start : start + step])
                if not (size := max(own.max(), -own.min())) < 10**15:
                    return _of_long_floats(arrays)
                if not (own / den == rows).all():
                    break
                largest = max(largest, size)
            else:
                if length * int(largest) ** 2 < _EXACT_IN_FLOATS:
                    return _ArrayColumns(tops, den)
                return _LongColumns(tops.T.astype(numpy.int64).tolist(), den)
        return _of_long_floats(arrays)

    def column(self, j: int) -> Vector:
        return Scaled(self.tops[j], self.den).values()

    @once
    def whole(self) -> bool:
        return whole(self.tops)

    @once
    def sums(self) -> Row:
        return [sum(column) for column in self.tops]

    @once
    def squares(self) -> Row:
        return [sum(map(mul, column, column)) for column in self.tops]

    def products(self, chosen: Sequence[int]) -> list[Row]:
        """For each chosen column, its inner products with all the columns."""
        known = self._products
        if missing := [j for j in chosen if j not in known]:
            if len(missing) == 1 and len(known) >= _OFTEN and self.count <= 8 * len(known) <= LARGE:
                # A path asks for one column after another, and it is quicker to work out the rest together.
                missing = [j for j in range(self.count) if j not in known]
            known.update(zip(missing, self._multiply(missing)))
        return [known[j] for j in chosen]

    def combined(self, weights: Row, constant: Exact = 0) -> list[Exact]:
        """The inner products of every column with a constant plus the sum of weights[j] times column j."""
        self._combinations += 1
        used = list(compress(range(self.count), weights))
        if self.count > _OFTEN and self.whole and has_layers(vector := [*weights, constant]):
            if len(used) > 2 * self.length and self.count * self.length >= LARGE:
                # With so few rows it is less work to form the sum itself than the products of all its columns.
                return times_flint(self._matrix.transpose(), times_flint(self._matrix, vector))[:-1]
            if self._combinations > _OFTEN:
                return self._from_kept(vector, [*used, self.count])
        rows, weights = self.products(used), [weights[j] for j in used]
        if constant:
            rows, weights = [*rows, self.sums], [*weights, constant]
        return combine(rows, weights, self.count)

    @once
    def _matrix(self) -> Any:
        """The columns, and then one of ones."""
        from flint import fmpz_mat

        return fmpz_mat([*self.tops, [1] * self.length]).transpose()

    def _from_kept(self, vector: Row, used: list[int]) -> list[Exact]:
        """Each column's products go to FLINT once, and stay there. The column of ones is number `count`."""
        from flint import fmpz_mat

        from exactcd.exact.growing import with_room

        kept, places = self._kept or (fmpz_mat(self.count, 0), {})
        for j in [j for j in used if j not in places]:
            place = places[j] = len(places)
            kept = with_room(kept, self.count, len(places))
            for k, product in enumerate(self.sums if j == self.count else self.products([j])[0]):
                kept[k, place] = product
        self._kept = kept, places
        return times_flint(kept, [vector[j] for j in places])

    def _multiply(self, chosen: list[int]) -> list[list[Exact]]:
        return [[sum(map(mul, self.tops[j], column)) for column in self.tops] for j in chosen]


def _of_long_floats(arrays: Sequence[Any]) -> Columns | None:
    """A float prints as its shortest decimal. From 10**15 up, it may stand for an integer that it has rounded."""
    import numpy

    table = numpy.column_stack(arrays)
    if not abs(table).max() < 10**15:
        return None
    columns: list[Any] = [map(Fraction, map(repr, column)) for column in table.T.tolist()]
    return Columns.of(list(map(list, columns)))


class _LongColumns(Columns):
    """Many integers whose products outgrow a machine word."""

    def _multiply(self, chosen: list[int]) -> list[list[Exact]]:
        from flint import fmpz_mat

        return [list(map(int, row[:-1])) for row in (fmpz_mat([self.tops[j] for j in chosen]) * self._matrix).tolist()]


class _ArrayColumns(Columns):
    """Integers held in an array of floats. Every partial sum of products is below 2**53, so none is rounded."""

    def __init__(self, array: Any, den: int) -> None:
        self._array = array
        self.__dict__["whole"] = True
        self.den = den
        self.length, self.count = array.shape
        self._products = {}

    @once
    def tops(self) -> Sequence[Row]:
        return self._integers(self._array.T)

    @once
    def sums(self) -> Row:
        return self._integers(self._array.sum(axis=0))

    @once
    def squares(self) -> Row:
        import numpy

        return self._integers(numpy.einsum("ij,ij->j", self._array, self._array))

    def _multiply(self, chosen: list[int]) -> list[list[Exact]]:
        return self._integers(self._array[:, chosen].T @ self._array)

    @staticmethod
    def _integers(array: Any) -> list[Any]:
        return array.astype("int64").tolist()  # type: ignore[no-any-return]
