"""The named mistakes. Each is a small change to the problem or to one rule, in one or more variants."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from exactcd.checking.mistaken import Mistaken, Restated
from exactcd.exact import ONE, ZERO, Exact, Scalar, Vector
from exactcd.model.form import Form, Rule, soft_threshold
from exactcd.model.givens import Givens
from exactcd.model.objective import ABS, SQUARES
from exactcd.model.sources import Table
from exactcd.notation import plain
from exactcd.quantities.keys import Key
from exactcd.quantities.table import QUANTITIES, At, Index
from exactcd.quantities.work import Work


class Variant(NamedTuple):
    """Wrong work, and the key under which it has the value that was asked for."""

    work: Work
    key: Key
    detail: str = ""


_Variants = Callable[[Work, Key], Iterator[Variant | Rule]]


class Mistake(NamedTuple):
    name: str
    title: str
    lesson: str
    variants: _Variants


MISTAKES: dict[str, Mistake] = {}

_LAMBDAS = ("lambda", "lambda_max", "knots", "zeroing_lambda")
_OF_THE_PENALTY = ("threshold", "df", *_LAMBDAS)
_OF_THE_FIT = ("fitted", "residual", "rss", "loss", "objective", "xte")
_CONVERTED = ("converted_lambda", "restoring_lambda")
_PLAIN_LAMBDAS = [*range(1, 21), 25, 30, 40, 50, 100, *(Fraction(k, 20) for k in (1, *range(2, 20, 2), 5, 15, 30, 50))]


def _mistake(name: str, title: str, lesson: str) -> Callable[[_Variants], _Variants]:
    def register(variants: _Variants) -> _Variants:
        MISTAKES[name] = Mistake(name, title, lesson, variants)
        return variants

    return register


def _updated(work: Work, key: Key) -> bool:
    """Whether the value comes of updates or of minimizing at a given lambda. A budget's fit needs no lambda."""
    return (key.at == "solution" and work.givens.budget is None) or (isinstance(key.at, int) and key.at > 0)


def _penalized(work: Work, key: Key) -> bool:
    if key.name == "lambda" and work.givens.budget is None:
        return False
    return work.givens.objective is not None and (_updated(work, key) or key.name in _OF_THE_PENALTY)


def _has(work: Work, total: str) -> bool:
    objective, mix = work.givens.objective, work.givens.mix
    return objective is not None and total in objective.uses and not ("mix" in objective.uses and mix == (total != ABS))


def _over_n(givens: Givens) -> bool:
    return givens.objective is not None and not givens.objective.uses.isdisjoint(("n", "MSE"))


def _levels(first: Callable[[Form], Exact], second: Callable[[Form], Exact] | None = None) -> Rule:
    """The rule with l1 multiplied by one factor and l2 by the other, or by the same."""

    def penalties(form: Form, l1: Vector, l2: Vector) -> tuple[Vector, Vector]:
        a, b = first(form), (second or first)(form)
        return tuple([v and v * a for v in l1]), tuple([v and v * b for v in l2])

    return Rule(penalties)


def _stating(work: Work, key: Key, name: str, value: Scalar, entry: Index = ()) -> Variant:
    """The work with one quantity of the key's state taken to have this value."""
    return Variant(Work(work.givens, patches={(key.at, name): {entry: value}}), key)


def _multiplied(work: Work, key: Key, name: str, factor: Exact) -> Variant:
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


def _weighted(work: Work, key: Key, factor: Callable[[Form], Exact]) -> Variant | Rule:
    """The whole penalty counted so many times. Any lambda that is asked for then comes out as many times smaller."""
    return _multiplied(work, key, key.name, ONE / factor(work.base)) if key.name in _LAMBDAS else _levels(factor)


def _one_nth(form: Form) -> Fraction:
    return Fraction(1, form.n)


def _swapped_sums(work: Work, at: At) -> Any:
    _, l1, l2 = work.form.terms
    return l1 * work.get(at, "sum_squares") + l2 * work.get(at, "sum_abs")


