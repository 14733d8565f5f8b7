"""The headings under which rosters and answer sheets name students."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from exactcd.errors import printable

Kind = Literal["student", "full name", "halves", "name", "number", "id", "login", "email"]

# Without spaces or punctuation.
_HEADINGS: dict[Kind, str] = {
    "student": "students?",
    "full name": "fullname|studentname",
    "name": "(whatis)?(your|students?|full)*names?",
    "number": "(your)?(student|candidate|sisuser|matriculation|user)(id|number|no|nr)|idnumber|candidate",
    "id": "id",
    "login": "(your|student)?(username|login)",
    "email": "(your|student)?email(address)?",
}
_FIRST = ("firstname", "givenname", "forename", "first", "name")
_LAST = ("lastname", "surname", "familyname", "last")


class Naming(NamedTuple):
    """One way in which a table names its students: a column, or the two halves of a name."""

    kind: Kind
    columns: tuple[int, ...]

    def of(self, cells: Sequence[str]) -> str:
        return " ".join(word for j in self.columns if j < len(cells) for word in cells[j].split())


def folded(text: str) -> str:
    """Text without the differences of case, spacing and encoding that people don't see."""
    return printable(" ".join(unicodedata.normalize("NFKC", text).casefold().split()), "").strip()


def namings(header: Sequence[str]) -> list[Naming]:
    """In the order that a paper prefers for its name line.

    >>> [(own.kind, own.columns) for own in namings(["Surname", "First name", "E-mail", "ID number", "Q1"])]
    [('halves', (1, 0)), ('number', (3,)), ('email', (2,))]
    """
    heads = [re.sub("[^a-z0-9]", "", folded(cell)) for cell in header]
    kinds = [next((kind for kind, own in _HEADINGS.items() if re.fullmatch(own, head)), None) for head in heads]
    found = [Naming(kind, (j,)) for j, kind in enumerate(kinds) if kind]
    first, last = ([heads.index(head) for head in half if head in heads] for half in (_FIRST, _LAST))
    found += [Naming("halves", (first[0], last[0]))] if first and last else []
    return sorted(found, key=lambda own: get_args(Kind).index(own.kind))
