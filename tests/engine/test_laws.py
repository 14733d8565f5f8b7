from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest
import sympy
from designs import LASSO, RIDGE, designs, problems, same
from hypothesis import assume, given
from hypothesis import strategies as st

from exactcd import InputError, Problem

SCALINGS = ("no", "n", "n-1", "unit")


def state(problem, count):
    size = len(problem.givens.order)
    return problem.sweep((count - 1) // size + 1).update((count - 1) % size + 1) if count else problem.start


@given(problems(SCALINGS))
def test_no_update_raises_the_objective(problem):
    values = [state(problem, count).objective for count in range(1, 7)]
    assert all(later <= earlier for earlier, later in pairwise(values))
    assert problem.solution.objective <= values[-1]


@given(problems(intercepts=("no", "yes")), st.fractions(-2, 2, max_denominator=50), st.integers(1, 5))
def test_no_step_along_the_coordinate_beats_the_update(problem, step, count):
    after, j = state(problem, count), problem.givens.order[(count - 1) % problem.givens.p]
    moved = [b + step * (k == j) for k, b in enumerate(after.beta)]
    assert after.objective <= problem.at(moved).objective


@given(problems(SCALINGS), st.integers(1, 5))
def test_an_update_is_its_parts_put_together(problem, count):
    update, j = state(problem, count), problem.givens.order[(count - 1) % len(problem.givens.order)]
    assume(update.denominator)
    fitted = update.value if problem.givens.standardize == "no" else update.beta_std[j]
    assert same(update.numerator / update.denominator, fitted)
    assert same(update.rss, sum(e**2 for e in update.residual))


@given(designs(), st.sampled_from([F(1, 2), F(3)]))
def test_equivalent_conventions_agree(design, lam):
    X, y = design
    n = len(y)
    fits = [
        Problem(X=X, y=y, objective=objective, lam=own, intercept=True).sweep(2).beta
        for objective, own in [
            ("RSS + lambda*sum(|b|)", 2 * n * lam),
            ("sklearn-lasso", lam),
            (r"\frac{1}{n}\lVert y-X\beta\rVert^2+\lambda\sum_j|\beta_j|", 2 * lam),
            ("esl-lasso", n * lam),
        ]
    ]
    assert len(set(fits)) == 1


@given(problems(SCALINGS, ("yes", "penalized")))
def test_data_and_their_summary_agree(problem):
    data = problem.keys["data"]
    X, y = np.array(data["X"], dtype=object) + F(0), np.array(data["y"], dtype=object) + F(0)
    n = len(y)
    x_mean, y_mean = X.sum(axis=0) / n, y.sum() / n
    X, y = X - x_mean, y - y_mean
    summary = {"n": n, "xtx": X.T @ X, "xty": X.T @ y, "yty": y @ y, "x_mean": x_mean, "y_mean": y_mean}
    twin = problem.replace(data=None, summary=summary)
    for key in ("sweep2.beta", "sweep2.intercept", "sweep2.objective", "sweep1.xte", "solution.objective", "unique"):
        assert twin[key] == problem[key]


@given(designs(), st.sampled_from([RIDGE, LASSO]), st.sampled_from(["n", "n-1", "unit"]))
def test_standardizing_is_fitting_the_standardized_columns(design, objective, how):
    X, y = design
    problem = Problem(X=X, y=y, objective=objective, lam=F(1, 2), intercept=True, standardize=how)
    assume(all(problem.scale))
    by_hand = problem.replace(data={"X": list(zip(*problem.standardized)), "y": y}, standardize="no")
    assert all(map(same, by_hand.sweep(2).beta, problem.sweep(2).beta_std))
    assert same(by_hand.solution.objective, problem.solution.objective)


@given(problems(intercepts=("yes",)))
def test_the_intercept_as_a_coordinate_has_the_same_minimum(problem):
    twin = problem.replace(order=[*problem.keys["order"], "intercept"])
    assert twin.solution.objective == problem.solution.objective
    assert sum(twin.sweep(1).residual) == 0


def test_a_long_run_equals_a_plain_residual_loop():
    rng = np.random.default_rng(3)
    X, y = rng.integers(-999, 999, (300, 7)) / 100, rng.integers(-999, 999, 300) / 100
    columns = [[F(str(v)) for v in column] for column in X.T]
    gram = [[sum(a * b for a, b in zip(u, v)) for v in columns] for u in columns]
    xty, beta = [sum(a * F(str(b)) for a, b in zip(u, y)) for u in columns], [F(0)] * 7
    for j in [*range(7)] * 12:
        score = xty[j] - sum(gram[j][k] * beta[k] for k in range(7) if k != j)
        beta[j] = (score - max(-100, min(100, score))) / gram[j][j]
    problem = Problem(X=X, y=y, objective=LASSO, lam=100, intercept=False)
    assert problem.sweep(12).beta == tuple(beta)
    assert max(abs(a - b) for a, b in zip(problem.sweep(150).beta, problem.solution.beta)) < F(1, 10**100)


def test_results_are_fractions_or_sympy_numbers():
    problem = Problem(data={"a": [10, 20, 30, 40]}, standardize="n")
    assert problem.standardized[0][0] == -3 * sympy.sqrt(5) / 5
    assert type(problem.variance[0]) is F


@pytest.mark.parametrize("tenth", [0.1, "0.1", F(1, 10), sympy.Rational(1, 10), np.float32(0.1), np.float64(0.1)])
def test_every_kind_of_number_is_read_exactly(tenth):
    assert Problem(X=[[tenth]], y=[1], objective=RIDGE, lam=tenth, intercept=False).solution.beta == (F(10, 11),)


@pytest.mark.parametrize("size", [1e-3, 1, 1e7, 1e17])
@pytest.mark.parametrize("digits", [3, 17])
def test_an_array_means_the_shortest_decimals_of_its_entries(size, digits):
    rng = np.random.default_rng(digits)
    X = np.array([[float(f"{v * size:.{digits}g}") for v in row] for row in rng.normal(size=(700, 3))])
    expected = sum(F(repr(float(a))) * F(repr(float(b))) for a, b in zip(X[:, 0], X[:, 2]))
    for given_as in (X, X.tolist(), [[repr(v) for v in row] for row in X.tolist()]):
        assert Problem(X=given_as, y=X[:, 1], intercept=False).xtx[0][2] == expected


def test_a_data_frame_keeps_its_names_and_its_long_integers():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"a": [2**53 + 1, 0], "y": [0.5, 1.5], "note": ["u", "v"]}, index=[5, 9])
    assert Problem(data=frame, predictors=["a"])["mean.a"] == F(2**53 + 1, 2)
    assert Problem(X=frame[["a"]], y=frame["y"])["mean.y"] == 1
    with pytest.raises(InputError, match="row 2 of column 'x1'"):
        Problem(X=np.array([[1.0], [np.nan]]), y=[1, 2])