def _in_objective(work: Work, key: Key, term: str) -> bool:
    """Whether the value rests on this term of the objective. Under a budget, points are compared by RSS."""
    return key.name in (term, "objective") or (key.name == "best" and work.givens.budget is None)


def _changed(work: Work, key: Key, givens: Givens) -> Iterator[Variant]:
    """Other givens, whose sweeps may have other coordinates or another order."""
    other = Work(givens)
    other.certified = False
    if isinstance(key.at, int) and key.at:
        j, sweeps = work.coordinate(key.at), (key.at - 1) // work.size
        if key.mid_sweep and j not in givens.order:
            return
        key = key._replace(at=sweeps * other.size + (givens.order.index(j) + 1 if key.mid_sweep else other.size))
    yield Variant(other, key)


@_mistake("no-penalty", "the least-squares value", "The penalty was left out, so nothing was shrunk.")
def _(work: Work, key: Key) -> Iterator[Variant | Rule]:
    if work.givens.budget is not None:
        if key.at == "solution":
            yield Variant(work, key._replace(at="ols"))
    elif _updated(work, key) or (work.givens.objective and key.name in ("threshold", "df")):
        yield _levels(lambda form: 0)


def _n_in_conversion(work: Work) -> Scalar:
    """The factor that n brings to a conversion."""
    target = work.givens.convert_to
    there = target is not None and _over_n(work.givens._replace(objective=target.objective))
    return Fraction(work.n) ** (_over_n(work.givens) - there)


@_mistake(
    "missing-n",
    "the value with n left out",
    "The loss is divided by n, so next to sums such as x'r the penalty counts n times.",
)
def _(work: Work, key: Key) -> Iterator[Variant | Rule]:
    if _penalized(work, key) and _over_n(work.givens):
        yield _weighted(work, key, _one_nth)
    if _in_objective(work, key, "loss") and _over_n(work.givens) and work.givens.source.n:
        yield _multiplied(work, key, "loss", work.n)
    if key.name == "converted_lambda" and (factor := _n_in_conversion(work)) != 1:
        yield _multiplied(work, key, key.name, 1 / factor)


@_mistake(
    "extra-n",
    "the value with an n too many",
    "A factor of n was brought in from another convention; this objective does not call for it.",
)
def _(work: Work, key: Key) -> Iterator[Variant | Rule]:
    if work.givens.source.n is None:
        return
    if _penalized(work, key) and (key.name in _LAMBDAS or not _over_n(work.givens)):
        yield _weighted(work, key, lambda form: form.n)
    if _penalized(work, key) and key.name in _LAMBDAS and not _over_n(work.givens):
        yield _weighted(work, key, _one_nth)
    if _in_objective(work, key, "loss") and not _over_n(work.givens):
        yield _multiplied(work, key, "loss", Fraction(1, work.n))
    if key.name == "converted_lambda":
        factor = _n_in_conversion(work)
        for by in (factor, factor**-2) if factor != 1 else (work.n, Fraction(1, work.n)):
            yield _multiplied(work, key, key.name, by)


def _by_two(factor: Exact) -> _Variants:
    def variants(work: Work, key: Key) -> Iterator[Variant | Rule]:
        if _penalized(work, key):
            yield _weighted(work, key, lambda form: factor)
            if _has(work, ABS) and _has(work, SQUARES):
                yield _levels(lambda form: factor, lambda form: 1)
                yield _levels(lambda form: 1, lambda form: factor)
        if key.name in _CONVERTED:
            yield _multiplied(work, key, key.name, factor)
        if _in_objective(work, key, "penalty") and not _updated(work, key):
            yield _multiplied(work, key, "penalty", factor)

    return variants


_CONVENTION = "The penalty was {}, as in another convention: compare the multiples of RSS and of the penalty."
_mistake("double-penalty", "the value with twice the penalty", _CONVENTION.format("doubled"))(_by_two(2))
_mistake("half-penalty", "the value with half the penalty", _CONVENTION.format("halved"))(_by_two(Fraction(1, 2)))


