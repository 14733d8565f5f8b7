"""The rational type that the package computes with, and its boundary with the standard library's.

quicktions' `Fraction` is the standard one compiled, and several times as quick on hand-sized numbers. The two mix and
compare equal, but neither is an instance of the other. Users pass and get the standard one.
"""

from fractions import Fraction as Standard
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Fraction = Standard
else:
    from quicktions import Fraction

__all__ = ["Fraction", "Standard"]
