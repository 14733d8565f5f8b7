"""Auditing documents, and what comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from exactcd.auditing.documents import find, read_documents
from exactcd.auditing.findings import Finding, finding
from exactcd.auditing.layout import Layout
from exactcd.auditing.links import Link, document_links
from exactcd.errors import InputError
from exactcd.progress import tracked

if TYPE_CHECKING:
    from exactcd.auditing.embedded import Verified


@dataclass(repr=False)
class Report:
    strict: bool = False
    files: int = 0
    links: list[Link] = field(default_factory=list)
    embedded: list["Verified"] = field(default_factory=list)

    @property
    def skipped(self) -> int:
        return sum(link.verdict == "skipped" for link in self.links)

    @property
    def checked(self) -> int:
        """The links that were checked, and the claims of embedded problems."""
        return len(self.links) - self.skipped + sum(verified.checked for verified in self.embedded)

    @property
    def findings(self) -> list[Finding]:
        links = [finding(link) for link in self.links if link.verdict == "wrong"]
        return links + [claim for verified in self.embedded for claim in verified.findings()]

    @property
    def doubtful(self) -> list[Finding]:
        return [finding(link) for link in self.links if link.verdict == "doubtful"]

    @property
    def empty(self) -> bool:
        return not self.checked

    @property
    def failed(self) -> bool:
        failing = ("wrong", "doubtful") if self.strict else ("wrong",)
        return any(link.verdict in failing for link in self.links) or not all(own.report.ok for own in self.embedded)

    @property
    def ok(self) -> bool:
        """Whether something was checked, and all of it holds."""
        return not (self.empty or self.failed)

    def __bool__(self) -> bool:
        return self.ok

    def as_json(self, *, verbose: bool = False) -> dict[str, Any]:
        report = {
            "checked": self.checked,
            "skipped": self.skipped,
            "findings": [found.as_json() for found in self.findings],
            "doubtful": [found.as_json() for found in self.doubtful],
        }
        if self.embedded:
            report["problems"] = [problem for own in self.embedded for problem in own.report.as_json()["problems"]]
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
            if layout.problems:
                from exactcd.auditing.embedded import Verified

                report.embedded.append(Verified(layout, strict=strict))
    return report
