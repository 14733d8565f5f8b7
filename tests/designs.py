"""Small problems to test on, and slow answers to them that share no code with the package."""

from fractions import Fraction as F
from itertools import pairwise, product

import sympy
from hypothesis import strategies as st

from exactcd import Problem

RIDGE = "RSS/2 + lambda/2*sum(b^2)"
LASSO = "RSS/2 + lambda*sum(|b|)"
OBJECTIVES = [
    RIDGE,
    LASSO,
    "RSS + lambda*sum(|b|)",
    "RSS/(2n) + lambda*sum(|b|)",
    "MSE + lambda*sum(b^2)",
    "RSS/(2n) + lambda*(mix*sum(|b|) + (1 - mix)/2*sum(b^2))",
]


@st.composite
def designs(draw, most=3, size=2):
    n, p = draw(st.integers(2, 4)), draw(st.integers(1, most))
    entries = st.integers(-size, size)
    rows = draw(st.lists(st.lists(entries, min_size=p, max_size=p), min_size=n, max_size=n))
    return rows, draw(st.lists(st.integers(-3, 3), min_size=n, max_size=n))


@st.composite
def problems(draw, standardize=("no",), intercepts=("no", "yes", "penalized")):
    X, y = draw(designs())
    p, how = len(X[0]), draw(st.sampled_from(standardize))
    return Problem(
        X=X,
        y=y,
        objective=draw(st.sampled_from(OBJECTIVES)),
        lam=draw(st.sampled_from([F(1, 3), F(1, 2), 1, 2])),
        mix=F(1, 4),
        intercept=draw(st.sampled_from([i for i in intercepts if how == "no" or i != "penalized"])),
        standardize=how,
        weights=draw(st.none() | st.lists(st.sampled_from([1, 2, F(1, 2)]), min_size=p, max_size=p)),
        start=draw(st.lists(st.integers(-1, 1), min_size=p, max_size=p)),
        order=draw(st.permutations(range(1, p + 1))),
    )


def _solved(matrix, side):
    rows = [[*map(F, row), F(b)] for row, b in zip(matrix, side)]
    for i in range(len(rows)):
        if not rows[i][i]:
            return None  # a Gram matrix with a zero pivot is singular
        rows[i] = [entry / rows[i][i] for entry in rows[i]]
        rows = [row if k == i else [a - row[i] * b for a, b in zip(row, rows[i])] for k, row in enumerate(rows)]
    return [row[-1] for row in rows]


def lasso_vertices(X, y, levels):
    """The corners of the set of minimizers of RSS/2 + sum(levels |b|), by trying every pattern of signs."""
    columns = list(zip(*X))
    gram = [[sum(a * b for a, b in zip(u, v)) for v in columns] for u in columns]
    xty = [sum(a * b for a, b in zip(u, y)) for u in columns]
    found = {}
    for signs in product((-1, 0, 1), repeat=len(columns)):
        on = [j for j, s in enumerate(signs) if s]
        part = _solved([[gram[j][k] for k in on] for j in on], [xty[j] - signs[j] * levels[j] for j in on])
        if part is not None and all(b * signs[j] > 0 for j, b in zip(on, part)):
            beta = tuple(dict(zip(on, part)).get(j, F(0)) for j in range(len(columns)))
            rss = sum((own - sum(a * b for a, b in zip(row, beta))) ** 2 for row, own in zip(X, y))
            found[beta] = F(rss) / 2 + sum(level * abs(b) for level, b in zip(levels, beta))
    least = min(found.values())
    return {beta for beta, value in found.items() if value == least}, least


def check_against_brute_force(X, y, lam):
    """The solution, its uniqueness, and the path at and between its knots."""
    problem = Problem(X=X, y=y, objective=LASSO, lam=lam, intercept=False)
    corners, least = lasso_vertices(X, y, [lam] * len(X[0]))
    assert problem.solution.objective == least
    assert problem.solution.beta in corners
    assert problem.unique == (len(corners) == 1)
    points = problem.path
    for upper, lower in pairwise(points):
        middle, beta = (upper.lam + lower.lam) / 2, [(a + b) / 2 for a, b in zip(upper.beta, lower.beta)]
        assert problem.replace(lam=middle).at(beta).objective == lasso_vertices(X, y, [middle] * len(beta))[1]
    # A knot is where the fitted values change direction; above the first they stand still.
    fits = [[sum(a * b for a, b in zip(row, point.beta)) for row in X] for point in points]
    gaps = [upper.lam - lower.lam for upper, lower in pairwise(points)]
    slopes = [[0] * len(y), *([(b - a) / gap for a, b in zip(*pair)] for pair, gap in zip(pairwise(fits), gaps))]
    assert problem.knots == tuple(point.lam for point, (one, two) in zip(points, pairwise(slopes)) if one != two)
    assert points[0].lam == max(abs(sum(a * b for a, b in zip(column, y))) for column in zip(*X))


def longest_path(p):
    """Mairal and Yu's design, whose path has (3^p + 1)/2 segments."""
    scales = [F(1)]
    while True:
        k = len(scales)
        X = [[c if i == j else 2 * c if i < j else 0 for j, c in enumerate(scales)] for i in range(k)]
        problem = Problem(X=X, y=[1] * k, objective=LASSO, intercept=False)
        if k == p:
            return problem
        scales.append(F(1, (2 * k + 1) // problem.knots[-1] + 1))


def same(a, b):
    """Equality of fractions or SymPy numbers, to 40 digits."""
    return abs(sympy.N(sympy.sympify(a) - sympy.sympify(b), 60)) < sympy.Rational(1, 10**40)
