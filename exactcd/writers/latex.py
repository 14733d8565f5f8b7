"""One LaTeX file for pdflatex, with its plots inside it."""

import io
import re
import unicodedata
import zlib
from collections.abc import Sequence
from pathlib import Path

from exactcd.text.booklet import Booklet, Figure, Show
from exactcd.text.document import Node, Renderer
from exactcd.text.mathtree import links, math_tree
from exactcd.text.unicode_math import one_line
from exactcd.text.words import item_marks
from exactcd.writers.latex_math import in_text_font, portable, symbol
from exactcd.writers.layout import Layout

_ESCAPES = {c: f"\\{c}" for c in "#$%&_{}"} | {c: f"{{{c}}}" for c in "[]*<>"}
_ESCAPES |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
_ESCAPES |= {"`": r"\textasciigrave{}", "\xa0": "~", "\ufdd0": "\ufdd0", "\ufdd1": "\ufdd1"}
_STYLES = {"em": "emph", "strong": "textbf", "strike": "struck"}


def _character(found: re.Match[str]) -> str:
    character = found[0]
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isascii():
        return character + "{}"  # or the font would join -- into a dash
    return character if in_text_font(character) else f"${{}}{symbol(character)}$"


def _has_wide_link(latex: str) -> bool:
    return len(latex) > 60 and any(len(one_line(link)) > 60 for link in links(math_tree(latex)))


def _breakable(source: str) -> str:
    """TeX breaks a line neither between brackets that stretch nor at a comma."""
    if re.search(r"\\left(?!\()|\\right(?!\))|\\middle|\\begin", source):
        return source
    return source.replace("\\left(", "\\Bigl(").replace("\\right)", "\\Bigr)").replace(", ", ",\\allowbreak{} ")


class _Latex(Renderer):
    between_blocks = "\n\n"

    def escape(self, text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        return re.sub(r"[][#$%&_{}*<>\\^~`\x80-\U0010ffff]|([-,'])(?=\1)", _character, composed)

    def formula(self, latex: str, display: bool) -> str:
        source = portable(latex).lstrip()
        if not display:
            return f"\\({_breakable(source) if _has_wide_link(latex) else source}\\)"
        if len(source) < 60 or "\\tag" in source:
            return f"\\[{source}\\]"
        widths = [len(one_line(link)) for link in links(math_tree(latex))]
        if sum(widths) > 90 and max(widths) < 60:  # TeX breaks a formula only when it is in a line
            return f"\\begin{{center}}\\lineskip=.6em$\\displaystyle {source}$\\end{{center}}"
        return f"\\[\\fit{{$\\displaystyle {source}$}}\\]"

    def blocks(self, nodes: tuple[Node, ...]) -> str:
        """A blank line before a displayed formula would leave an empty line on the page."""
        return re.sub("\n\n(\ufdd0d[0-9]+\ufdd1)", r"\n\1", super().blocks(nodes))

    def node(self, node: Node) -> str:
        kind, text, children = node
        match kind:
            case _ if node.heads:
                return f"\\textbf{{{self.inlines(children)}}}\\par\\nobreak"
            case "code":
                return f"\\texttt{{{self.escape(text)}}}"
            case "code_block":
                lines = (self.escape(line).replace(" ", "~") for line in text.expandtabs(4).split("\n"))
                return "{\\ttfamily\\mbox{}" + "\\newline\\mbox{}".join(lines) + "\\par}"
            case "link":
                address = self.escape(text)
                label = self.inlines(children)
                return label if label == address else f"{label} (\\texttt{{{address}}})"
            case "newline":
                return "\\mbox{}\\newline "
            case "rule":
                return "\\hrulefill"
            case "quote":
                return f"\\begin{{quote}}\n{self.blocks(children)}\n\\end{{quote}}"
            case "bullets" | "numbers":
                marks = item_marks(text, len(children), "\\textbullet")
                items = (f"\\item[{mark}] {self.blocks(item.children)}\n" for mark, item in zip(marks, children))
                return f"\\begin{{items}}\n{''.join(items)}\\end{{items}}"
            case "table":
                cells = self.cells(node)
                if len(cells) > 25:
                    return self._grid("longtable", cells, text)
                return f"\\begin{{center}}\\fit{{{self._grid('tabular', cells, text)}}}\\end{{center}}"
            case "em" | "strong" | "strike":
                return f"\\{_STYLES[kind]}{{{self.inlines(children)}}}"
        return super().node(node)

    def table(self, rows: Sequence[Sequence[str]], alignments: str) -> str:
        """The key, whose cells wrap and whose rows may run over pages."""
        shares = 92 // (len(alignments) - 1)
        lone = re.compile(r"\\\(((?!\\\)).)*\\\)")  # one formula, which may have no place to break
        fitted = [[f"\\fit{{{cell}}}" if lone.fullmatch(cell) else cell for cell in row] for row in rows]
        return self._grid("longtable", fitted, "l" + f"K{{0.{shares:02}}}" * (len(alignments) - 1))

    def _grid(self, environment: str, rows: Sequence[Sequence[str]], columns: str) -> str:
        head, *body = (" & ".join(row) + " \\\\\n" for row in rows)
        rule = "\\midrule" + "\\endhead" * (environment == "longtable")
        inside = f"\\toprule\n{head}{rule}\n{''.join(body)}\\bottomrule\n"
        return f"\\begin{{{environment}}}{{{columns}}}\n{inside}\\end{{{environment}}}"

    def figure(self, figure: Figure) -> str:
        """A PDF inline image (ISO 32000, 8.9.7), which needs no second file."""
        from PIL import Image

        drawn = Image.open(io.BytesIO(figure.draw("png"))).convert("RGB")
        picture = drawn.quantize(128, Image.Quantize.FASTOCTREE)
        colors = bytes(picture.getpalette() or ())
        palette, pixels = (data.hex("\n", -50) for data in (colors, zlib.compress(picture.tobytes())))
        width, height = 300, 300 * picture.height // picture.width
        image = (
            f"q {width} 0 0 {height} 0 0 cm BI /W {picture.width} /H {picture.height} /BPC 8 /F [/AHx /Fl]\n"
            f"/CS [/I /RGB {len(colors) // 3 - 1} <{palette}>] ID\n"
            f"{pixels}> EI Q"
        )
        box = f"\\hbox to {width}bp{{\\vrule width 0pt height {height}bp\\pdfliteral{{{image}}}\\hfil}}"
        return f"\\begin{{center}}\\leavevmode{box}\\\\*\n\\small {self.text(figure.caption)}\\end{{center}}"


def write(booklet: Booklet, show: Show, layouts: Path | None) -> bytes:
    return Layout("tex", _Latex(), layouts).whole(booklet, show).encode()
