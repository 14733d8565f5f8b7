"""Numbers built from one real root of a polynomial."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from flint import arb, arb_poly, ctx, fmpq_mat, fmpq_poly, fmpz_poly

from exactcd import limits
from exactcd.errors import InputError
from exactcd.exact.integers import from_flint, to_flint
from exactcd.exact.scalar import Exact, Extended, Scalar, approximate
from exactcd.exact.surd import Quotient, Surd, sqrt

Polynomial = tuple[int, ...]  # irreducible, from the constant up


@lru_cache(maxsize=256)
def _root_balls(polynomial: Polynomial, precision: int) -> list[Any]:
    """Disjoint enclosures of the real roots, rising."""
    with ctx.workprec(precision):
        return [root.real for root, _ in fmpz_poly(list(polynomial)).complex_roots() if root.imag.is_zero()]


class Algebraic(Extended):
    """A polynomial `element` in the real root of `modulus` with the given index, counted from 0."""

    rank = 3

    def __init__(self, element: Any, modulus: Polynomial, index: int) -> None:
        self.element = element
        self.modulus = modulus
        self.index = index

    def __repr__(self) -> str:
        return f"Algebraic({self.element}, {self.modulus}, {self.index})"

    def _with(self, element: Any) -> Scalar:
        if element.degree() >= len(self.modulus) - 1:
            element %= fmpq_poly(list(self.modulus))
        return Algebraic(element, self.modulus, self.index) if element.degree() > 0 else from_flint(element[0])

    def _in_field(self, other: Exact) -> Any:
        """The other number as a polynomial in this root, if it plainly is one."""
        if not isinstance(other, Extended):
            return to_flint(other)
        if isinstance(other, Algebraic) and (other.modulus, other.index) == (self.modulus, self.index):
            return other.element
        return None

    def plus(self, other: Exact) -> Scalar:
        element = self._in_field(other)
        return _across_fields(self, other, product=False) if element is None else self._with(self.element + element)

    def times(self, other: Exact) -> Scalar:
        element = self._in_field(other)
        return _across_fields(self, other, product=True) if element is None else self._with(self.element * element)

    def inverse(self) -> Scalar:
        return self._with(self.element.xgcd(fmpq_poly(list(self.modulus)))[1])

    def height(self) -> int:
        return len(self.modulus) * int(self.element.numer().height_bits() + max(self.modulus).bit_length())

    def equals(self, other: Extended) -> bool:
        if (element := self._in_field(other)) is not None:
            return bool(self.element == element)
        if abs(self.approximate(64) - other.approximate(64)) > 4:
            return False
        return self.as_root == other.as_root if isinstance(other, Algebraic) else not self - other

    def approximate(self, bits: int) -> int:
        precision = 256
        while True:
            if precision > bits:
                with ctx.workprec(precision):
                    root = _root_balls(self.modulus, precision)[self.index]
                    ball = arb_poly(self.element.numer())(root) / self.element.denom() * arb(2) ** bits
                    if ball.rad() < 1 and abs(ball) < arb(2) ** (precision - 2):
                        return int(ball.mid().floor().unique_fmpz())
            precision *= 4

    def _matrix(self) -> Any:
        """Multiplication by this number, as a linear map of its field."""
        modulus, size = fmpq_poly(list(self.modulus)), len(self.modulus) - 1
        rows = [self.element]
        while len(rows) < size:
            rows.append(rows[-1].left_shift(1) % modulus)
        return fmpq_mat([[row[i] for i in range(size)] for row in rows])

    @cached_property
    def as_root(self) -> tuple[Polynomial, int]:
        """The number's own minimal polynomial, and which of its real roots it is."""
        root = _nearest(_real_roots(self._matrix().charpoly()), self.approximate)
        return root.modulus, root.index


def _real_roots(polynomial: Any) -> list[Any]:
    """The distinct real roots: `Fraction`s and `Algebraic`s."""
    roots: list[Any] = []
    for factor, _ in polynomial.numer().factor()[1]:
        modulus = tuple(int(c) for c in factor.coeffs())
        if len(modulus) == 2:
            roots.append(Fraction(-modulus[0], modulus[1]))
        else:
            count = len(_root_balls(modulus, 256))
            roots += [Algebraic(fmpq_poly([0, 1]), modulus, index) for index in range(count)]
    return roots


def _nearest(roots: list[Any], target: Any) -> Any:
    """The one root that target(bits), an approximation within 2, closes in on."""
    bits = 64
    while len(roots) > 1:
        near = target(bits)
        roots = [root for root in roots if abs(approximate(root, bits) - near) <= 4]
        bits *= 2
    return roots[0]


def _simplest(root: Any) -> Scalar:
    if isinstance(root, Algebraic) and len(root.modulus) == 3:
        c, b, a = root.modulus
        return (-b + (2 * root.index - 1) * sqrt(Fraction(b * b - 4 * a * c))) / (2 * a)
    return root  # type: ignore[no-any-return]


def real_roots(coefficients: Sequence[Fraction]) -> list[Scalar]:
    """The distinct real roots of a polynomial given from its constant up, rising.

    >>> real_roots([Fraction(c) for c in (0, -2, 0, 1)])
    [Surd({2: -1}, 1), Fraction(0, 1), Surd({2: 1}, 1)]
    """
    return [_simplest(root) for root in sorted(_real_roots(fmpq_poly([to_flint(c) for c in coefficients])))]


def _across_fields(left: Algebraic, right: Exact, *, product: bool) -> Scalar:
    """A sum or product is an eigenvalue of the Kronecker sum or product of the two matrices."""
    if isinstance(right, Quotient):
        return (left * right.top if product else left * right.bottom + right.top) / _as_algebraic(right.bottom)
    other = _as_algebraic(right)
    if not isinstance(other, Algebraic):
        return left * other if product else left + other
    a, b = left._matrix().tolist(), other._matrix().tolist()
    if len(a) * len(b) > 2 * limits.ROOT_DEGREE:
        raise InputError("the exact value needs a polynomial of too high a degree", "ask for `beta` instead")
    pairs = [(i, k) for i in range(len(a)) for k in range(len(b))]
    matrix = fmpq_mat(
        [
            [a[i][j] * b[k][m] if product else a[i][j] * int(k == m) + b[k][m] * int(i == j) for j, m in pairs]
            for i, k in pairs
        ]
    )
    spare = (abs(left.approximate(0)) + abs(other.approximate(0)) + 8).bit_length() + 2

    def target(bits: int) -> int:
        x, y = left.approximate(bits + spare), other.approximate(bits + spare)
        return x * y >> bits + 2 * spare if product else x + y >> spare

    return _simplest(_nearest(_real_roots(matrix.charpoly()), target))


def _as_algebraic(value: Exact) -> Exact:
    if not isinstance(value, Surd):
        return value
    return sum(
        Fraction(c, value.den) * (Algebraic(fmpq_poly([0, 1]), (-r, 0, 1), 1) if r > 1 else 1)
        for r, c in sorted(value.terms.items(), reverse=True)
    )
