"""Plain, Unicode and LaTeX spellings, brought to one set of tokens."""

import re
import unicodedata
from typing import NamedTuple

from exactcd import limits
from exactcd.errors import InputError, quoted


class Token(NamedTuple):
    kind: str  # "number", "name", "end", or the symbol itself
    text: str
    start: int
    end: int


_SPELLINGS = {
    "+": "+",
    "-": "- − – — ‐ ‑ ﹣ －",
    "*": r"* × · ⋅ ∗ \cdot \times \ast",
    "/": r"/ ÷ ⁄ ∕ \div",
    "^": "^ **",
    "_": "_",
    "'": r"' ′ ’ ᵀ \prime \top \intercal ⊤",
    ",": ",",
    ";": ";",
    "(": "(",
    ")": ")",
    "[": r"[ \lbrack",
    "]": r"] \rbrack",
    "{": "{",
    "}": "}",
    r"\{": r"\{ \lbrace",
    r"\}": r"\} \rbrace",
    "|": r"| \lvert \rvert \vert ∣",
    "‖": r"‖ ∥ || \| \lVert \rVert \Vert",
    "=": "= ==",
    "≈": r"≈ ~ ∼ ≃ \approx \sim \simeq",
    "√": r"√ \sqrt",
    "∑": r"∑ Σ \sum",
    "frac": r"\frac \dfrac \tfrac \cfrac",
    "overline": r"\overline \bar",
    "&": "&",
    "row": r"\\",
    ".": ".",
}
_SYMBOLS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_GREEK = {"λ": "lambda", "β": "beta", "α": "alpha"}
_SCRIPTS = {"^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "_": "₀₁₂₃₄₅₆₇₈₉ⱼᵢ"}

_TOKEN = re.compile(
    rf"""
    (?P<number>(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
  | (?P<name>[A-Za-z]+)
  | (?P<space>\s+|\$|\\[ ,;:!()\[\]]|\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|textstyle|limits)(?![A-Za-z]))
  | \\(?:mathrm|mathsf|mathbf|mathit|text|textrm|operatorname)\s*\{{\s*(?P<word>[A-Za-z]+)\s*\}}
  | \\(?P<matrix>begin|end)\{{[pb]matrix\}}
  | (?P<vulgar>[¼-¾⅐-⅞])
  | (?P<script>[{_SCRIPTS["^"]}]+|[{_SCRIPTS["_"]}]+)
  | (?P<other>\\[A-Za-z]+|\\.|\*\*|\|\||==|.)
    """,
    re.VERBOSE | re.DOTALL,
)


def tokenize(text: str) -> list[Token]:
    if len(text) > limits.FORMULA_CHARACTERS:
        raise InputError(f"a value or formula is over {limits.FORMULA_CHARACTERS:,} characters long", "shorten it")
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        group, found = match.lastgroup or "", match[0]
        start, end = match.span()
        if group == "space":
            continue
        if group == "other" and found in _SYMBOLS:
            tokens.append(Token(_SYMBOLS[found], found, start, end))
        elif group in ("number", "name", "vulgar"):
            tokens.append(Token(group, found, start, end))
        elif group == "word":
            tokens.append(Token("name", match[group], start, end))
        elif group == "matrix":
            tokens.append(Token(match[group] + "-matrix", found, start, end))
        elif group == "script":
            mark = "^" if found[0] in _SCRIPTS["^"] else "_"
            inner = tokenize(mark + "{" + unicodedata.normalize("NFKC", found) + "}")
            tokens += [token._replace(start=start, end=end) for token in inner]
        elif found in _GREEK or (found[0] == "\\" and found[1:].isalpha()):
            tokens.append(Token("name", _GREEK.get(found, found[1:]), start, end))
        else:
            raise InputError(f"cannot read {quoted(found)} in {quoted(text)}", "write a number such as 19/27 or 0.7037")
        if len(tokens) > limits.FORMULA_TOKENS:
            raise InputError(f"a value or formula has over {limits.FORMULA_TOKENS:,} parts", "shorten it")
    if tokens and tokens[-1].kind == ".":
        tokens.pop()
    tokens.append(Token("end", "", len(text), len(text)))
    return tokens
