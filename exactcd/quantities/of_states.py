"""Quantities of a state: the start, a point of the run, the solution, least squares, or a named point."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exactcd.errors import InputError
from exactcd.exact import ZERO, Scalar, Vector, divide, dot, sign
from exactcd.exact.linear import Scaled, combine, scaled
from exactcd.model.sources import Table
from exactcd.notation import Node
from exactcd.notation.building import add, call, inner, over, power, subtract, times
from exactcd.notation.building import scaled as multiple
from exactcd.quantities import solving
from exactcd.quantities.of_data import as_fitted, fitted_column, need_column, product
from exactcd.quantities.of_updates import fitted_coefficients, levels
from exactcd.quantities.sheet import BY_HAND, SHOWN_UPDATES, Line, Sheet, few, line
from exactcd.quantities.symbols import ALPHA, BETA, FITTED, RSS, SUM_ABS, SUM_SQUARES, E, Q, word
from exactcd.quantities.table import At, Index, quantity

if TYPE_CHECKING:
    from exactcd.quantities.work import Work


def _state(work: Work, at: At) -> Vector:
    slopes: Vector = work.get(at, "beta")
    return slopes if work.size == work.p else (*slopes, work.get(at, "intercept"))


def _offset(work: Work, at: At) -> Scalar:
    """The mean residual, where a point states an intercept that the centered sums know nothing of."""
    point = work.givens.points.get(at) if isinstance(at, str) else None
    if point is None or point.intercept is None or work.size > work.p or work.givens.intercept == "no":
        return ZERO
    return work.mean_residual(point.beta) - point.intercept


@quantity("state", "slope")
def beta(work: Work, at: At) -> Vector:
    return work.coordinates(at)[: work.p]


@beta.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    work = sheet.work
    if at in ("solution", "ols"):
        solving.show_minimizer(sheet, str(at), index)
    elif isinstance(at, int) and at:
        counts = [work.last_update(j, at) for j in sheet.slopes(index)]
        for count in sorted(counts if sheet.brief or at > SHOWN_UPDATES else range(max(counts) + 1)):
            if count:
                sheet.need(count, "update")
        if not index and work.p > 1:
            sheet.add(at, "beta", (), BETA)
    else:
        sheet.add(at, "beta", index, sheet.symbols.beta(index[0]) if index else BETA)


@quantity("state", "slope")
def beta_std(work: Work, at: At) -> Vector:
    scales = work.get(None, "scale") if work.givens.standardize == "no" else work.base.scales
    return tuple(b * s for b, s in zip(work.get(at, "beta"), scales))


@beta_std.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    s = sheet.symbols
    sheet.need(at, "beta")
    for j in sheet.slopes(index):
        sheet.need(None, "scale", j)
        worked = times(sheet.get(None, "scale")[j], sheet.get(at, "beta")[j])
        sheet.add(at, "beta_std", (j,), times(s.scale(j), s.beta(j)), worked)


@quantity("state")
def intercept(work: Work, at: At) -> Scalar:
    if work.size > work.p:
        return work.coordinates(at)[work.p]
    point = work.givens.points.get(at) if isinstance(at, str) else None
    if point and point.intercept is not None:
        return point.intercept
    if work.givens.need_intercept() == "no":
        return ZERO
    found = work.mean_residual(work.get(at, "beta"))
    if at == "solution" and work.certified:
        work.certificate.intercept(work.minimizer, found)
    return found


@intercept.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    work, s = sheet.work, sheet.symbols
    if work.size > work.p and isinstance(at, int) and (count := work.last_update(work.p, at)):
        sheet.need(count, "update")
        return
    sheet.need(at, "beta")
    if work.givens.intercept != "yes" or work.size > work.p or _offset(work, at) or work.p > BY_HAND:
        sheet.add(at, "intercept", (), ALPHA)
        return
    sheet.need("y", "mean")
    sheet.need(None, "mean")
    rule = subtract(s.mean(None), *(times(s.beta(j), s.mean(j)) for j in range(work.p)))
    worked = subtract(sheet.get("y", "mean"), *map(times, sheet.get(at, "beta"), sheet.get(None, "mean")))
    sheet.add(at, "intercept", (), ALPHA, rule, worked)


@intercept.check
def _(sheet: Sheet, at: At, index: Index) -> None:
    """With the best intercept the residuals add up to zero."""
    if sheet.rows and sheet.work.givens.intercept == "yes" and not dot(e := sheet.get(at, "residual"), [1] * len(e)):
        sheet.need(at, "residual")
        sheet.add(at, "check-residuals", (), add(e), value=ZERO)
    else:
        check_state(sheet, at, ())


def _need_fit(sheet: Sheet, at: At) -> list[tuple[Node, Scalar]]:
    """The intercept's term of a fitted value, if there is one."""
    sheet.need(at, "beta")
    if sheet.work.givens.intercept == "no":
        return []
    sheet.need(at, "intercept")
    return [(ALPHA, sheet.get(at, "intercept"))]


