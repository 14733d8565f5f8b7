"""A worked solution: the sheet's steps, grouped into paragraphs and given their words."""

from collections.abc import Iterable
from itertools import groupby

from exactcd.notation import Node
from exactcd.notation.building import LAMBDA, add, call, over, scaled, symbol, times
from exactcd.quantities.keys import Key
from exactcd.quantities.sheet import Sheet, Step
from exactcd.quantities.symbols import RSS, SUM_ABS, SUM_SQUARES, N, Q
from exactcd.quantities.table import QUANTITIES
from exactcd.quantities.work import Work
from exactcd.text.names import state_words
from exactcd.text.voice import Voice, capitalized, listed

Paragraph = tuple[str, list[str]]  # a heading or an opening sentence, and its lines

_LEADS = {
    "centered": "Centered",
    "standardized": "Standardized",
    "partial_residual": "Partial residual",
    "numerator": "Numerator",
    "mean_numerator": "Numerator",
    "denominator": "Denominator",
    "mean_denominator": "Denominator",
    "update": "Update",
    "update-standardized": "Update, on the standardized scale",
    "unstandardized": "On the data's scale",
    "beta_std": "On the standardized scale",
    "fitted": "Fitted values",
    "residual": "Residuals",
    "threshold": "Threshold",
    "prediction": "Prediction",
    "held": "The column does not vary, so its slope is held",
    "formula": "For any penalty",
    "budget-equation": "The budget is used up where",
    "stretch": "Below that",
    "leaves": "A slope reaches zero where",
    "reaches": "A zero slope reaches its bound where",
    "knot": "So there is a knot at",
    "df-orthogonal": "Each orthogonal column adds its own shrinkage factor",
    "df-pair": "The trace of the inverse of the penalized matrix, times the matrix of cross-products",
    "df": "The trace of the hat matrix",
    "check-df": "The number of slopes, less each ridge term times its diagonal entry of the inverse",
    "check-length": "The squares of the standardized values add up to the divisor",
    "check-centered": "The centered values add up to zero",
    "check-residuals": "The residuals add up to zero",
    "check-knot": "Take",
    "check-knot-beta": "There",
    "check-restored": "With that penalty, against the old slope in the new units",
    "restoring-factor": "The penalty must change in step with the loss, which multiplies its weight by",
}
_PENALTIES = ("absolute-value", "squared")


def solution(work: Work, keys: Iterable[Key], voice: Voice) -> list[Paragraph]:
    """The steps to all the keys, ending in a check."""
    sheet = Sheet(work)
    checks_from = sheet.solve(list(keys))
    steps, checks = sheet.steps[:checks_from], sheet.steps[checks_from:]
    steps.sort(key=lambda step: not _of_the_data(step))
    paragraphs = []
    for heading, group in groupby(steps, lambda step: _heading(step, sheet, voice)):
        paragraphs.append((heading, [text for step in group if (text := worded(step, sheet, voice))]))
    if checks:
        paragraphs.append((_check_heading(checks[-1], voice), [worded(step, sheet, voice) for step in checks]))
    return paragraphs


def in_markdown(paragraphs: list[Paragraph]) -> tuple[str, ...]:
    return tuple(
        "\n\n".join(filter(None, (head, "\n".join(f"- {line}" for line in lines)))) for head, lines in paragraphs
    )


def briefly(work: Work, key: Key, voice: Voice) -> list[str]:
    """The last steps to one value, taking the state before it as known."""
    sheet = Sheet(work, brief=True)
    sheet.show(key)
    lines = (
        voice.step(step) if step.line.sides or step.against else worded(step, sheet, voice) for step in sheet.steps
    )
    return [line for line in lines if line]


def _of_the_data(step: Step) -> bool:
    return step.name in QUANTITIES and QUANTITIES[step.name].owner == "data"


def _bold(text: str, voice: Voice) -> str:
    return f"**{text}.**" if voice.markdown else f"{text}."


def _heading(step: Step, sheet: Sheet, voice: Voice) -> str:
    work = sheet.work
    if step.name in ("rule", "path-rule"):
        return _bold("The rule", voice) + " " + rule(sheet, voice, path=step.name == "path-rule")
    if _of_the_data(step):
        return _bold("From the data", voice)
    if step.at is None:
        on_path = step.name in ("stretch", "leaves", "reaches", "knot", "knots", "lambda_max")
        return _bold("The path" if on_path else "Thresholds" if step.name == "threshold" else "Working", voice)
    if (
        isinstance(step.at, int)
        and (step.name not in QUANTITIES or QUANTITIES[step.name].owner == "update")
        and step.name != "condition"
    ):
        sweep, update = divmod(step.at - 1, work.size)
        return _bold(f"Sweep {sweep + 1}, update {update + 1}", voice)
    return _bold(capitalized(state_words(step.at, work, voice)), voice)


