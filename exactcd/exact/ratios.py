"""The largest of many ratios, with few long multiplications."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from exactcd.exact.linear import whole
from exactcd.exact.scalar import ONE, Exact, approximate, divide, sign
from exactcd.exact.surd import Quotient, Surd, enclosed

K = TypeVar("K")
Ratio = tuple[Exact, Exact]  # the second is positive


def _bounds(top: Exact, bottom: Exact) -> tuple[int, int]:
    """Integers on either side of top/bottom times 2**64."""
    if {type(top), type(bottom)} <= {int, Surd}:
        ((a, a_error), a_den), ((b, b_error), b_den) = enclosed(top), enclosed(bottom)
        if a > a_error << 32 and b > b_error << 32:
            low = ((a - a_error) * b_den << 64) // ((b + b_error) * a_den)
            return low, ((a + a_error) * b_den << 64) // ((b - b_error) * a_den) + 1
    near = approximate(Quotient(ONE * top, bottom) if isinstance(bottom, Surd) else divide(top, bottom), 64)
    return near - 2, near + 2


def largest(ratios: Mapping[K, Ratio]) -> list[K]:
    """The keys of the largest ratio.

    >>> largest({"a": (1, 3), "b": (2, 5), "c": (4, 10)})
    ['b', 'c']
    """
    if len(ratios) < 2:
        return list(ratios)
    pairs: Collection[Any] = ratios.values()
    if whole(pairs):
        highs = [(top << 64) // bottom for top, bottom in pairs]
        floor = max(highs)
    else:
        bounds = [_bounds(*ratio) for ratio in pairs]
        highs, floor = [high for _, high in bounds], max(bounds)[0]
    best: list[K] = []
    for key in [key for key, high in zip(ratios, highs) if high >= floor]:
        order = sign(ratios[key][0] * ratios[best[0]][1] - ratios[best[0]][0] * ratios[key][1]) if best else 1
        best = [key] if order > 0 else [*best, key] if order == 0 else best
    return best
