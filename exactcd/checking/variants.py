"""The parts that mistakes are made of: when one applies, and the small changes that make its variants."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from exactcd.checking.mistaken import Restated
from exactcd.exact import ONE, Exact, Scalar, Vector
from exactcd.model.form import Form, Rule
from exactcd.model.givens import Givens
from exactcd.model.objective import ABS
from exactcd.quantities.keys import Key
from exactcd.quantities.table import At, Index
from exactcd.quantities.work import Work

LAMBDAS = ("lambda", "lambda_max", "knots", "zeroing_lambda")
_OF_THE_PENALTY = ("threshold", "df", *LAMBDAS)


class Variant(NamedTuple):
    """Wrong work, and the key under which it has the value that was asked for."""

    work: Work
    key: Key
    detail: str = ""


def updated(work: Work, key: Key) -> bool:
    """Whether the value comes of updates or of minimizing at a given lambda. A budget's fit needs no lambda."""
    return (key.at == "solution" and work.givens.budget is None) or (isinstance(key.at, int) and key.at > 0)


def penalized(work: Work, key: Key) -> bool:
    if key.name == "lambda" and work.givens.budget is None:
        return False
    return work.givens.objective is not None and (updated(work, key) or key.name in _OF_THE_PENALTY)


def has_sum(work: Work, total: str) -> bool:
    objective, mix = work.givens.objective, work.givens.mix
    return objective is not None and total in objective.uses and not ("mix" in objective.uses and mix == (total != ABS))


def over_n(givens: Givens) -> bool:
    return givens.objective is not None and givens.objective.over_n


def with_levels(first: Callable[[Form], Exact], second: Callable[[Form], Exact] | None = None) -> Rule:
    """The rule with l1 multiplied by one factor and l2 by the other, or by the same."""

    def penalties(form: Form, l1: Vector, l2: Vector) -> tuple[Vector, Vector]:
        a, b = first(form), (second or first)(form)
        return tuple([v and v * a for v in l1]), tuple([v and v * b for v in l2])

    return Rule(penalties)


def stating(work: Work, key: Key, name: str, value: Scalar, entry: Index = ()) -> Variant:
    """The work with one quantity of the key's state taken to have this value."""
    return Variant(Work(work.givens, patches={(key.at, name): {entry: value}}), key)


def multiplied(work: Work, key: Key, name: str, factor: Exact) -> Variant:
    """The work with a result, or a term of the objective, so many times too large."""

    def times(value: Any) -> Any:
        return (
            tuple(map(times, value))
            if isinstance(value, tuple)
            else value
            if isinstance(value, str)
            else value * factor
        )

    return Variant(Restated(work, name, lambda right, at: times(right.get(at, name))), key)


def weighted(work: Work, key: Key, factor: Callable[[Form], Exact]) -> Variant | Rule:
    """The whole penalty counted so many times. Any lambda that is asked for then comes out as many times smaller."""
    return multiplied(work, key, key.name, ONE / factor(work.base)) if key.name in LAMBDAS else with_levels(factor)


def one_nth(form: Form) -> Fraction:
    return Fraction(1, form.n)


def swapped_sums(work: Work, at: At) -> Any:
    _, l1, l2 = work.form.terms
    return l1 * work.get(at, "sum_squares") + l2 * work.get(at, "sum_abs")


def in_objective(work: Work, key: Key, term: str) -> bool:
    """Whether the value rests on this term of the objective. Under a budget, points are compared by RSS."""
    return key.name in (term, "objective") or (key.name == "best" and work.givens.budget is None)


def changed(work: Work, key: Key, givens: Givens) -> Iterator[Variant]:
    """Other givens, whose sweeps may have other coordinates or another order."""
    other = Work(givens)
    other.certified = False
    if isinstance(key.at, int) and key.at:
        j, sweeps = work.coordinate(key.at), (key.at - 1) // work.size
        if key.mid_sweep and j not in givens.order:
            return
        key = key._replace(at=sweeps * other.size + (givens.order.index(j) + 1 if key.mid_sweep else other.size))
    yield Variant(other, key)


def with_divisor(square: Callable[[Form, int], Scalar]) -> Rule:
    """The rule with another number in place of x'x."""
    return Rule(divisor=lambda form, j: square(form, j) + form.penalties[1][j])


def unit_square(in_means: bool, form: Form, j: int) -> Scalar:
    """What x'x is taken for by the rule for standardized columns."""
    return form.squared_scales[j] * (form.n if in_means else 1)


def threshold_as_given(in_means: bool, form: Form, l1: Vector, l2: Vector) -> tuple[Vector, Vector]:
    return tuple(v and v * form.xtx(j) / unit_square(in_means, form, j) for j, v in enumerate(l1)), l2