def _check_heading(last: Step, voice: Voice) -> str:
    about = ""
    if last.name == "check":
        about = " At a minimum each column's inner product with the residuals equals the penalty's slope"
        if isinstance(last.at, int):
            about = " Right after its update, a column's inner product with the residuals equals the penalty's slope"
        about += "; where a lasso slope is zero, it may be anything up to the threshold."
        about = about if last.at != "ols" else " Least-squares residuals are orthogonal to every column."
    return _bold("Check", voice) + about


def worded(step: Step, sheet: Sheet, voice: Voice) -> str:
    name, value = step.name, step.line.value
    if name in ("rule", "path-rule"):
        return ""
    if name == "signs" and isinstance(value, tuple):
        words = {1: "positive", -1: "negative", 0: "zero"}
        signs = (f"{voice.show(sheet.symbols.beta(j))} {words[int(str(own))]}" for j, own in enumerate(value))
        return f"Try {listed(signs)}. The conditions of the slopes that are not zero are then linear equations."
    if name == "optimal":
        return (
            "Every condition holds, so this is a minimizer."
            if value
            else "A condition fails, so this is not a minimizer."
        )
    if name == "unique":
        return UNIQUE if value else MANY
    if name == "best":
        measure = "objective" if sheet.work.givens.budget is None else "RSS among those within the budget"
        return f"The candidate with the least {measure} is {voice.text(str(value))}."
    lead = _LEADS.get(name, "")
    if name in ("own-ratio", "target-rate", "check-ratio"):
        ratio = f"the multiple of the {_PENALTIES[step.entry[0]]} penalty over that of RSS"
        lam = voice.show(LAMBDA)
        lead = {
            "own-ratio": f"The fit depends only on {ratio}, which is",
            "target-rate": f"Under the second objective, each unit of {lam} spent on that penalty adds to this ratio",
            "check-ratio": f"With the new {lam} in the second objective, {ratio} is again",
        }[name]
    elif name == "check-best":
        lead = f"{voice.text(str(step.at))} is worse by"
    joint = " " if lead.rsplit(" ", 1)[-1] in ("where", "at", "by", "is", "again", "ratio", "Take", "There") else ": "
    return (lead + joint if lead else "") + voice.step(step)


UNIQUE = "The minimizer is unique."
MANY = "There are other minimizers, with the same fitted values and the same objective."


def rule(sheet: Sheet, voice: Voice, *, path: bool = False) -> str:
    """The objective on the sheet's scale, and the update that follows from it."""
    work, s = sheet.work, sheet.symbols
    givens = work.givens
    loss, l1, l2 = givens.need_objective().rates(givens.mix, work.n, work.base.s_y) if path else work.form.terms
    levels = [l1 / (2 * loss * sheet.per), l2 / (loss * sheet.per)]
    t, ridge = (scaled(level, LAMBDA) if path else level for level in levels)
    terms: list[Node] = [over(RSS, times(2, N) if sheet.in_means else 2)]
    terms += [scaled(t, SUM_ABS)] if l1 else []
    terms += [scaled(scaled(levels[1] / 2, LAMBDA) if path else levels[1] / 2, SUM_SQUARES)] if l2 else []
    text = f"A multiple of the objective has the same minimizers, so work with {voice.show(add(terms))}. "
    if not path and 2 * loss * sheet.per == 1:
        text = f"Here {voice.show(Q)} is {voice.show(add(terms))}. "

    column = s.any_column()
    if path:
        pull = voice.show(call("abs", sheet.per_row(symbol(f"{column.text}'e", f"{column.value}'e"))))
        text += f"A slope is zero while {pull} is at most {voice.show(t)}, where {voice.math('e')} is the residual;"
        text += " for any other slope the two are equal."
        text += f" For a large enough {voice.show(LAMBDA)} every penalized slope is zero."
    else:
        top = sheet.per_row(symbol(f"{column.text}'rj", f"{column.value}'r_j"))
        bottom = sheet.per_row(symbol(f"{column.text}'{column.text}", f"{column.value}'{column.value}"))
        best = over(call("S", top, t) if l1 else top, add([bottom, ridge]) if l2 else bottom)
        partial = voice.show(symbol("rj", "r_j"))
        text += f"With the others fixed, the best coefficient of {voice.show(column)} is {voice.show(best)}, where"
        text += f" the partial residual {partial} is the response less the other columns' contributions."
        if l1:
            soft, a, by = map(voice.math, ("S(a, t)", "a", "t"))
            text += f" The soft threshold {soft} moves {a} towards zero by {by}, and stops at zero."
    if givens.weights:
        text += " For each slope, the penalty is multiplied by its weight."
    if givens.intercept_is_coordinate:
        text += " The intercept is the coefficient of a column of ones"
        text += ", with no penalty." if givens.intercept == "yes" else "."
    return text
