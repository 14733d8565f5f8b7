"""The line that the path follows while its active set and signs stay fixed."""

from typing import Any, NamedTuple

from exactcd.exact import Exact
from exactcd.exact.linear import Layers, Row, combine, solve
from exactcd.model.form import Quadratic

_SOLVED_AFRESH = 12  # up to this many coordinates, solving each time is quicker than keeping an inverse


class Line(NamedTuple):
    """x = (u - lambda v)/den, and for each inactive coordinate c - Ax = (a + lambda b)/den."""

    u: Row
    v: Row
    den: int
    a: dict[int, Exact]
    b: dict[int, Exact]


class Lines:
    def __init__(self, problem: Quadratic) -> None:
        self.problem = problem

    def line(self, signs: dict[int, int]) -> Line:
        problem, size, active = self.problem, len(self.problem.c), list(signs)
        u, v, den = self._solved(signs)
        outside = [j for j in range(size) if j not in signs]
        rows = [[row[j] for j in outside] for row in problem.rows(active)]
        fit, b = (combine(rows, [side[j] for j in active], len(outside)) for side in (u, v))
        return Line(u, v, den, {j: problem.c[j] * den - own for j, own in zip(outside, fit)}, dict(zip(outside, b)))

    def _solved(self, signs: dict[int, int]) -> tuple[Row, Row, int]:
        problem, active = self.problem, list(signs)
        sides = [[problem.c[j] for j in active], [signs[j] * problem.l1[j] for j in active]]
        found = solve([[row[j] for j in active] for row in problem.rows(active)], sides)
        assert found is not None
        u, v = (dict(zip(active, column)) for column in found[0])
        return [u.get(j, 0) for j in range(len(problem.c))], [v.get(j, 0) for j in range(len(problem.c))], found[1]


class _Updated(Lines):
    """From one knot to the next u and v change by one pivot, so nothing is solved afresh."""

    def __init__(self, problem: Quadratic) -> None:
        super().__init__(problem)
        self._c, self._l1 = Layers(problem.c), Layers(problem.l1)
        self._first = len(self._c.roots)
        self._restart()

    def _restart(self) -> None:
        from flint import fmpz_mat

        from exactcd.exact.inverse import Inverse

        size, width = len(self.problem.c), self._first + len(self._l1.roots)
        self._inverse, self._signs = Inverse(size), dict[int, int]()
        self._sides, self._solutions = fmpz_mat(size, width), fmpz_mat(size, width)

    def _solved(self, signs: dict[int, int]) -> tuple[Row, Row, int]:
        if len(self._inverse.norms) > 3 * len(signs) + 16:
            self._restart()
        for j, side in list(self._signs.items()):
            if signs.get(j) != side:
                del self._signs[j]
                self._pivot(self._inverse.det, self._inverse.leave(j), -1)
        for j, side in signs.items():
            if j not in self._signs:
                self._signs[j] = side
                for k, entry in enumerate([*self._c.rows[j], *(side * own for own in self._l1.rows[j])]):
                    self._sides[j, k] = entry
                self._pivot(self._inverse.det, self._inverse.join(j, self.problem.rows([j])[0]), 1)
        rows, first = self._solutions.tolist(), self._first
        u = self._c.entries([row[:first] for row in rows])
        return u, self._l1.entries([row[first:] for row in rows]), int(self._inverse.det)

    def _pivot(self, before: Any, z: Any, side: int) -> None:
        self._solutions = (self._solutions * self._inverse.det + z.transpose() * (z * self._sides * side)) / before


def lines(problem: Quadratic) -> Lines:
    sides = (problem.c, problem.l1)
    large = len(problem.c) > _SOLVED_AFRESH and problem.whole and all(map(Layers.hold, sides))
    return _Updated(problem) if large else Lines(problem)
