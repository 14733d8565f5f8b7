"""The plots that go with a worked solution."""

from exactcd.quantities.problem import Problem
from exactcd.text.booklet import Figure


def figures_for(problem: Problem) -> tuple[Figure, ...]:
    return ()
