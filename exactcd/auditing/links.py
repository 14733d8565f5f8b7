"""A document's links: which sides of each chain are compared, and with what outcome."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exactcd.auditing.bounds import Quantity
from exactcd.auditing.chains import NUMERAL, Chain
from exactcd.auditing.documents import cell_name
from exactcd.auditing.formulas import formula_chains
from exactcd.auditing.layout import Layout, Span
from exactcd.auditing.prose import prose_chains
from exactcd.auditing.sides import Numeric, is_one_formula
from exactcd.auditing.verdicts import Verdict, judge
from exactcd.errors import InputError
from exactcd.notation.typeset import SYMBOLIC

_RANGE = re.compile(r"([0-9]{1,9})[-–]([0-9]{1,9})")


class Link(NamedTuple):
    file: str
    cell: int | None
    line: int
    text: str
    verdict: Verdict
    values: tuple[Quantity, ...] = ()  # of the two sides, once checked
    reason: str = ""  # why it was skipped

    @property
    def place(self) -> str:
        return f"{cell_name(self.file, self.cell)}:{self.line}"


def document_links(layout: Layout) -> list[Link]:
    chains = [chain for formula in layout.formulas for chain in formula_chains(layout, formula)]
    chains += prose_chains(layout)
    chains.sort(key=lambda chain: chain.relations[0].at)
    return [link for chain in chains for link in _links(layout, chain)]


def _read_sides(chain: Chain) -> list[Numeric | str]:
    """Each side with its value, or the reason that it has none."""
    with_digits = [bool(NUMERAL.search(side.text)) for side in chain.sides]
    worth_reading = sum(with_digits) > 1
    read: list[Numeric | str] = []
    for side, has_digits in zip(chain.sides, with_digits):
        try:
            read.append(Numeric(side, prose=chain.prose) if worth_reading and has_digits else side.flaw or SYMBOLIC)
        except InputError as error:
            read.append(error.cause)
    return read


def _pairs(chain: Chain, read: list[Numeric | str]) -> Iterator[tuple[int, int, str]]:
    """(i, j, sign) for each link. Two numeric sides are linked across symbolic ones, if all signs but one are =."""
    i = 0
    while i < len(chain.relations):
        j = i + 1
        if isinstance(read[i], Numeric):
            while j < len(chain.relations) and isinstance(read[j], str) and is_one_formula(chain.sides[j]):
                j += 1
        signs = [relation.sign for relation in chain.relations[i:j] if relation.sign != "="]
        if j == i + 1 or (isinstance(read[j], Numeric) and (len(signs) < 2 or set(signs) == {"≈"})):
            yield i, j, signs[0] if signs else "="
        else:
            yield from ((k, k + 1, chain.relations[k].sign) for k in range(i, j))
        i = j


def _links(layout: Layout, chain: Chain) -> Iterator[Link]:
    read, document = _read_sides(chain), layout.document
    for i, j, sign in _pairs(chain, read):
        first, last = chain.sides[i], chain.sides[j]
        text = " ".join(f"{first.text or '…'} {sign if j == i + 1 else '= … ' + sign} {last.text or '…'}".split())
        link = Link(document.file, document.cell, layout.line(chain.relations[j - 1].at), text, "skipped")
        left, right = read[i], read[j]
        if isinstance(left, str) or isinstance(right, str):
            reasons = [side for side in (left, right) if isinstance(side, str)]
            yield link._replace(reason=SYMBOLIC if SYMBOLIC in reasons else reasons[0])
        elif layout.silences(Span(first.span.start, last.span.end), chain.formula):
            yield link._replace(reason="silenced by a comment")
        elif _is_label(chain, left, sign, right):
            yield link._replace(reason="a label, a range or a stated contradiction")
        else:
            try:
                verdict = judge(left, sign, right)
                yield link._replace(verdict=verdict, values=(left.values[0].quantity, right.values[0].quantity))
            except InputError as error:
                yield link._replace(reason=error.cause)


def _is_label(chain: Chain, left: Numeric, sign: str, right: Numeric) -> bool:
    """`1 = 36 months` and `10-20 = 3` in a legend, or `0 = 1` at the end of a proof, are not arithmetic."""
    if len(chain.sides) > 2 or not right.bare:
        return False
    if chain.prose and (span := _RANGE.fullmatch(chain.sides[0].text)):
        return int(span[1]) < int(span[2]) and not chain.sides[1].text.startswith(("-", "−"))
    if not left.bare:
        return False
    whole = all(node.kind in ("vector", "negative") or node.places == 0 for node in left.nodes + right.nodes)
    return (sign == "=" or (whole and sign != "≈")) if chain.prose else sign == "=" and whole
