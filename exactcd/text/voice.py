"""Mathematics inside a sentence, for Markdown or for the terminal."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from exactcd.exact import Value
from exactcd.notation import Node, Style
from exactcd.quantities.problem import Problem
from exactcd.quantities.sheet import Line, Step
from exactcd.text.words import printable

_RELATIONS = {"≤": r"\le", "≠": r"\ne"}
_LONGEST_SHOWN = 24  # entries of a vector, where long values are shortened


class Voice:
    """A problem that was typed in decimals is answered in decimals, where they are exact."""

    def __init__(self, problem: Problem, *, markdown: bool, exact: bool = False) -> None:
        self.markdown = markdown
        typed = [problem.keys.get(key) for key in ("lambda", "objective", "summary", "data", "budget", "points")]
        self.style = Style(latex=markdown, display=True, decimals=_has_point(typed), shorten=not exact)

    def math(self, text: str) -> str:
        return f"${text}$" if self.markdown else text

    def show(self, piece: Node | Value) -> str:
        return self.math(self.style(piece))

    def value(self, value: Value) -> str:
        """A result, with its decimal beside it."""
        if isinstance(value, bool | str):
            return self.text(Style()(value))
        if value == ():
            return "none"
        return self.math(self._result(value))

    def equals(self, value: Value) -> str:
        """A result after its sign, in the terminal: = 19/27 ≈ 0.7037, or ≈ 5.5678 where it is too long to print."""
        text = self.value(value)
        return text if text.startswith("≈") else f"= {text}"

    def text(self, plain: str) -> str:
        """Users' words."""
        if not self.markdown:
            return printable(plain)
        from exactcd.text.document import literal

        return literal(plain)

    def _result(self, value: Value) -> str:
        if self.style.shorten and isinstance(value, tuple) and len(value) > _LONGEST_SHOWN and not self.markdown:
            return self.style.with_decimal(value[:_LONGEST_SHOWN])[:-1] + f", ... {len(value)} in all]"
        return self.style.with_decimal(value)

    def equation(self, line: Line, *, decimal: bool = True) -> str:
        """The sides with signs between, and no side twice. The sign is ≈ beside a side that is printed rounded."""
        style = self.style

        def side(text: str, piece: Node | Value) -> tuple[str, bool]:
            return text, "." in text and style.rounds(piece)  # what is rounded has a point

        sides = [side(style(piece), piece) for piece in line.sides]
        if line.value is not None:
            last = style(line.value)
            sides = [own for own in sides if own[0] != last]
            whole = type(line.value) is Fraction and last.lstrip("-").isdigit()
            text = self._result(line.value) if decimal and not whole else last
            sides.append(side(text.removeprefix("≈ ").removeprefix(r"\approx "), line.value))
        text, before = "", ("", False)
        for own in sides:
            if own[0] != before[0]:
                about = r" \approx " if self.markdown else " ≈ "
                text += ("" if not text else about if own[1] or before[1] else " = ") + own[0]
                before = own
        return text

    def step(self, step: Step) -> str:
        if step.against is None:
            return self.math(self.equation(step.line))
        left, right = self.equation(step.line, decimal=False), self.equation(step.against, decimal=False)
        if step.line.sides and step.against.sides and step.line.value is not None:
            verdict = {"=": "which agree", "≠": "which differ", "≤": "so it is within the bound", ">": "so it is over"}
            return f"{self.math(left)} and {self.math(right)}, {verdict[step.relation]}"
        relation = _RELATIONS.get(step.relation, step.relation) if self.markdown else step.relation
        return self.math(f"{left} {relation} {right}")


def _has_point(raw: Any) -> bool:
    if isinstance(raw, str):
        return any(part[:1].isdigit() for part in raw.split(".")[1:])
    if isinstance(raw, Mapping | list | tuple):
        return any(map(_has_point, islice(raw.values() if isinstance(raw, Mapping) else raw, 30)))
    return isinstance(raw, float)


def listed(items: Iterable[str], last: str = "and") -> str:
    """
    >>> listed("abc")
    'a, b and c'
    """
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
