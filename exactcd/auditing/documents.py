"""Files and folders to texts: one a document, or one a Markdown cell of a notebook."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from exactcd.errors import InputError, Place
from exactcd.files.reading import files_in, read_text

_LATEX = (".tex", ".ltx", ".rnw", ".rtex")
_SUFFIXES = (".md", ".markdown", ".rmd", ".qmd", ".txt", ".ipynb", *_LATEX)


class Document(NamedTuple):
    text: str
    file: str
    markup: Literal["markdown", "latex", "text"] = "markdown"
    cell: int | None = None  # counted from 1, over all of a notebook's cells


def cell_name(file: str, cell: int | None) -> str:
    return f"{file}:cell {cell}" if cell else file


def find(paths: Iterable[Path]) -> list[Path]:
    """Each named file, and the documents in each named folder. A file that is reached twice counts once."""
    found: dict[Path, Path] = {}
    for path in paths:
        for file in files_in(path, _SUFFIXES) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def read_documents(path: Path) -> Iterator[Document]:
    suffix, place = path.suffix.lower(), Place(str(path))
    if suffix in (".pdf", ".docx", ".doc", ".odt", ".rtf", ".pptx"):
        raise InputError(f"audit cannot read {suffix} files", "give it the Markdown, LaTeX or plain text", place)
    text = read_text(path)
    if "\0" in text:
        raise InputError("the file is not UTF-8 text", "save it with the UTF-8 encoding", place)
    if suffix == ".ipynb":
        yield from _cells(text, str(path))
    else:
        yield Document(text, str(path), "latex" if suffix in _LATEX else "text" if suffix == ".txt" else "markdown")


def _cells(text: str, file: str) -> list[Document]:
    mend = "open it in Jupyter and save it again"
    try:
        return [
            Document("".join(cell["source"]).replace("\r\n", "\n"), file, cell=number)
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "markdown"
        ]
    except json.JSONDecodeError as error:
        raise InputError(f"the notebook is not JSON: {error.msg}", mend, Place(file, error.lineno)) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise InputError("this is not a notebook of format 4", mend, Place(file)) from None
