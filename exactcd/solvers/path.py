"""The lasso path, from the largest lambda down to zero, right through ties."""

from collections.abc import Iterator
from typing import NamedTuple

from exactcd.exact import ZERO, Exact, Extended, Scalar, Vector, divide, sign
from exactcd.exact.formula import variable
from exactcd.exact.integers import quotient
from exactcd.exact.linear import Row, Scaled, scaled
from exactcd.exact.rational import Fraction
from exactcd.exact.ratios import largest
from exactcd.model.form import Quadratic
from exactcd.solvers.active_set import basis, block, dense, minimize
from exactcd.solvers.lines import lines


class Segment(NamedTuple):
    """For lambda from `high` (None for infinity) down to `low`, x = (constant - lambda * slope) / den."""

    high: Scalar | None
    low: Scalar
    constant: Row
    slope: Row
    den: int
    bends: bool  # whether the fit changes direction at `high`. If not, tied columns only traded places
    tied: bool  # whether a column outside is at its bound throughout, so that there may be other minimizers

    def at(self, lam: Scalar) -> Scaled:
        (top,), bottom = scaled([lam])
        return Scaled(
            [u * bottom - top * v if v else u * bottom for u, v in zip(self.constant, self.slope)], self.den * bottom
        )

    def formulas(self) -> Vector:
        """Each coordinate as a formula in lambda."""
        lam = variable(self.low)
        return tuple(quotient(u, self.den) - lam * quotient(v, self.den) for u, v in zip(self.constant, self.slope))

    def approximately(self) -> list[float]:
        """x at the lower end, for a plot."""
        lam = Fraction(float(self.low)) if isinstance(self.low, Extended) else self.low
        tops, den = self.at(lam)
        return [top / den if isinstance(top, int) else float(divide(top, den)) for top in tops]

    @property
    def support(self) -> list[int]:
        return [j for j, (u, v) in enumerate(zip(self.constant, self.slope)) if u or v]


def segments(problem: Quadratic) -> Iterator[Segment]:
    """The path of the problem whose L1 penalties are lambda times its own."""
    size, weights = len(problem.c), problem.l1
    signs = dict.fromkeys(basis(problem, [j for j in range(size) if not weights[j]]), 0)
    high: Scalar | None = None
    before: tuple[dict[int, Exact], int] | None = None
    along = lines(problem)
    while True:
        u, v, den, a, b = along.line(signs)
        # As lambda falls, an active x_j reaches 0 if it would have the wrong sign at lambda = 0, and the pull
        # (a_j + lambda b_j)/den on an inactive one reaches its bound if it would not vanish there.
        events: dict[int, tuple[Exact, Exact]] = {}
        riding = {}
        for j, side in signs.items():
            if side and (u[j] < 0 if side > 0 else u[j] > 0):
                events[j] = (-u[j], -v[j]) if side > 0 else (u[j], v[j])
        for j, pull in a.items():
            if pull:
                events[j] = (pull, weights[j] * den - b[j]) if pull > 0 else (-pull, weights[j] * den + b[j])
            elif abs(b[j]) == weights[j] * den:
                riding[j] = sign(b[j])
        due = largest(events)
        low = quotient(*events[due[0]]) if due else ZERO
        slopes = b | {j: side * weights[j] * den for j, side in signs.items()} if before or due[1:] or riding else b
        bends = before is None or any(old * den != slopes[j] * before[1] for j, old in before[0].items())
        yield Segment(high, low, u, v, den, bends, bool(riding))
        if not due:
            return
        arriving = {j: signs.pop(j) if j in signs else sign(a[j]) for j in due}
        if len(due) == 1 and not any(riding.values()):
            signs |= arriving if due[0] in a else {}
            before = None
        else:
            signs = _through_tie(problem, signs, arriving | {j: side for j, side in riding.items() if side})
            before = slopes, den
        high = low


def _through_tie(problem: Quadratic, staying: dict[int, int], tied: dict[int, int]) -> dict[int, int]:
    """The active set below a knot where several coordinates are at their bounds.

    The path leaves in the direction d that minimizes d'Ad/2 - (s w)'d, with s_j d_j >= 0 for those at zero.
    """
    signs = staying | dict(sorted(tied.items()))
    chosen = list(signs)
    direction = dense(block(problem, chosen), [signs[j] * problem.l1[j] for j in chosen])
    bounds = {i: signs[j] for i, j in enumerate(chosen) if j in tied}
    found = minimize(direction, dict.fromkeys(range(len(staying)), 0), bounds)
    return {chosen[i]: signs[chosen[i]] for i in found.signs}
