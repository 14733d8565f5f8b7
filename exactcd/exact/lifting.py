"""Integer systems with many right-hand sides, by long division in BLAS.

FLINT works through long numbers for each side, or eliminates in them. Here one product of small matrices gives the
next digit of every unknown. Floats suggest the digits, and an exact remainder of zero proves them.
"""

from collections.abc import Sequence
from math import lcm
from random import Random
from typing import Any

import numpy
from flint import fmpz_mat

_SMALL_FACTORS = lcm(*range(1, 33)) * 1000


def lifted(matrix: Sequence[Sequence[Any]], sides: Sequence[Sequence[int]]) -> tuple[list[list[int]], int] | None:
    """For each side the numerators of x, and their denominator. None if floats can't hold or invert the matrix.

    >>> (x, z), den = lifted([[2, 1], [1, 3]], [[2, 3], [5, 0]])
    >>> [5 * top / den for top in x + z]
    [3.0, 4.0, 15.0, -5.0]
    """
    norm = max(sum(map(abs, row)) for row in matrix)
    width = next((width for width in (2, 1) if norm << 8 * width < 2**52), 0)  # of a digit, in bytes
    if not width:
        return None
    # One mixture of the sides has the denominator of them all, but for a small factor that may cancel by chance.
    draw, floats = Random(0).getrandbits, numpy.array(matrix, dtype=float)
    mixture = fmpz_mat([[draw(20) for _ in sides]]) * fmpz_mat(sides)
    try:
        den = int(fmpz_mat(matrix).solve(mixture.transpose()).numer_denom()[1]) * _SMALL_FACTORS
        inverse = numpy.linalg.inv(floats)
    except (ZeroDivisionError, numpy.linalg.LinAlgError):
        return None
    size, base = len(matrix), 256**width
    digits = _digits([den * entry for side in sides for entry in side], width)
    rest = numpy.zeros((len(sides), size))
    # With digits up to `base`, no partial sum of the product reaches 2**52. So if a remainder is below 2**52 too,
    # nothing in its step was rounded, and the remainder before it was smaller: a last one of zero proves them all.
    for place in digits[::-1]:
        rest = rest * base + place.reshape(rest.shape)
        guess = numpy.rint(rest @ inverse.T)
        if not abs(guess).max() <= base:
            return None
        rest -= guess @ floats.T
        place[:] = guess.ravel()
    if rest.any():
        return None
    tops = _numbers(digits, width)
    return [tops[start : start + size] for start in range(0, len(tops), size)], den


def _digits(numbers: list[int], width: int) -> Any:
    """A row for each place, from the lowest up, with two to spare. Digits have their number's sign."""
    count = max(map(int.bit_length, numbers)) // (8 * width) + 3
    digits = numpy.zeros((count, len(numbers)), numpy.int32)
    for i, number in enumerate(numbers):
        if number:
            digits[:, i] = numpy.frombuffer(abs(number).to_bytes(count * width, "little"), f"<u{width}")
            digits[:, i] *= 1 if number > 0 else -1
    return digits


def _numbers(digits: Any, width: int) -> list[int]:
    """The numbers with these digits, of either sign. Carrying into one more place gives two's complement."""
    places, carry = numpy.empty((len(digits) + 1, digits.shape[1]), f"<u{width}"), 0
    for i, place in enumerate([*digits, 0]):
        carry = carry + place
        places[i] = carry
        carry >>= 8 * width
    data, step = places.T.tobytes(), len(places) * width
    return [int.from_bytes(data[at : at + step], "little", signed=True) for at in range(0, len(data), step)]