@quantity("state", "row")
def fitted(work: Work, at: At) -> Vector:
    columns = work.table.columns
    (alpha, *slopes), den = scaled([work.get(at, "intercept"), *work.get(at, "beta")])
    used = [j for j, top in enumerate(slopes) if top]
    tops = combine([columns.tops[j] for j in used], [slopes[j] for j in used], columns.length)
    return Scaled([top + alpha * columns.den for top in tops], den * columns.den).values()


@fitted.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    s, constant, slopes = sheet.symbols, _need_fit(sheet, at), sheet.get(at, "beta")
    terms = [*(name for name, _ in constant), *(times(s.beta(j), s.raw(j)) for j in range(len(slopes)))]
    worked = None
    if sheet.rows:
        columns = sheet.work.table.columns
        worked = add([*(value for _, value in constant), *(times(b, columns.column(j)) for j, b in enumerate(slopes))])
    sheet.add(at, "fitted", (), FITTED, few(len(terms), lambda: add(terms)), worked)


@quantity("state", "row")
def residual(work: Work, at: At) -> Vector:
    y = work.table.columns.column(work.table.index_of_y())
    return tuple(a - b for a, b in zip(y, work.get(at, "fitted")))


@residual.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    sheet.need(at, "fitted")
    y = sheet.work.table.columns.column(sheet.work.p)
    worked = subtract(y, sheet.get(at, "fitted")) if sheet.rows else None
    sheet.add(at, "residual", (), E, subtract(sheet.symbols.raw(None), FITTED), worked)


def _from_rows(work: Work, at: At) -> bool:
    return any((at, name) in work.patches for name in ("intercept", "fitted", "residual")) and isinstance(
        work.givens.source, Table
    )


def _pulls(work: Work, x: Scaled) -> Scaled:
    """X'(y - Xx) for the coordinates' columns on the data's own scale."""
    moments = work.base.moments
    used = [j for j, top in enumerate(x.tops) if top]
    rest = combine(moments.rows(used), [x.tops[j] for j in used], work.size)
    return Scaled([own * x.den - other for own, other in zip(moments.xty, rest)], x.den * moments.scale)


@quantity("state")
def rss(work: Work, at: At) -> Scalar:
    point = work.givens.points.get(at) if isinstance(at, str) else None
    if point and point.rss is not None and not isinstance(work.givens.source, Table):
        return point.rss
    if _from_rows(work, at):
        return dot(e := work.get(at, "residual"), e)
    # e'e = y'y - x'X'y - x'X'e.
    moments, x, offset = work.base.moments, scaled(_state(work, at)), _offset(work, at)
    pulls = _pulls(work, x)
    explained = dot(x.tops, [own * x.den + pull for own, pull in zip(moments.xty, pulls.tops)])
    found = divide(moments.yty, moments.scale) - explained / (x.den * pulls.den) + work.n * offset * offset
    if point and point.rss not in (None, found) and work.certified:
        raise InputError(f"the data give point '{at}' another rss than the one stated", "remove its rss, or correct it")
    return found


@rss.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    if sheet.rows:
        sheet.need(at, "residual")
        sheet.add(at, "rss", (), RSS, add(map(power, sheet.get(at, "residual"))))
    else:
        sheet.need(at, "beta")
        sheet.add(at, "rss", (), RSS)


@quantity("state")
def loss(work: Work, at: At) -> Any:
    return work.form.terms.loss * work.get(at, "rss")


@loss.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    sheet.need(at, "rss")
    factor = sheet.work.form.terms.loss
    sheet.add(at, "loss", (), word("loss"), multiple(factor, RSS), multiple(factor, sheet.get(at, "rss")))


