"""Auditing documents, and what comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from exactcd.auditing.bounds import Quantity
from exactcd.auditing.documents import find, read_documents
from exactcd.auditing.layout import Layout
from exactcd.auditing.links import Link, document_links
from exactcd.errors import InputError
from exactcd.notation import approximation, plain
from exactcd.progress import tracked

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


@dataclass(repr=False)
class Report:
    strict: bool = False
    files: int = 0
    links: list[Link] = field(default_factory=list)

    @property
    def skipped(self) -> int:
        return sum(link.verdict == "skipped" for link in self.links)

    @property
    def checked(self) -> int:
        return len(self.links) - self.skipped

    @property
    def findings(self) -> list[Finding]:
        return [_finding(link) for link in self.links if link.verdict == "wrong"]

    @property
    def doubtful(self) -> list[Finding]:
        return [_finding(link) for link in self.links if link.verdict == "doubtful"]

    @property
    def empty(self) -> bool:
        return not self.checked

    @property
    def failed(self) -> bool:
        failing = ("wrong", "doubtful") if self.strict else ("wrong",)
        return any(link.verdict in failing for link in self.links)

    @property
    def ok(self) -> bool:
        """Whether something was checked, and all of it holds."""
        return not (self.empty or self.failed)

    def as_json(self, *, verbose: bool = False) -> dict[str, Any]:
        report = {
            "checked": self.checked,
            "skipped": self.skipped,
            "findings": [finding.as_json() for finding in self.findings],
            "doubtful": [finding.as_json() for finding in self.doubtful],
        }
        if verbose:
            keys = ("file", "cell", "line", "text", "verdict", "reason")
            report["links"] = [{key: getattr(link, key) for key in keys if getattr(link, key)} for link in self.links]
        return report

    def __repr__(self) -> str:
        from exactcd.auditing.printing import report_lines

        return "\n".join(report_lines(self))


def audit_documents(paths: Iterable[str | PathLike[str]], *, strict: bool = False) -> Report:
    """Check the arithmetic in these files, and in the documents within these folders."""
    files = find(map(Path, paths))
    if not files:
        raise InputError("there is no document to audit", "name a Markdown, LaTeX, notebook or text file")
    report = Report(strict, len(files))
    for file in tracked(files, "Auditing", len(files)):
        for document in read_documents(file):
            layout = Layout(document)
            report.links += document_links(layout)
    return report


def _finding(link: Link) -> Finding:
    return Finding(link.file, link.cell, link.line, link.text, *map(_written, link.values))


def _written(quantity: Quantity) -> Written:
    if isinstance(quantity, list):
        return [_written(entry) for entry in quantity]
    return plain(quantity.low) if quantity.exact else "~" + approximation(quantity.middle, 10)
