"""The independent check on the solvers. It knows the givens and the definition of a minimum, and no algorithm.

The stated objective is  a RSS + l1 sum(w_j |b_j|) + l2 sum(u_j b_j^2).  It is convex, and what is not smooth
in it is a sum over coordinates. So b_j is best along its coordinate exactly when

    2a x_j'e - 2 l2 u_j b_j   is   l1 w_j sign(b_j),   or at most l1 w_j in size where b_j = 0,

and b is a minimizer exactly when that holds for every j.
"""

from collections.abc import Sequence
from operator import neg
from typing import Any

from exactcd.errors import CertificateError
from exactcd.exact import ONE, ZERO, Exact, Scalar, Vector, divide, dot, sign, sqrt, total
from exactcd.exact.caching import once
from exactcd.exact.linear import Row, Scaled, combine, inner, scaled, whole
from exactcd.exact.ratios import largest
from exactcd.model.givens import Givens
from exactcd.model.objective import Terms
from exactcd.model.sources import Summary, Table

_MANY = 13  # predictors from which a product costs more than taking its result apart


class Certificate:
    """Coordinates are the slopes, then the intercept if sweeps update it. Otherwise it is the mean residual."""

    def __init__(self, givens: Givens, n: int) -> None:
        self.givens = givens
        self.n = n
        self.p = givens.p
        self.glmnet = givens.objective is not None and givens.objective.glmnet

    def minimizer(self, x: Scaled, lam: Scalar | None) -> None:
        self._require(self.accepts(x, lam), "a minimizer")

    def accepts(self, x: Scaled, lam: Scalar | None) -> bool:
        return not self.failing(x, self._terms(lam))

    def intercept(self, slopes: Scaled, intercept: Scalar) -> None:
        """The residuals add up to zero."""
        *means, y_mean = (self.givens.source.mean(j) for j in range(self.p + 1))
        self._require((y_mean - intercept) * slopes.den == dot(means, slopes.tops), "an intercept")

    def least_squares(self, x: Scaled) -> None:
        self._require(not self.failing(x, Terms(ONE, ZERO, ZERO)), "a least-squares fit")

    def update(self, before: Vector, after: Vector, j: int, lam: Scalar | None) -> None:
        kept = before[:j] == after[:j] and before[j + 1 :] == after[j + 1 :]
        self._require(kept and j not in self.failing(scaled(after), self._terms(lam)), "an update")

    def segment(self, constant: Row, slope: Row, den: int, low: Scalar, high: Scalar | None) -> None:
        """(constant - lambda slope)/den is a lasso's minimizer from low to high.

        Each condition is a line in lambda: an equation must hold identically, an inequality at both ends.
        """
        a, l1, _ = scaled(self._rates()).tops
        at_zero, per_lambda, unit = self._line_pulls(constant, slope, den)
        w, held = self._abs_weights, self._held
        a, l1 = 2 * a * w.den, l1 * unit * den
        lines: list[tuple[Exact, Exact]] = []  # (c, d) for c + lambda d >= 0
        holds = high is None or low < high
        for j, (u, v, first, second) in enumerate(zip(constant, slope, at_zero, per_lambda)):
            # The pull is a first - lambda a second, and the bound is lambda l1 w.
            bound, second = l1 * w.tops[j], a * second
            if j in held:
                holds = holds and not (u or v)
            elif u or v:
                holds = holds and not first and abs(second) == bound
                if bound:
                    lines.append((-u, v) if second > 0 else (u, -v))
            else:
                first = a * first
                lines += (-first, bound + second), (first, bound - second)
        floors, ceilings = {}, {}
        for i, (c, d) in enumerate(lines):
            if c < 0:
                floors[i], holds = (-c, d), holds and d > 0
            elif d < 0:
                ceilings[i], holds = (-d, c), holds and c > 0
        self._require(holds, "a stretch of the path")
        for i in largest(floors)[:1]:
            (top,), bottom = scaled([low])
            holds = floors[i][0] * bottom <= top * floors[i][1]
        for i in largest(ceilings)[:1]:
            (top,), bottom = ((1,), 0) if high is None else scaled([high])
            holds = holds and top * ceilings[i][0] <= ceilings[i][1] * bottom
        self._require(holds, "a stretch of the path")

    def budget(self, x: Vector, lam: Scalar) -> None:
        """The budget is kept, and used up unless lambda is zero."""
        lasso = bool(self._rates().l1)
        weights = self._abs_weights if lasso else self._square_weights
        spent = dot(weights.tops, [abs(b) if lasso else b * b for b in x]) / weights.den
        budget = self.givens.budget
        self._require(budget is not None and (spent == budget or (not lam and spent < budget)), "a budget")

    @staticmethod
    def _require(holds: bool, what: str) -> None:
        if not holds:
            raise CertificateError(f"{what} failed its certificate; please report this problem")

    def failing(self, x: Scaled, terms: Terms) -> list[int]:
        """The coordinates along which the objective could be lowered."""
        pulls, unit = self._pulls(x)
        a, l1, l2 = scaled(terms).tops
        none = Scaled([0] * len(pulls), 1)
        w, u = self._abs_weights if l1 else none, self._square_weights if l2 else none
        a, l1, l2 = 2 * a * w.den * u.den, l1 * u.den * unit * x.den, 2 * l2 * w.den * unit
        failing = []
        for j, (pull, top) in enumerate(zip(pulls, x.tops)):
            if j in self._held:
                holds = not top
            elif top:
                holds = a * pull == l1 * sign(top) * w.tops[j] + (l2 * u.tops[j] * top if l2 else 0)
            else:
                holds = abs(a * pull) <= l1 * w.tops[j]
            if not holds:
                failing.append(j)
        return failing

    def _pulls(self, x: Scaled) -> tuple[Row, int]:
        """x_j'e for each coordinate, times x's denominator and the unit that is returned."""
        source, p, n = self.givens.source, self.p, self.n
        if isinstance(source, Summary):
            support = [j for j in range(p) if x.tops[j]]
            weights = [x.den, *(-x.tops[j] for j in support)]
            rows, unit = self._summary_rows
            pulls = combine([rows[j] for j in (p, *support)], weights, p)
            if len(x.tops) == p:
                return pulls, unit
            # The sums are centered, so a residual whose mean is not zero adds its share.
            share: Exact = n * unit * (dot([source.mean(j) for j in (p, *support)], weights) - x.tops[p])
            return [*(pull + source.mean(j) * share for j, pull in enumerate(pulls)), share], unit
        columns = source.columns
        source.index_of_y()
        if self.givens.need_intercept() == "no":
            return columns.combined([*map(neg, x.tops[:p]), x.den])[:p], columns.den**2
        # n times the residual. It loses an intercept of share / (n den), in x's denominator.
        residual = [*[-n * top for top in x.tops[:p]], n * x.den]
        left = columns.sums[p] * x.den - inner(columns.sums[:p], x.tops[:p])
        share = x.tops[p] * n * columns.den if len(x.tops) > p else left
        return [*columns.combined(residual, -share)[:p], (left - share) * n * columns.den], n * columns.den**2

    def _line_pulls(self, constant: Sequence[Any], slope: Sequence[Any], den: int) -> tuple[Row, Row, int]:
        """The pulls at constant/den, those of the slope with no response, and their unit."""
        source = self.givens.source
        if self.p < _MANY or not (isinstance(source, Table) and source.columns.whole and whole([constant, slope])):
            at_zero, unit = self._pulls(Scaled(constant, den))
            return at_zero, self._pulls(Scaled(slope, 0))[0], unit
        # Pulls are linear, so one product gives both as the two digits of a large base. By Cauchy-Schwarz the slope's
        # are at most 2n times the largest sum of squares, the ones' included, times the sum of its entries' sizes.
        squares: Any = max(*source.columns.squares, self.n * source.columns.den**2)
        bits = (2 * self.n * squares * sum(map(abs, slope))).bit_length() + 1
        both: Sequence[Any]
        both, unit = self._pulls(Scaled([(u << bits) + v for u, v in zip(constant, slope)], den << bits))
        half = 1 << bits - 1
        upper = [(pull + half) >> bits for pull in both]
        return upper, [pull - (own << bits) for pull, own in zip(both, upper)], unit

    @once
    def _summary_rows(self) -> tuple[list[Row], int]:
        """The rows of X'X and then X'y, over one denominator."""
        source, p = self.givens.source, self.p
        assert isinstance(source, Summary)
        tops, den = scaled(entry for row in (*source.xtx(self.n), source.xty(self.n)) for entry in row)
        return [tops[j * p : (j + 1) * p] for j in range(p + 1)], den

    def _sums_of_squares(self, chosen: Sequence[int], *, centered: bool) -> list[Scalar]:
        source = self.givens.source
        if isinstance(source, Summary):
            return [source.xtx(self.n)[j][j] if j < self.p else source.need("yty") for j in chosen]
        squares, sums, n = source.columns.squares, source.columns.sums, self.n
        return [divide(n * squares[j] - centered * sums[j] * sums[j], n * source.columns.den**2) for j in chosen]

    def _terms(self, lam: Scalar | None) -> Terms:
        return self.givens.need_objective().terms(lam, self.givens.mix, self.n, self._s_y)

    def _rates(self) -> Terms:
        return self.givens.need_objective().rates(self.givens.mix, self.n, self._s_y)

    @once
    def _s_y(self) -> Scalar | None:
        if self.glmnet and self.givens.mix != 1:
            return sqrt(self._sums_of_squares([self.p], centered=self.givens.intercept != "no")[0] / self.n)
        return ONE if self.glmnet else None

    @once
    def _variances(self) -> Sequence[Scalar]:
        how = self.givens.standardize
        if how == "no":
            return [ONE] * (self.p + 1)
        squares = self._sums_of_squares(range(self.p), centered=self.glmnet or self.givens.intercept != "no")
        return [square / {"n": self.n, "n-1": self.n - 1, "unit": 1}[how] for square in squares] + [ONE]

    @once
    def _held(self) -> set[int]:
        if self.glmnet and isinstance(self.givens.source, Table):
            return {j for j, square in enumerate(self._sums_of_squares(range(self.p), centered=True)) if not square}
        return {j for j, variance in enumerate(self._variances) if not variance}

    @once
    def _factors(self) -> Row:
        factors: Row = self.givens.weights or [1] * self.p
        if self.glmnet and any(factors):
            share = self.p / total(factors)
            factors = [factor * share for factor in factors]
        return [*factors, int(self.givens.intercept == "penalized")]

    @once
    def _abs_weights(self) -> Scaled:
        return scaled(f if v is ONE else f * sqrt(v) for f, v in zip(self._factors, self._variances))

    @once
    def _square_weights(self) -> Scaled:
        return scaled(f if v is ONE else f * v for f, v in zip(self._factors, self._variances))