@_mistake(
    "full-residual",
    "the update from the full residual",
    "The partial residual leaves out the updated coefficient's own contribution: add it back to e first.",
)
def _(work: Work, key: Key) -> Iterator[Rule]:
    if isinstance(key.at, int) and key.at and (key.at > work.size or any(work.coordinates(0))):
        yield Rule(residual="full")


@_mistake(
    "stale-residual",
    "the sweep from old coefficients",
    "Each update must use the newest value of every other coefficient, not those that the sweep began with.",
)
def _(work: Work, key: Key) -> Iterator[Rule]:
    if isinstance(key.at, int) and key.at > 1 and work.size > 1:
        yield Rule(residual="stale")


@_mistake(
    "ignored-correlation",
    "the value for orthogonal columns",
    "These columns are correlated, so a coefficient depends on the others and not on x'y alone.",
)
def _(work: Work, key: Key) -> Iterator[Rule]:
    if key.at == "solution" or (_penalized(work, key) and key.name != "threshold"):
        rows = work.base.moments.rows(range(work.size))
        if any(any(row[:j]) for j, row in enumerate(rows)):
            yield Rule(residual="response")


def _divisor(square: Callable[[Form, int], Scalar]) -> Rule:
    """The rule with another number in place of x'x."""
    return Rule(divisor=lambda form, j: square(form, j) + form.penalties[1][j])


def _unit_square(in_means: bool, form: Form, j: int) -> Scalar:
    """What x'x is taken for by the rule for standardized columns."""
    return form.squared_scales[j] * (form.n if in_means else 1)


def _threshold_as_given(in_means: bool, form: Form, l1: Vector, l2: Vector) -> tuple[Vector, Vector]:
    return tuple(v and v * form.xtx(j) / _unit_square(in_means, form, j) for j, v in enumerate(l1)), l2


@_mistake(
    "unit-scale",
    "the value for standardized columns",
    "The short rule holds only where a column's mean square is 1; here its own size must be divided out.",
)
def _(work: Work, key: Key) -> Iterator[Rule]:
    if key.at == "solution" or _penalized(work, key):
        form = work.base
        # Standardized may mean a mean square of 1; or, where the loss is not divided by n, a length of 1.
        for rows in (form.n,) if _over_n(work.givens) else (1, form.n) if work.givens.source.n else (1,):
            if any(form.xtx(j) != form.squared_scales[j] * rows for j in range(work.p)):
                if _has(work, ABS):
                    yield Rule(partial(_threshold_as_given, rows > 1))
                if _updated(work, key) or key.name == "df":
                    yield _divisor(partial(_unit_square, rows > 1))


@_mistake(
    "xtx-for-q",
    "the value with x'x in place of x'x/n",
    "With the loss divided by n, a column's size is its mean square x'x/n, not its sum of squares.",
)
def _(work: Work, key: Key) -> Iterator[Variant | Rule]:
    if _penalized(work, key) and _over_n(work.givens):
        if _has(work, ABS) and not isinstance(key.at, int):
            yield _weighted(work, key, _one_nth) if key.name in _LAMBDAS else _levels(_one_nth, lambda form: 1)
        if _updated(work, key) or key.name == "df":
            yield _divisor(lambda form, j: form.xtx(j) * form.n)
    if key.name == "mean_square":
        yield _multiplied(work, key, key.name, work.n)


def _shrinking(shrink: Callable[[Exact, Exact], Exact]) -> _Variants:
    def variants(work: Work, key: Key) -> Iterator[Rule]:
        if _updated(work, key) and _has(work, ABS):
            yield Rule(shrink=shrink)

    return variants


_mistake(
    "wrong-direction",
    "a negative coefficient pushed away from zero",
    "Shrinking moves towards zero, so the threshold is added to a negative value.",
)(_shrinking(lambda score, level: score - level if score < -level else soft_threshold(score, level)))


