"""Plain text, with mathematics in Unicode."""

from collections.abc import Sequence
from pathlib import Path

from exactcd.text.booklet import Booklet, Figure, Show
from exactcd.text.document import checked
from exactcd.text.terminal import table, terminal, terminal_line
from exactcd.writers.layout import Layout

_WIDTH = 80
_FOR_ANSWERS = 50  # of the key's width, beside the numbers and the prompts


class _Plain:
    inline = staticmethod(terminal_line)

    def table(self, rows: Sequence[Sequence[str]], alignments: str) -> str:
        return table(rows, alignments, _WIDTH)

    def block(self, markdown: str) -> str:
        return terminal(markdown, _WIDTH)

    def text(self, text: str) -> str:
        return " ".join(checked(text).split())

    def figure(self, figure: Figure) -> str:
        return ""


def write(booklet: Booklet, show: Show, layouts: Path | None) -> bytes:
    return Layout("txt", _Plain(), layouts, _FOR_ANSWERS).whole(booklet, show).encode()
