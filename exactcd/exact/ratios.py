"""The largest of many ratios, with few long multiplications."""

from collections.abc import Mapping
from typing import TypeVar

from exactcd.exact.scalar import ONE, Exact, approximate, divide, sign
from exactcd.exact.surd import Quotient, Surd

K = TypeVar("K")
Ratio = tuple[Exact, Exact]  # the second is positive


def _near(top: Exact, bottom: Exact) -> int:
    return approximate(Quotient(ONE * top, bottom) if isinstance(bottom, Surd) else divide(top, bottom), 64)


def largest(ratios: Mapping[K, Ratio]) -> list[K]:
    """The keys of the largest ratio.

    >>> largest({"a": (1, 3), "b": (2, 5), "c": (4, 10)})
    ['b', 'c']
    """
    if len(ratios) < 2:
        return list(ratios)
    near = {
        key: (top << 64) // bottom if type(top) is int and type(bottom) is int else _near(top, bottom)
        for key, (top, bottom) in ratios.items()
    }
    floor = max(near.values(), default=0) - 4
    best: list[K] = []
    for key in [key for key, value in near.items() if value >= floor]:
        order = sign(ratios[key][0] * ratios[best[0]][1] - ratios[best[0]][0] * ratios[key][1]) if best else 1
        best = [key] if order > 0 else [*best, key] if order == 0 else best
    return best