@_mistake(
    "penalty-sign",
    "the value with the penalty's sign reversed",
    "A penalty pulls towards zero: it comes off the size of a lasso's numerator, and is added to a ridge denominator.",
)
def _(work: Work, key: Key) -> Iterator[Variant | Rule]:
    if _updated(work, key) and _has(work, ABS):
        yield Rule(shrink=lambda score, level: score + level if score > 0 else score - level if score < 0 else 0)
        yield Rule(
            shrink=lambda score, level: score + level if score > level else score - level if score < -level else 0
        )
    if (_updated(work, key) or key.name == "df") and _has(work, SQUARES):
        yield Rule(divisor=lambda form, j: form.xtx(j) - form.penalties[1][j])
    if _in_objective(work, key, "objective"):
        yield _multiplied(work, key, "penalty", -1)


_mistake(
    "no-clipping",
    "a coefficient shrunk past zero",
    "Soft thresholding stops at zero: a value within the threshold becomes exactly 0.",
)(_shrinking(lambda score, level: score - level if score > 0 else score + level if score < 0 else 0))
_mistake(
    "hard-threshold",
    "a surviving coefficient left unshrunk",
    "The lasso also shrinks the coefficients that survive, each by its threshold.",
)(_shrinking(lambda score, level: score if abs(score) > level else 0))


@_mistake(
    "swapped-penalty",
    "the value under the other penalty",
    "A ridge penalty adds to the denominator; a lasso penalty soft-thresholds the numerator.",
)
def _(work: Work, key: Key) -> Iterator[Variant | Rule]:
    if _updated(work, key) and work.givens.objective:
        yield Rule(lambda form, l1, l2: (l2, l1))
        yield Rule(lambda form, l1, l2: (tuple(v / 2 for v in l2), tuple(v * 2 for v in l1)))
    if _in_objective(work, key, "penalty"):
        yield Variant(Restated(work, "penalty", _swapped_sums), key)


@_mistake(
    "penalized-intercept",
    "the value with the intercept penalized",
    "The intercept is not penalized here: it is the mean residual, whatever lambda is.",
)
def _(work: Work, key: Key) -> Iterator[Variant]:
    givens = work.givens
    if givens.intercept != "yes" or not givens.objective or not givens.source.n or QUANTITIES[key.name].owner == "data":
        return
    if key.name == "intercept" and work.size == work.p:
        loss, l1, l2 = work.form.terms
        shrunk = soft_threshold(work.n * work.get(key.at, "intercept"), l1 / (2 * loss)) / (work.n + l2 / loss)
        yield _stating(work, key, "intercept", shrunk)
    if _updated(work, key) and givens.standardize == "no":
        coordinate = givens.intercept_is_coordinate
        yield from _changed(
            work, key, givens._replace(intercept="penalized") if coordinate else givens.with_intercept("penalized")
        )


@_mistake(
    "no-intercept",
    "the value with no intercept",
    "The model has an intercept: center the data first, or update the intercept too.",
)
def _(work: Work, key: Key) -> Iterator[Variant]:
    givens = work.givens
    if givens.intercept != "no" and key.name not in ("mean", "centered", "variance", *_CONVERTED):
        if isinstance(givens.source, Table) or key.at is not None:
            points = {name: point._replace(intercept=None) for name, point in givens.points.items()}
            yield from _changed(work, key, givens.with_intercept("no")._replace(points=points))
        if key.name in (*_OF_THE_FIT, "prediction") and work.size == work.p:
            yield _stating(work, key, "intercept", ZERO)


@_mistake(
    "other-divisor",
    "the value with the other divisor",
    "Variances divide by n in one convention and by n - 1 in another: use the one that the question states.",
)
def _(work: Work, key: Key) -> Iterator[Variant]:
    how = work.givens.standardize
    if how in ("n", "n-1") or (how == "no" and key.name in ("variance", "scale", "standardized")):
        yield from _changed(work, key, work.givens._replace(standardize="n" if how == "n-1" else "n-1"))


