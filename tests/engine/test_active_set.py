"""The exact method by itself, from guesses that are wrong."""

from fractions import Fraction as F
from unittest.mock import patch

from designs import LASSO, designs, lasso_vertices
from hypothesis import example, given, settings
from hypothesis import strategies as st

from exactcd import Problem
from exactcd.solvers import active_set


@settings(max_examples=300)
@given(designs(most=4, size=3), st.lists(st.sampled_from([-1, 0, 1]), min_size=4, max_size=4))
@example(([[1, 0, 2], [0, 1, 3]], [5, 4]), [1, 1, 0, 0])
@example(([[1, 0, -2], [0, 1, -3]], [5, 4]), [1, 1, 0, 0])
def test_every_step_lowers_the_objective_and_the_last_is_a_minimizer(design, signs):
    X, y = design
    problem = Problem(X=X, y=y, objective=LASSO, lam=F(1, 3), intercept=False)
    step = active_set._step

    def watched(x, direction, signs, crossing):
        target = active_set.on_signs(problem.work.form.quadratic, signs)
        moved = step(x, direction, signs, crossing)
        before, after = (problem.at(point.values()) for point in (x, moved))
        assert after.objective <= before.objective
        assert all(side * after.beta[j] >= 0 for j, side in signs.items())
        # It is a step along the direction, and one towards the stationary point or with the fit unchanged.
        assert len({(after.beta[j] - before.beta[j]) / d for j, d in direction.items() if d}) == 1
        assert after.fitted == before.fitted if target is None else on_the_way(before.beta, after.beta, target.values())
        return moved

    def on_the_way(start, point, end):
        return len({(b - a) / (c - a) for a, b, c in zip(start, point, end) if c != a}) == 1

    guess = {j: side for j, side in enumerate(signs[: len(X[0])]) if side}
    with patch.object(active_set, "_step", watched):
        found = active_set.minimize(problem.work.form.quadratic, guess)
    assert found.x.values() in lasso_vertices(X, y, [F(1, 3)] * len(X[0]))[0]
