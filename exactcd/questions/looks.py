"""What a student who has done no work can see in a list of choices."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exactcd.exact import Value
from exactcd.exact.values import entries
from exactcd.notation import plain
from exactcd.questions.rules import on_grid

# Ways to guess. Each gives every choice a score, and picks the highest.
GUESSES = (
    "the simplest numbers",
    "the shortest",
    "the longest",
    "the smallest in size",
    "the largest in size",
    "the middle one in length",
    "the middle one in size",
    "the one with most zeros",
    "the commonest entries",
    "the commonest denominators",
    "the commonest signs",
    "the odd one out",
    "the one with its double and half",
    "the second smallest in size",
    "the nearest to all the others",
)
_ROOT_HEIGHT = 100  # a square root looks as plain as a fraction whose parts add up to this


class Look:
    """A choice, and its features."""

    def __init__(self, value: Value, mistake: str = "") -> None:
        self.value, self.mistake = value, mistake
        self.entries = own = entries(value)
        self.grid = grid = on_grid(value)
        self.denominators = [e.denominator if type(e) is Fraction else 0 for e in own]
        self.length = sum([len((str(e) if type(e) is Fraction else plain(e)).lstrip("-")) for e in own])
        self.height = sum([abs(e.numerator) + e.denominator if type(e) is Fraction else _ROOT_HEIGHT for e in own])
        self.size = sum(map(abs, grid))
        self.signs = tuple([(g > 0) - (g < 0) for g in grid])
        self.zeros = self.signs.count(0)
        self.whole = max(self.denominators) == 1


def _votes(rows: Sequence[Sequence[Any]]) -> list[int]:
    """For each row, how often its entries come up in their places."""
    votes = [0] * len(rows)
    for column in zip(*rows):
        votes = [before + column.count(entry) for before, entry in zip(votes, column)]
    return votes


def _nearness(rows: Sequence[Sequence[int]]) -> list[int]:
    """For each row, minus its distances from the others."""
    nearness = [0] * len(rows)
    for column in zip(*rows):
        nearness = [before - sum([abs(entry - other) for other in column]) for before, entry in zip(nearness, column)]
    return nearness


def _is_median(values: list[int]) -> list[int]:
    median = sorted(values)[len(values) // 2]
    return [value == median for value in values]


def scores(looks: Sequence[Look]) -> list[list[int]]:
    """For each of the `GUESSES`, the score of every choice."""
    lengths, sizes = [own.length for own in looks], [own.size for own in looks]
    wholes, signs = [own.whole for own in looks], [own.signs for own in looks]
    second = sorted(sizes)[1]
    coarse = [(size + 50) // 100 for size in sizes]
    doubled = [(2 * size + 50) // 100 for size in sizes]
    return [
        [-own.height for own in looks],
        [-length for length in lengths],
        lengths,
        [-size for size in sizes],
        sizes,
        _is_median(lengths),
        _is_median(sizes),
        [own.zeros for own in looks],
        _votes([own.grid for own in looks]),
        _votes([own.denominators for own in looks]),
        _votes(signs),
        [(wholes.count(whole) == 1) + (signs.count(own) == 1) for whole, own in zip(wholes, signs)],
        [(twice in coarse) + (size in doubled) for size, twice in zip(coarse, doubled)],
        [size == second for size in sizes],
        _nearness([own.grid for own in looks]),
    ]


def ties_at_top(looks: Sequence[Look]) -> list[int]:
    """For each guess, among how many it leaves the first choice; 0 if it passes that choice over."""
    return [own.count(own[0]) if own[0] == max(own) else 0 for own in scores(looks)]
