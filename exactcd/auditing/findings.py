"""What an audit reports of one link or claim."""

from typing import Any, NamedTuple, TypeAlias

from exactcd.auditing.bounds import Quantity
from exactcd.auditing.links import Link
from exactcd.notation import approximation, plain

Written: TypeAlias = str | list["Written"]


class Finding(NamedTuple):
    """A link with the value of each side, in the plain notation. `~` marks a value that is only enclosed."""

    file: str
    cell: int | None
    line: int
    text: str
    left: Written
    right: Written

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


def finding(link: Link) -> Finding:
    return Finding(link.file, link.cell, link.line, link.text, *map(_written, link.values))


def _written(quantity: Quantity | None) -> Written:
    if quantity is None:
        return "undefined"
    if isinstance(quantity, list):
        return [_written(entry) for entry in quantity]
    return plain(quantity.low) if quantity.exact else "~" + approximation(quantity.middle, 10)