def _show_sum(sheet: Sheet, at: At, name: str, symbol: Node, weights: Vector) -> None:
    sheet.need(at, "beta")
    if sheet.work.size > sheet.work.p:
        sheet.need(at, "intercept")
    terms = [
        (w, call("abs", b) if name == "sum_abs" else power(b)) for w, b in zip(weights, _state(sheet.work, at)) if w
    ]
    sheet.add(at, name, (), symbol, few(len(terms), lambda: add(multiple(*term) for term in terms)))


@quantity("state")
def sum_abs(work: Work, at: At) -> Scalar:
    return dot(work.base.abs_weights, map(abs, _state(work, at)))


@sum_abs.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    _show_sum(sheet, at, "sum_abs", SUM_ABS, sheet.work.base.abs_weights)


@quantity("state")
def sum_squares(work: Work, at: At) -> Scalar:
    return dot(work.base.square_weights, [b * b for b in _state(work, at)])


@sum_squares.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    _show_sum(sheet, at, "sum_squares", SUM_SQUARES, sheet.work.base.square_weights)


def _penalty_terms(work: Work) -> list[tuple[Scalar, str]]:
    terms = work.form.terms
    return [(factor, name) for factor, name in ((terms.l1, "sum_abs"), (terms.l2, "sum_squares")) if factor]


@quantity("state")
def penalty(work: Work, at: At) -> Any:
    return sum((factor * work.get(at, name) for factor, name in _penalty_terms(work)), ZERO)


@penalty.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    terms = _penalty_terms(sheet.work)
    for _, name in terms:
        sheet.need(at, name)
    sheet.add(at, "penalty", (), word("penalty"), add(times(factor, sheet.get(at, name)) for factor, name in terms))


@quantity("state")
def objective(work: Work, at: At) -> Any:
    return work.get(at, "loss") + work.get(at, "penalty")


@objective.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    sheet.need(at, "loss")
    sheet.need(at, "penalty")
    sheet.add(at, "objective", (), Q, add([sheet.get(at, "loss"), sheet.get(at, "penalty")]))


def _xte(work: Work, at: At) -> Vector:
    """x_j'e for every coordinate."""
    if _from_rows(work, at):
        return tuple(dot(fitted_column(work, j), work.get(at, "residual")) for j in range(work.size))
    pulls = _pulls(work, scaled(_state(work, at))).values()
    if offset := _offset(work, at):
        pulls = tuple(pull + work.n * offset * mean for pull, mean in zip(pulls, work.get(None, "mean")))
    return tuple([as_fitted(work, pull, j) for j, pull in enumerate(pulls)])


@quantity("state", "slope")
def xte(work: Work, at: At) -> Vector:
    return _xte(work, at)[: work.p]


def _xte_line(sheet: Sheet, at: At, j: int, *, in_means: bool) -> Line:
    work, per = sheet.work, sheet.work.n if in_means else 1
    name = sheet.symbols.with_residual(j)
    value = (sheet.get(at, "xte")[j] if j < work.p else _xte(work, at)[j]) / per
    worked = None
    if sheet.rows and not _offset(work, at):
        need_column(sheet, j)
        sheet.need(at, "residual")
        worked = inner(fitted_column(work, j), sheet.get(at, "residual"))
        worked = over(worked, per) if in_means else worked
    elif work.size <= BY_HAND and not _offset(work, at):
        sheet.need(at, "beta")
        state = enumerate(fitted_coefficients(work, _state(work, at)))
        terms = [times(product(work, j, k) / per, b) for k, b in state if product(work, j, k)]
        worked = subtract(product(work, j, None) / per, *terms)
    return line(sheet.per_row(name) if in_means else name, worked, value=value)


@xte.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    for j in sheet.slopes(index):
        sheet.add(at, "xte", (j,), *_xte_line(sheet, at, j, in_means=False).sides)


def _penalty_slopes(work: Work, at: At) -> Vector:
    """At zero an L1 penalty has a range of slopes, of which this is the nearest to x_j'e."""
    slopes = []
    state = fitted_coefficients(work, _state(work, at))
    for j, b in enumerate(state):
        l1, l2 = levels(work, j)
        if j in work.base.held:
            slopes.append(work.get(at, "xte")[j])
        elif b or not l1:
            slopes.append(l1 * sign(b) + l2 * b)
        else:
            slopes.append(max(-l1, min(l1, work.get(at, "xte")[j] if j < work.p else _xte(work, at)[j])))
    return tuple(slopes)


@quantity("state", "slope")
def penalty_slope(work: Work, at: At) -> Vector:
    return _penalty_slopes(work, at)[: work.p]


