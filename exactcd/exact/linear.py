"""Exact linear algebra with as few gcds as can be.

Vectors travel as numerators over one positive integer. A numerator is an integer where the value is
rational, and a `Surd` with integer coefficients where it has square roots.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import gcd, lcm
from operator import mul
from typing import Any, NamedTuple

from exactcd import limits
from exactcd.errors import InputError
from exactcd.exact import radicands
from exactcd.exact.integers import quotients
from exactcd.exact.layers import INTEGER, from_layers, has_layers, layers
from exactcd.exact.rational import Fraction
from exactcd.exact.scalar import Exact, Extended, Vector, divide
from exactcd.exact.surd import Surd, sqrt

Row = Sequence[Exact]
Matrix = Sequence[Row]

_BY_HAND = 6  # up to this size, elimination in Python beats the trip to FLINT
_LIFTED = 24  # from this size, many sides are quicker by long division than by elimination


class Scaled(NamedTuple):
    """A vector, as numerators over one positive denominator."""

    tops: Row
    den: int

    def values(self) -> Vector:
        return quotients(*self)


def scaled(values: Iterable[Exact]) -> Scaled:
    """
    >>> scaled([Fraction(1, 2), 3, Fraction(-1, 3)])
    Scaled(tops=[3, 18, -2], den=6)
    """
    listed: Sequence[Any] = tuple(values)
    den = 1
    try:
        for value in listed:
            if den % value.denominator:
                den = lcm(den, value.denominator)
    except AttributeError:
        den = lcm(*{v.den if type(v) is Surd else 1 if isinstance(v, Extended) else v.denominator for v in listed})
        return Scaled(
            [v * den if isinstance(v, Extended) else v.numerator * (den // v.denominator) for v in listed], den
        )
    return Scaled([value.numerator * (den // value.denominator) for value in listed], den)


def whole(rows: Iterable[Row]) -> bool:
    return INTEGER.issuperset(map(type, chain.from_iterable(rows)))


def combine(rows: Matrix, weights: Row, size: int) -> list[Exact]:
    """The sum of weights[k] * rows[k], which has `size` entries."""
    if not rows or not size:
        return [0] * size
    if len(rows) > _BY_HAND and not whole([weights]) and has_layers(weights) and whole(rows):
        from flint import fmpz_mat

        return times_flint(fmpz_mat(rows).transpose(), weights)
    return [sum(map(mul, weights, column)) for column in zip(*rows)]


def inner(row: Row, weights: Row) -> Exact:
    """The sum of weights[k] * row[k]. Integers give an integer."""
    if len(row) > _BY_HAND and not whole([weights]) and has_layers(weights) and whole([row]):
        return from_layers({root: [sum(map(mul, row, own))] for root, own in layers(weights).items()})[0]
    found: Exact = sum(map(mul, row, weights))
    return found


def times_flint(matrix: Any, vector: Row) -> list[Exact]:
    """A FLINT integer matrix times a vector that has layers. Spare columns are left out."""
    from exactcd.exact.growing import padded

    # One layer at a time: for a product of matrices FLINT goes to residues, as if both factors were long.
    return from_layers({r: (matrix * padded(own, matrix.ncols())).entries() for r, own in layers(vector).items()})


def solve(matrix: Matrix, sides: Matrix) -> tuple[list[Row], int] | None:
    """For each side b the numerators of x with matrix @ x = b, and their denominator. None if singular.

    >>> solve([[2, 1], [1, 3]], [[2, 3]])
    ([[3, 4]], 5)
    """
    size = len(matrix)
    if size > _BY_HAND and all(map(has_layers, sides)):
        if whole(matrix):
            return _solve_in_layers(matrix, sides)
        if all(map(has_layers, matrix)):
            return _solve_with_roots(matrix, sides)
    if 0 < size <= 2 and whole([*matrix, *sides]):
        return _by_cramer(matrix, sides)
    rows = [[*row, *(side[i] for side in sides)] for i, row in enumerate(matrix)]
    if len(_eliminate(rows, size)) < size:
        return None
    last = rows[-1][size - 1] if rows else 1
    columns: list[Row] = [[row[size + k] for row in rows] for k in range(len(sides))]
    if type(last) is int and whole(columns):
        return _over_positive(columns, last)
    tops, den = scaled(divide(top, last) for column in columns for top in column)
    return [tops[k * size : (k + 1) * size] for k in range(len(sides))], den


def _by_cramer(matrix: Sequence[Any], sides: Sequence[Any]) -> tuple[list[Row], int] | None:
    """One or two whole equations, as most questions have."""
    if len(matrix) == 1:
        det, columns = matrix[0][0], list(sides)
    else:
        (a, b), (c, d) = matrix
        det, columns = a * d - b * c, [[d * u - b * v, a * v - c * u] for u, v in sides]
    return _over_positive(columns, det) if det else None


def _over_positive(columns: list[Row], den: int) -> tuple[list[Row], int]:
    return (columns, den) if den > 0 else ([[-top for top in column] for column in columns], -den)


def _solve_in_layers(matrix: Matrix, sides: Matrix) -> tuple[list[Row], int] | None:
    split = [layers(side) for side in sides]
    right = [layer for side in split for layer in side.values()]
    found = (_solve_many if len(right) > len(matrix) // 3 else _solve_few)(matrix, right or [[1] * len(matrix)])
    if found is None:
        return None
    columns = iter(found[0])
    return [from_layers({root: next(columns) for root in side}) for side in split], int(found[1])


def _solve_few(matrix: Matrix, sides: Sequence[Any]) -> tuple[list[Any], Any] | None:
    from flint import fmpz_mat

    try:
        tops, den = fmpz_mat(matrix).solve(fmpz_mat(sides).transpose()).numer_denom()
    except ZeroDivisionError:
        return None
    return tops.transpose().tolist(), den


def _solve_many(matrix: Sequence[Any], sides: Sequence[Any]) -> tuple[list[Any], Any] | None:
    from flint import fmpz_mat

    size, common = len(matrix), gcd(*chain.from_iterable(matrix)) or 1
    matrix = [[entry // common for entry in row] for row in matrix]
    if size >= _LIFTED:
        from exactcd.exact.lifting import lifted

        if found := lifted(matrix, sides):
            return found[0], found[1] * common
    # Elimination takes many sides in its stride, where FLINT's `solve` lifts each by itself.
    tops, den, _ = fmpz_mat([[*row, *side] for row, side in zip(matrix, zip(*sides))]).rref()
    if not tops[size - 1, size - 1]:
        return None
    return (tops if den > 0 else -tops).transpose().tolist()[size:], abs(den) * common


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
