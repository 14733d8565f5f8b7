"""Rational functions of lambda, as scalars that the whole engine can run on."""

from itertools import zip_longest
from typing import NamedTuple

from exactcd.exact.integers import from_flint, to_flint
from exactcd.exact.rational import Fraction
from exactcd.exact.scalar import ONE, ZERO, Exact, Extended, Scalar, Vector, dot, height, sign


class Beside(NamedTuple):
    """Just above (side 1) or just below (side -1) a point."""

    point: Scalar
    side: int


class Formula(Extended):
    """top/bottom in lowest terms, coefficients from the constant up, with bottom monic.

    Its sign is the sign that it has beside one point. A lasso solved for the variable itself
    therefore takes the branches of that point, and gives the formula for that stretch of the path.
    """

    __slots__ = ("beside", "bottom", "top")
    rank = 4

    def __init__(self, top: Vector, bottom: Vector, beside: Beside) -> None:
        self.top = top
        self.bottom = bottom
        self.beside = beside

    def __repr__(self) -> str:
        return f"Formula({self.top}, {self.bottom})"

    def plus(self, other: Exact) -> Scalar:
        top, bottom = _parts(other)
        if bottom == self.bottom:
            return formula(_add(self.top, top), bottom, self.beside)
        top = _add(_multiply(self.top, bottom), _multiply(top, self.bottom))
        return formula(top, _multiply(self.bottom, bottom), self.beside)

    def times(self, other: Exact) -> Scalar:
        if not isinstance(other, Formula):
            return Formula(tuple(c * other for c in self.top), self.bottom, self.beside)
        return formula(_multiply(self.top, other.top), _multiply(self.bottom, other.bottom), self.beside)

    def inverse(self) -> Scalar:
        return formula(self.bottom, self.top, self.beside)

    def height(self) -> int:
        return sum(map(height, self.top + self.bottom))

    def equals(self, other: Extended) -> bool:
        return isinstance(other, Formula) and self._identity() == other._identity()

    def _identity(self) -> tuple[Vector, Vector, Beside]:
        return self.top, self.bottom, self.beside

    def __hash__(self) -> int:
        return hash(self._identity())

    def sign(self) -> int:
        return _sign_beside(self.top, self.beside) * _sign_beside(self.bottom, self.beside)

    def compare(self, other: Exact) -> int:
        return sign(self - other)

    @property
    def degree(self) -> int:
        return max(len(self.top), len(self.bottom)) - 1


def variable(point: Scalar, side: int = 1) -> Formula:
    """Lambda itself.

    >>> x = variable(2 * ONE)
    >>> x > 2, x < 2 + ONE / 1000, (x * x - 1) / (x - 1) - x
    (True, True, Fraction(1, 1))
    """
    return Formula((ZERO, ONE), (ONE,), Beside(point, side))


def formula(top: Vector, bottom: Vector, beside: Beside) -> Scalar:
    if not top:
        return ZERO
    if len(top) > 1 and len(bottom) > 1:
        common = _gcd(top, bottom)
        top, bottom = _divide(top, common)[0], _divide(bottom, common)[0]
    if (lead := bottom[-1]) != 1:
        top, bottom = tuple(c / lead for c in top), tuple(c / lead for c in bottom)
    return top[0] if len(top) == len(bottom) == 1 else Formula(top, bottom, beside)


def _gcd(left: Vector, right: Vector) -> Vector:
    """Euclid's algorithm, whose remainders swell quickly; so FLINT takes over where it can."""
    rational = [[c for c in side if isinstance(c, Fraction)] for side in (left, right)]
    if min(len(left), len(right)) > 3 and sum(map(len, rational)) == len(left) + len(right):
        from flint import fmpq_poly

        first, second = (fmpq_poly([to_flint(c) for c in side]) for side in rational)
        return tuple(map(from_flint, first.gcd(second).coeffs()))
    while right:
        left, right = tuple(c / right[-1] for c in right), _divide(left, right)[1]
    return left


def _parts(value: Exact) -> tuple[Vector, Vector]:
    return (value.top, value.bottom) if isinstance(value, Formula) else ((ONE * value,), (ONE,))


def _trimmed(coefficients: list[Scalar]) -> Vector:
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return tuple(coefficients)


def _add(left: Vector, right: Vector) -> Vector:
    return _trimmed([a + b for a, b in zip_longest(left, right, fillvalue=ZERO)])


def _multiply(left: Vector, right: Vector) -> Vector:
    return tuple(
        dot(left[max(0, power - len(right) + 1) :], right[power::-1]) for power in range(len(left) + len(right) - 1)
    )


def _divide(top: Vector, bottom: Vector) -> tuple[Vector, Vector]:
    """Quotient and remainder."""
    rest = list(top)
    quotient = []
    for shift in range(len(top) - len(bottom), -1, -1):
        quotient.append(factor := rest.pop() / bottom[-1])
        for power, coefficient in enumerate(bottom[:-1]):
            rest[shift + power] -= factor * coefficient
    return tuple(reversed(quotient)), _trimmed(rest)


def _sign_beside(polynomial: Vector, beside: Beside) -> int:
    """The sign of the first Taylor term that is not zero."""
    flip = 1
    while True:
        polynomial, value = _divide(polynomial, (-beside.point, ONE))
        if value:
            return flip * sign(value[0])
        flip *= beside.side
