"""The line that the path follows while its active set and signs stay fixed."""

from typing import Any, NamedTuple

from exactcd.exact import Exact
from exactcd.exact.layers import from_layers, has_layers
from exactcd.exact.linear import Row, combine, solve
from exactcd.exact.surd import parts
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
        c = self.problem.c
        outside = [j for j in range(len(c)) if j not in signs]
        active, (first, second), den, (fit, b) = self._solved(signs, outside)
        u: list[Exact] = [0] * len(c)
        v = u.copy()
        for j, one, two in zip(active, first, second):
            u[j], v[j] = one, two
        return Line(u, v, den, {j: c[j] * den - own for j, own in zip(outside, fit)}, dict(zip(outside, b)))

    def _solved(self, signs: dict[int, int], outside: list[int]) -> tuple[list[int], list[Row], int, list[Row]]:
        """The active coordinates, u and v on them, den, and the rows outside of Au and Av."""
        problem, active = self.problem, list(signs)
        rows, sides = problem.rows(active), [[problem.c[j] for j in active], [signs[j] * problem.l1[j] for j in active]]
        found = solve([[row[j] for j in active] for row in rows], sides)
        assert found is not None
        rows = [[row[j] for j in outside] for row in rows]
        return active, *found, [combine(rows, x, len(outside)) for x in found[0]]


class _Updated(Lines):
    """From one knot to the next u and v change by one pivot, so nothing is solved afresh."""

    def __init__(self, problem: Quadratic) -> None:
        super().__init__(problem)
        self._restart()

    def _restart(self) -> None:
        from flint import fmpz_mat

        from exactcd.exact.inverse import Inverse

        self._inverse = Inverse()
        self._places: dict[int, int] = {}
        self._signs: dict[int, int] = {}
        self._cross = fmpz_mat(len(self.problem.c), 0)  # the columns of A by place, with zeros in the active rows
        # The layers of u and of v. Each has its right-hand side as a row, and its solution as a column.
        self._layers: list[dict[int, list[Any]]] = [{1: [fmpz_mat(1, 0), fmpz_mat(0, 1)]} for _ in "uv"]

    def _solved(self, signs: dict[int, int], outside: list[int]) -> tuple[list[int], list[Row], int, list[Row]]:
        if len(self._inverse.norms) > 3 * len(signs) + 16:
            self._restart()
        for j in [j for j, side in self._signs.items() if signs.get(j) != side]:
            self._leave(j)
        for j in [j for j in signs if j not in self._signs]:
            self._join(j, signs[j])
        cross, places = self._cross, [self._places[j] for j in signs]
        solutions: list[Row] = []
        products: list[Row] = []
        for side in self._layers:
            solutions.append(from_layers({root: [x[i, 0] for i in places] for root, (_, x) in side.items()}))
            found = {root: cross * x for root, (_, x) in side.items()}
            products.append(from_layers({root: [own[j, 0] for j in outside] for root, own in found.items()}))
        return list(signs), solutions, int(self._inverse.det), products

    def _join(self, j: int, sign: int) -> None:
        from flint import fmpz_mat

        from exactcd.exact.growing import with_room

        problem, places, active = self.problem, self._places, self._signs
        (row,), place = problem.rows([j]), places.setdefault(j, len(places))
        active[j] = sign
        self._cross = cross = with_room(self._cross, len(row), len(places))
        for i in range(len(places)):
            cross[j, i] = 0
        for k, entry in enumerate(row):
            if k not in active:
                cross[k, place] = entry
        room = cross.ncols()  # which is the inverse's too, as both grow by one rule
        for side, value in zip(self._layers, (problem.c[j], sign * problem.l1[j])):
            terms = parts(value)[0]
            for root in terms.keys() - side.keys():
                side[root] = [fmpz_mat(1, room), fmpz_mat(room, 1)]
            for root, (right, x) in side.items():
                right, _ = side[root] = [with_room(right, 1, room), with_room(x, room, 1)]
                right[0, place] = terms.get(root, 0)
        self._pivot(self._inverse.det, self._inverse.join(place, [row[k] for k in places]), 1)

    def _leave(self, j: int) -> None:
        del self._signs[j]
        (row,) = self.problem.rows([j])
        for k, place in self._places.items():
            self._cross[j, place] = row[k]
        self._pivot(self._inverse.det, self._inverse.leave(self._places[j], len(self._places)), -1)

    def _pivot(self, before: Any, z: Any, sign: int) -> None:
        det = self._inverse.det
        for side in self._layers:
            for layer in side.values():
                right, x = layer
                layer[1] = (x * det + z * (sign * (right * z)[0, 0])) / before


def lines(problem: Quadratic) -> Lines:
    large = len(problem.c) > _SOLVED_AFRESH and problem.whole and has_layers(problem.c) and has_layers(problem.l1)
    return _Updated(problem) if large else Lines(problem)
