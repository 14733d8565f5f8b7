"""The boundary with FLINT's integers, and digits of any length."""

import numbers
from collections.abc import Iterable, Sequence
from math import gcd
from typing import Any, NamedTuple

from exactcd.exact.rational import Fraction
from exactcd.exact.scalar import ZERO, Exact, Scalar, divide

# Python's own conversions are quadratic, and refuse long numbers by a limit that may be as low as 640.
_SHORT_DIGITS = 600
_SHORT_BITS = 1900
_QUICK_GCD_BITS = 700
_FEW = 4


class _LowestTerms(NamedTuple):
    """A rational number that `Fraction` takes over as it is, with no second gcd."""

    numerator: int
    denominator: int


numbers.Rational.register(_LowestTerms)


def fraction(top: Any, bottom: Any) -> Fraction:
    """top/bottom for Python's or FLINT's integers. FLINT's gcd is far quicker on long ones."""
    if type(bottom) is int and bottom.bit_length() < _QUICK_GCD_BITS:
        return Fraction(int(top), bottom)
    from flint import fmpq

    return from_flint(fmpq(top, bottom))


def lowest_terms(tops: Sequence[int], bottom: int) -> list[tuple[int, int]]:
    """The numerator and denominator of each top/bottom, for a positive bottom.

    >>> lowest_terms([2, -3, 5], 6)
    [(1, 3), (-1, 2), (5, 6)]
    """
    shared = bottom
    if len(tops) > _FEW and bottom.bit_length() >= _QUICK_GCD_BITS:
        from flint import fmpz

        # What a top shares with the bottom divides the product of all tops. So one long gcd leaves only short ones.
        product, modulus = fmpz(1), fmpz(bottom)
        for top in tops:
            product = product * top % modulus
        shared = int(product.gcd(modulus))
    commons = [gcd(top, shared) for top in tops]
    bottoms = {common: bottom // common for common in set(commons)}
    return [(top // common, bottoms[common]) for top, common in zip(tops, commons)]


def common_factor(first: int, others: Iterable[int]) -> int:
    for other in others:
        if first == 1:
            break
        if first.bit_length() < _QUICK_GCD_BITS:
            first = gcd(first, other)
        else:
            from flint import fmpz

            first = int(fmpz(first).gcd(other))
    return first


def quotient(top: Exact, bottom: Exact) -> Scalar:
    """Exact division of numbers that may be long."""
    return fraction(top, bottom) if type(top) is int and type(bottom) is int else divide(top, bottom)


def quotients(tops: Iterable[Exact], bottom: int) -> tuple[Scalar, ...]:
    whole = Fraction if bottom.bit_length() < _QUICK_GCD_BITS else fraction
    return tuple([ZERO if not top else whole(top, bottom) if type(top) is int else top / bottom for top in tops])  # type: ignore[misc]


def from_flint(value: Any) -> Fraction:
    return Fraction(_LowestTerms(int(value.p), int(value.q)))  # type: ignore[call-overload,no-any-return]


def to_flint(value: int | Fraction) -> Any:
    from flint import fmpq

    return fmpq(value.numerator, value.denominator)


def to_digits(number: int) -> str:
    if number.bit_length() < _SHORT_BITS:
        return str(number)
    from flint import fmpz

    return str(fmpz(number))


def from_digits(digits: str) -> int:
    if len(digits) < _SHORT_DIGITS:
        return int(digits)
    from flint import fmpz

    return int(fmpz(digits))
