"""The least lambda at which the penalty sum is within a budget."""

from collections.abc import Iterable
from typing import Any

from exactcd import limits
from exactcd.errors import InputError
from exactcd.exact import ZERO, Scalar, Vector, dot
from exactcd.exact.integers import from_flint, to_flint
from exactcd.exact.linear import whole
from exactcd.exact.rational import Fraction
from exactcd.model.form import Quadratic
from exactcd.solvers.active_set import basis, block
from exactcd.solvers.path import Segment


def lasso_budget(path: Iterable[Segment], weights: Vector, budget: Scalar) -> tuple[Scalar, Vector]:
    """Along a segment the signs are fixed, so the sum of absolute values is linear in lambda."""
    before: Scalar = ZERO
    for segment in path:
        x = segment.at(segment.low).values()
        spent = dot(weights, map(abs, x))
        if spent > budget:
            assert segment.high is not None
            lam = segment.high + (segment.low - segment.high) * (budget - before) / (spent - before)
            return lam, segment.at(lam).values()
        before = spent
    return ZERO, x


def ridge_budget(plain: Quadratic, per_lambda: Vector, weights: Vector, budget: Scalar) -> tuple[Scalar, Vector]:
    """Where sum(weights * x^2) meets the budget, for the x that solves (A + lambda diag(per_lambda)) x = c.

    By Cramer's rule x is a vector of polynomials over one more, each of degree p at most; p + 1 solves give them.
    """
    from flint import fmpq_mat

    from exactcd.exact.algebraic import interpolated, real_roots

    size = len(plain.c)
    if size > limits.RIDGE_BUDGET_PREDICTORS:
        raise InputError(f"a ridge budget takes up to {limits.RIDGE_BUDGET_PREDICTORS} predictors", "give lambda")
    rational: list[Any] = [*per_lambda, *weights, budget]
    if not (whole([*plain.rows(range(size)), plain.c]) and all(isinstance(v, Fraction) for v in rational)):
        raise InputError("a ridge budget needs data and an objective without square roots", "give lambda instead")
    flint = [to_flint(value) for value in rational]
    chosen = basis(plain, [j for j in range(size) if not per_lambda[j]]) + [j for j in range(size) if per_lambda[j]]
    matrix, c = fmpq_mat(block(plain, chosen)), fmpq_mat([[plain.c[j]] for j in chosen])
    ridge = fmpq_mat([[flint[j] * plain.scale * int(j == k) for k in chosen] for j in chosen])
    nodes = range(1, len(chosen) + 2)
    samples = []
    for node in nodes:
        shifted = matrix + ridge * node
        samples.append([det := shifted.det(), *(shifted.solve(c) * det).entries()])
    bottom, *tops = interpolated(samples, nodes[0])
    while not bottom[0]:
        bottom, tops = bottom.right_shift(1), [top.right_shift(1) for top in tops]

    excess = sum(flint[size + j] * top**2 for j, top in zip(chosen, tops)) - flint[-1] * bottom**2
    lam: Scalar = ZERO
    if excess[0] > 0:
        if not budget:
            raise InputError("no finite lambda brings a ridge fit to a budget of 0", "use a positive budget")
        lam = real_roots([from_flint(c) for c in excess.coeffs()])[-1]
    lam_powers = [lam**k for k in range(len(nodes))]
    den, *values = (dot(map(from_flint, poly.coeffs()), lam_powers) for poly in (bottom, *tops))
    inverse = 1 / den
    found = dict(zip(chosen, values))
    return lam, tuple(found.get(j, ZERO) * inverse for j in range(size))