def _slope_line(sheet: Sheet, at: At, j: int, *, in_means: bool) -> Line:
    """The penalty's slope at a coefficient that is not a lasso's zero."""
    work, per = sheet.work, sheet.work.n if in_means else 1
    b, (l1, l2) = fitted_coefficients(work, _state(work, at))[j], (level / per for level in levels(work, j))
    name = sheet.symbols.fitted_beta(j)
    terms = [(l1, call("sign", name), sign(b)), (l2, name, b)]
    rule = [times(sheet.level(level, in_means=in_means), symbol) for level, symbol, _ in terms if level]
    worked = add(times(level, value) for level, _, value in terms if level)
    return line(add(rule) if rule else None, worked, value=l1 * sign(b) + l2 * b)


def _is_lasso_zero(sheet: Sheet, at: At, j: int) -> bool:
    return not _state(sheet.work, at)[j] and bool(levels(sheet.work, j)[0])


@penalty_slope.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    sheet.need(at, "beta")
    for j in sheet.slopes(index):
        if _is_lasso_zero(sheet, at, j) or j in sheet.work.base.held:
            show_condition(sheet, at, j)
        else:
            sheet.add(at, "penalty_slope", (j,), *_slope_line(sheet, at, j, in_means=False).sides)


def show_condition(sheet: Sheet, at: At, j: int, name: str = "condition") -> None:
    """Coordinate j's x'e beside what it must be at a minimum."""
    left = _xte_line(sheet, at, j, in_means=sheet.in_means)
    if j in sheet.work.base.held:
        sheet.add(at, "held", (j,), sheet.symbols.beta(j), value=ZERO)
    elif at == "ols" and name == "check":
        sheet.add(at, name, (j,), *left.sides, value=left.value)
    elif _is_lasso_zero(sheet, at, j):
        level, size = levels(sheet.work, j)[0] / sheet.per, abs(_xte(sheet.work, at)[j]) / sheet.per
        left = Line(tuple(call("abs", side) for side in left.sides), size)
        bound = line(sheet.level(level, in_means=sheet.in_means), value=level)
        sheet.compare(at, name, (j,), left, "≤" if size <= level else ">", bound)
    else:
        right = _slope_line(sheet, at, j, in_means=sheet.in_means)
        sheet.compare(at, name, (j,), left, "=" if left.value == right.value else "≠", right)


@beta.check
def check_state(sheet: Sheet, at: At, index: Index) -> None:
    """A minimizer meets every coordinate's condition, and a state of the run that of its last update."""
    work = sheet.work
    if at in ("solution", "ols"):
        for j in range(work.size) if work.givens.objective or at == "ols" else ():
            show_condition(sheet, at, j, "check")
    elif isinstance(at, int) and at:
        show_condition(sheet, at, work.coordinate(at), "check")


@quantity("state", "set")
def zeros(work: Work, at: At) -> Vector:
    return tuple(ZERO + j for j, b in enumerate(work.get(at, "beta"), 1) if not b)


@zeros.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    sheet.show_slopes(at)
    sheet.add(at, "zeros", (), word("zeros"))


@quantity("state", "slope")
def coordinate_optimal(work: Work, at: At) -> tuple[bool, ...]:
    return tuple(a == b for a, b in zip(work.get(at, "xte"), work.get(at, "penalty_slope")))


@coordinate_optimal.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    for j in sheet.slopes(index):
        show_condition(sheet, at, j)


@quantity("state")
def optimal(work: Work, at: At) -> bool:
    return not _offset(work, at) and _xte(work, at) == _penalty_slopes(work, at)


@optimal.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    for j in range(sheet.work.size):
        show_condition(sheet, at, j)
    sheet.add(at, "optimal", ())


@quantity("state", "row")
def prediction(work: Work, at: At) -> Scalar | Vector:
    rows = work.givens.new_rows
    found = tuple(work.get(at, "intercept") + dot(row, work.get(at, "beta")) for row in rows)
    return found if rows is work.givens.new_x else found[0]


@prediction.step
def _(sheet: Sheet, at: At, index: Index) -> None:
    constant, rows = [value for _, value in _need_fit(sheet, at)], sheet.work.givens.new_rows
    for i, row in enumerate(rows):
        terms = [*constant, *map(times, sheet.get(at, "beta"), row)]
        own = (i,) if rows is sheet.work.givens.new_x else ()
        sheet.add(at, "prediction", own, FITTED, add(terms) if len(terms) <= BY_HAND else None)
