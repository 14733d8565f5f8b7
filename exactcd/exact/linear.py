"""Exact linear algebra with as few gcds as can be.

Vectors travel as numerators over one positive integer. A numerator is an integer where the value is
rational, and a `Surd` with integer coefficients where it has square roots.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from math import lcm
from operator import mul
from typing import Any, NamedTuple

from exactcd import limits
from exactcd.errors import InputError
from exactcd.exact import radicands
from exactcd.exact.integers import quotient
from exactcd.exact.scalar import ZERO, Exact, Extended, Vector, divide
from exactcd.exact.surd import Surd, merged, parts, sqrt, surd

Row = Sequence[Exact]
Matrix = Sequence[Row]

_BY_HAND = 6  # up to this size, elimination in Python beats the trip to FLINT
_INT = frozenset([int])


class Scaled(NamedTuple):
    """A vector, as numerators over one positive denominator."""

    tops: Row
    den: int

    def values(self) -> Vector:
        return tuple([quotient(top, self.den) if top else ZERO for top in self.tops])


def scaled(values: Iterable[Exact]) -> Scaled:
    """
    >>> scaled([Fraction(1, 2), 3, Fraction(-1, 3)])
    Scaled(tops=[3, 18, -2], den=6)
    """
    values = tuple(values)
    try:
        pairs = [v.as_integer_ratio() for v in values]  # type: ignore[union-attr]
    except AttributeError:
        owns = (v.den if type(v) is Surd else 1 if isinstance(v, Extended) else v.denominator for v in values)
        den = lcm(*set(owns))
        return Scaled(
            [v * den if isinstance(v, Extended) else v.numerator * (den // v.denominator) for v in values], den
        )
    den = lcm(*{own for _, own in pairs})
    return Scaled([top * (den // own) for top, own in pairs], den)


def whole(rows: Iterable[Row]) -> bool:
    return _INT.issuperset(map(type, chain.from_iterable(rows)))


class Layers:
    """A vector of whole surds as an integer matrix, with one column for each square root."""

    def __init__(self, tops: Row) -> None:
        if whole([tops]):
            self.roots, self.rows = [1], [[top] for top in tops]
            return
        terms = [parts(top)[0] for top in tops]
        self.roots = sorted({root for entry in terms for root in entry})
        self.rows = [[entry.get(root, 0) for root in self.roots] for entry in terms]
        self._build = merged if radicands.representatives(self.roots) else surd

    @staticmethod
    def hold(tops: Row) -> bool:
        return whole([tops]) or (set(map(type, tops)) <= {int, Fraction, Surd} and scaled(tops).den == 1)

    def entries(self, rows: Iterable[Sequence[Any]]) -> list[Exact]:
        """The vector that another matrix stands for, over the same roots."""
        if self.roots == [1]:
            return [int(row[0]) for row in rows]
        values = (self._build({r: int(c) for r, c in zip(self.roots, row) if c}, 1) for row in rows)
        return [v.numerator if isinstance(v, Fraction) and v.denominator == 1 else v for v in values]


def combine(rows: Matrix, weights: Row, size: int) -> list[Exact]:
    """The sum of weights[k] * rows[k], which has `size` entries."""
    if not rows or not size:
        return [0] * size
    if len(rows) > _BY_HAND and not whole([weights]) and Layers.hold(weights) and whole(rows):
        from flint import fmpz_mat

        return times_flint(fmpz_mat(rows).transpose(), weights)
    return [sum(map(mul, weights, column)) for column in zip(*rows)]


def times_flint(matrix: Any, vector: Row) -> list[Exact]:
    """A FLINT integer matrix times a vector that `Layers` can hold."""
    from flint import fmpz_mat

    if whole([vector]):
        return list(map(int, (matrix * fmpz_mat(len(vector), 1, vector)).entries()))
    layers = Layers(vector)
    return layers.entries((matrix * fmpz_mat(layers.rows)).tolist())


def solve(matrix: Matrix, sides: Matrix) -> tuple[list[Row], int] | None:
    """For each side b the numerators of x with matrix @ x = b, and their denominator. None if singular.

    >>> solve([[2, 1], [1, 3]], [[2, 3]])
    ([[3, 4]], 5)
    """
    size = len(matrix)
    if size > _BY_HAND and all(map(Layers.hold, sides)):
        if whole(matrix):
            return _solve_in_flint(matrix, sides)
        if all(map(Layers.hold, matrix)):
            return _solve_with_roots(matrix, sides)
    rows = [[*row, *(side[i] for side in sides)] for i, row in enumerate(matrix)]
    if len(_eliminate(rows, size)) < size:
        return None
    last = rows[-1][size - 1] if rows else 1
    columns: list[Row] = [[row[size + k] for row in rows] for k in range(len(sides))]
    if type(last) is int and whole(columns):
        return (columns, last) if last > 0 else ([[-top for top in column] for column in columns], -last)
    tops, den = scaled(divide(top, last) for column in columns for top in column)
    return [tops[k * size : (k + 1) * size] for k in range(len(sides))], den


def _solve_in_flint(matrix: Matrix, sides: Matrix) -> tuple[list[Row], int] | None:
    from flint import fmpz_mat

    layers = [Layers(side) for side in sides]
    right = [[c for layer in layers for c in layer.rows[i]] for i in range(len(matrix))]
    size, first = len(matrix), 0
    if right and len(right[0]) > size // 3:
        # Elimination takes many sides in its stride, where `solve` lifts each by itself.
        tops, den, _ = fmpz_mat([[*row, *side] for row, side in zip(matrix, right)]).rref()
        if not tops[size - 1, size - 1]:
            return None
        tops, den, first = tops if den > 0 else -tops, abs(den), size
    else:
        try:
            tops, den = fmpz_mat(matrix).solve(fmpz_mat(right)).numer_denom()
        except ZeroDivisionError:
            return None
    rows, columns = tops.tolist(), list[Row]()
    for layer in layers:
        columns.append(layer.entries(row[first : first + len(layer.roots)] for row in rows))
        first += len(layer.roots)
    return columns, int(den)


def _solve_with_roots(matrix: Matrix, sides: Matrix) -> tuple[list[Row], int] | None:
    """(A + B sqrt(g)) (u + v sqrt(g)) = b if Au + gBv = b and Bu + Av = 0: a system with one root fewer."""
    size = len(matrix)
    roots = {root for row in matrix for entry in row if isinstance(entry, Surd) for root in entry.terms}
    if not roots:
        return solve([scaled(row).tops for row in matrix], sides)
    if size << radicands.independent_roots(roots, limits.TYPED_ROOTS + 1) > limits.UNKNOWNS:
        raise _too_many(size)
    base = radicands.generator(roots)
    halves = [[entry.split(base) if isinstance(entry, Surd) else (entry, 0) for entry in row] for row in matrix]
    upper = [[a for a, _ in row] + [b * base for _, b in row] for row in halves]
    lower = [[b for _, b in row] + [a for a, _ in row] for row in halves]
    found = solve([scaled(row).tops for row in upper + lower], [[*side, *[0] * size] for side in sides])
    if found is None:
        return None
    root = sqrt(Fraction(base))
    return [scaled(u + v * root for u, v in zip(x, x[size:])).tops for x in found[0]], found[1]


def _too_many(size: int) -> InputError:
    cause = f"solving exactly for {size:,} slopes is past the limit of {limits.UNKNOWNS:,} unknowns"
    return InputError(cause, "use fewer predictors or a larger L1 penalty; each square root in X'X doubles the count")


def check_size(size: int) -> None:
    if size > limits.UNKNOWNS:
        raise _too_many(size)


def _exactly(top: Exact, bottom: Exact) -> Exact:
    return top // bottom if type(top) is int and type(bottom) is int else divide(top, bottom)


def _pivot(rows: list[list[Exact]], at: int, column: int, previous: Exact) -> None:
    """One fraction-free step (Bareiss): every entry stays a minor, so the division is exact."""
    lead = rows[at]
    for i, row in enumerate(rows):
        if i != at:
            rows[i] = [_exactly(lead[column] * a - row[column] * b, previous) for a, b in zip(row, lead)]


def _eliminate(rows: list[list[Exact]], width: int) -> list[int]:
    """Reduce the rows in place, and give the pivot columns among the first `width`."""
    pivots: list[int] = []
    previous: Exact = 1
    for column in range(width):
        at = len(pivots)
        found = next((i for i in range(at, len(rows)) if rows[i][column]), None)
        if found is not None:
            rows[at], rows[found] = rows[found], rows[at]
            _pivot(rows, at, column, previous)
            previous = rows[at][column]
            pivots.append(column)
    return pivots


def independent(matrix: Matrix) -> list[int]:
    """The columns that are no combination of those before them."""
    if len(matrix) > _BY_HAND and whole(matrix):
        from flint import fmpz_mat

        reduced, _, rank = fmpz_mat(matrix).rref()
        return [next(j for j, entry in enumerate(row) if entry) for row in reduced.tolist()[:rank]]
    return _eliminate([list(row) for row in matrix], len(matrix[0]) if matrix else 0)


def semidefinite_rank(matrix: Matrix) -> int | None:
    """The rank of a symmetric matrix that is X'X for some X; None for any other."""
    size = len(matrix)
    tops = scaled(entry for row in matrix for entry in row).tops
    rows = [list(tops[i * size : (i + 1) * size]) for i in range(size)]
    previous: Exact = 1
    rank = 0
    while rows:
        if rows[0][0] > 0:
            _pivot(rows, 0, 0, previous)
            previous, rank = rows[0][0], rank + 1
        elif any(rows[0]):
            return None
        rows = [row[1:] for row in rows[1:]]
    return rank
