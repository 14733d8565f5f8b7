"""Ridge with far more columns than rows, solved for one unknown a row.

With residuals e and ridge terms t w_j, each penalized slope is x_j'e / (t w_j). Putting that into the residuals leaves

    (t I + sum(x_j x_j' / w_j)) e/t + F b = y,   F'e = 0,

where F holds the columns with no penalty, and b is their coefficients.
"""

from typing import Any

from exactcd.exact import ONE, Exact
from exactcd.exact.linear import Scaled, check_size, inner, scaled, solve, times_flint, whole
from exactcd.model.form import RIGHT, Form
from exactcd.model.sources import Table
from exactcd.solvers.active_set import basis

_FEWEST = 100  # columns from which the dual form can be the quicker
_LONG = 2**400


def wide_ridge(form: Form) -> Scaled | None:
    """The minimizer. None for a problem of another kind, or where the dual form would be no gain."""
    table = form.givens.source
    if form.p < max(_FEWEST, 2 * form.n) or not isinstance(table, Table) or not table.columns.whole:
        return None
    (l1, l2), weights, columns = form.penalties, form.square_weights, table.columns
    moving = [j for j in range(form.size) if j not in form.held]
    penalized = [j for j in moving if l2[j]]
    if form.rule is not RIGHT or any(l1) or not penalized:
        return None
    first, n = penalized[0], form.n
    (level, *shares), _ = scaled([l2[first] / weights[first] * columns.den**2, *(ONE / weights[j] for j in penalized)])
    # Standardized columns each have their own w_j, and then the matrix's entries are as long as all of those together.
    if not whole([shares]) or max(shares) >= _LONG:
        return None
    from flint import fmpz_mat

    free = basis(form.quadratic, [j for j in moving if not l2[j]])
    centered = form.size == form.p and form.givens.intercept != "no"
    tops: list[Any] = [*columns.tops[: form.p], [columns.den] * n]
    border = [tops[j] for j in (*free, *[form.p] * centered)]
    check_size(n + len(border))
    spread = fmpz_mat([[share * top for top in tops[j]] for j, share in zip(penalized, shares)])
    kernel = (fmpz_mat([tops[j] for j in penalized]).transpose() * spread).tolist()
    matrix: list[list[Exact]] = [[*map(int, row), *(own[i] for own in border)] for i, row in enumerate(kernel)]
    for i in range(n):
        matrix[i][i] += level
    matrix += [[*own, *[0] * len(border)] for own in border]
    found = solve(matrix, [[*columns.tops[table.index_of_y()], *[0] * len(border)]])
    assert found is not None
    (unknowns,), den = found
    x = dict(zip(penalized, times_flint(spread, unknowns[:n]))) | dict(zip(free, unknowns[n:]))
    return Scaled([x.get(j, 0) for j in range(form.size)], den)


def wide_pulls(form: Form, x: Scaled) -> Scaled | None:
    """X'(y - Xx) for the coordinates' columns, without X'X. None where that is no gain."""
    table, n, p = form.givens.source, form.n, form.p
    if p < _FEWEST or not isinstance(table, Table) or sum(map(bool, x.tops)) <= 2 * n:
        return None
    table.index_of_y()
    columns, weights = table.columns, [*(-top for top in x.tops[:p]), x.den]
    left = inner(columns.sums, weights)
    # n times the residuals, which lose an intercept, or their mean where the columns count as centered.
    lost = n * columns.den * x.tops[p] if form.size > p else 0 if form.givens.intercept == "no" else left
    pulls = columns.combined([n * weight for weight in weights], -lost)[:p]
    return Scaled([*pulls, n * columns.den * (left - lost)][: form.size], n * x.den * columns.den**2)