@_mistake(
    "stopped-early",
    "an early sweep",
    "With correlated columns a few sweeps only approach the minimizer: check every coordinate's condition.",
)
def _(work: Work, key: Key) -> Iterator[Variant]:
    if key.at == "solution":
        for sweeps in range(1, 6):
            if work.coordinates(sweeps * work.size) == work.coordinates("solution"):
                return
            yield Variant(work, key._replace(at=sweeps * work.size), f"sweep {sweeps}")


@_mistake(
    "wrong-order",
    "the sweep in another order",
    "Later updates use the earlier ones, so the order matters: follow the one given.",
)
def _(work: Work, key: Key) -> Iterator[Variant]:
    order = work.givens.order
    if isinstance(key.at, int) and key.at:
        for other in permutations(order) if len(order) <= 4 else (order[::-1], tuple(sorted(order))):
            # An update of the first sweep depends only on those before it.
            if other[: key.at] != order[: key.at]:
                yield from _changed(work, key, work.givens._replace(order=other))


@_mistake(
    "response-in-fit",
    "the value with a response inside the fit",
    "A fitted value adds up predictors times coefficients only; y comes in when the residual is taken.",
)
def _(work: Work, key: Key) -> Iterator[Variant]:
    table = work.givens.source
    if key.name in _OF_THE_FIT and isinstance(table, Table) and table.n * work.p <= 60:
        y, fitted = table.columns.column(table.index_of_y()), work.get(key.at, "fitted")
        for j, b in enumerate(work.get(key.at, "beta")):
            spoiled = tuple(f - b * x + own for f, x, own in zip(fitted, table.columns.column(j), y))
            yield Variant(Work(work.givens, patches={(key.at, "fitted"): {(): spoiled}}), key)
            for i, value in enumerate(spoiled):
                yield _stating(work, key, "fitted", value, (i,))


@_mistake(
    "dropped-half",
    "the objective without its multiplier",
    "Each term of the objective keeps the multiplier that it is written with.",
)
def _(work: Work, key: Key) -> Iterator[Variant]:
    if _in_objective(work, key, "loss") and (loss := work.form.terms.loss) != 1:
        yield _multiplied(work, key, "loss", 1 / loss)
        if loss * work.n * 2 == 1 and work.givens.source.n:
            yield _multiplied(work, key, "loss", 2)
    if _in_objective(work, key, "penalty") and (lam := work.form.givens.lam) and work.form.terms.l2 * 2 == lam:
        yield _multiplied(work, key, "penalty", 2)
        if key.name == "objective":
            yield _multiplied(work, key, "objective", 2)


@_mistake("dropped-penalty", "the loss alone", "The objective is the loss plus the penalty.")
def _(work: Work, key: Key) -> Iterator[Variant]:
    if _in_objective(work, key, "objective"):
        yield _multiplied(work, key, "penalty", 0)


@_mistake("other-lambda", "the value for another lambda", "Use the lambda that the question gives.")
def _(work: Work, key: Key) -> Iterator[Variant]:
    lam, objective = work.givens.lam, work.givens.objective
    if lam is not None and objective and "lambda" in objective.uses and QUANTITIES[key.name].owner != "data":
        for other in dict.fromkeys([*(ONE * plain_one for plain_one in _PLAIN_LAMBDAS), lam * 10, lam / 10]):
            if other != lam:
                yield next(_changed(work, key, work.givens._replace(lam=other)))._replace(
                    detail=f"lambda = {plain(other)}"
                )


def variants(mistake: Mistake, work: Work, key: Key, *, late: bool = True) -> Iterator[Variant]:
    """A wrong rule may be used throughout; and, with `late`, in the last sweep or the last update alone."""
    starts = [0]
    if late and isinstance(key.at, int) and key.at:
        starts = sorted({0, (key.at - 1) // work.size * work.size, key.at - 1})
    for variant in mistake.variants(work, key):
        if isinstance(variant, Variant):
            yield variant
        else:
            for since in starts:
                if variant.residual != "stale" or since % work.size == 0:
                    yield Variant(Mistaken(work, variant, since), key)
