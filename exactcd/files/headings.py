"""The headings under which rosters and answer sheets name students."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from exactcd.errors import printable

Kind = Literal["student", "full name", "halves", "name", "number", "id", "login", "email"]

_HALVES: tuple[Kind, str] = ("halves", "first name, last name")  # two columns, so no one heading matches
# Without spaces or punctuation, in the order that a paper prefers for its name line. A paper's questions depend on
# that line, so a heading that is added here goes after those of its kind.
_HEADINGS: list[tuple[Kind, str]] = [
    *(("student", own) for own in ("student", "students")),
    *(("full name", own) for own in ("fullname", "studentname")),
    _HALVES,
    *(("name", own) for own in ("name", "names", "studentnames", "(whatis)?(your|students?|full)*names?")),
    *(("number", own) for own in ("studentid", "studentnumber", "studentno", "idnumber")),
    ("id", "id"),
    ("number", "(your)?(student|candidate|sisuser|matriculation|user)(id|number|no|nr)|candidate"),
    *(("login", own) for own in ("username", "(your|student)?(username|login)|sisloginid")),
    *(("email", own) for own in ("email", "emailaddress", "(your|student)email(address)?")),
]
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
    ranks = [next((i for i, (_, own) in enumerate(_HEADINGS) if re.fullmatch(own, head)), None) for head in heads]
    found: list[tuple[int, tuple[int, ...]]] = [(rank, (j,)) for j, rank in enumerate(ranks) if rank is not None]
    first, last = ([heads.index(head) for head in half if head in heads] for half in (_FIRST, _LAST))
    found += [(_HEADINGS.index(_HALVES), (first[0], last[0]))] if first and last else []
    return [Naming(_HEADINGS[rank][0], columns) for rank, columns in sorted(found)]
