"""Exact rounding to decimal places."""

from fractions import Fraction

from exactcd.exact.scalar import Scalar, floor, sign


def unit(places: int) -> Fraction:
    """One unit in the last of so many decimal places."""
    return Fraction(1, 10**places) if places >= 0 else Fraction(10**-places)


def rounded(value: Scalar, places: int) -> Fraction:
    """The nearest decimal, away from zero at a tie.

    >>> rounded(Fraction(-1, 8), 2)
    Fraction(-13, 100)
    """
    step = unit(places)
    return sign(value) * ((floor(2 * abs(value) / step) + 1) // 2) * step


def truncated(value: Scalar, places: int) -> Fraction:
    step = unit(places)
    return sign(value) * floor(abs(value) / step) * step


def magnitude(value: Scalar) -> int:
    """The power of ten of a nonzero value's first digit.

    >>> magnitude(Fraction(1, 100)), magnitude(Fraction(999))
    (-2, 2)
    """
    size = abs(value)
    bits = floor(size).bit_length() if size >= 1 else -floor(1 / size).bit_length()
    power = bits * 30103 // 100000
    while size < unit(-power):
        power -= 1
    while size >= unit(-power - 1):
        power += 1
    return power


def decimal_places(value: Fraction) -> int | None:
    """How many places write the value in full; None if its decimal never ends."""
    den = value.denominator
    twos = (den & -den).bit_length() - 1
    fives = ((den >> twos).bit_length() * 10**9) // 2321928095  # log2(5), a little over
    return max(twos, fives) if den >> twos == 5**fives else None
