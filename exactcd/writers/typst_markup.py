"""Markdown as Typst markup. What might be wider than the page is wrapped in `fit`, from `PRELUDE`."""

import re
from collections.abc import Sequence

from exactcd.text.booklet import Figure
from exactcd.text.document import Node, Renderer
from exactcd.text.mathtree import links, math_tree
from exactcd.text.terminal import terminal
from exactcd.text.unicode_math import one_line
from exactcd.writers.typst_math import string, typst_math
from exactcd.writers.views import SIDES

TOO_WIDE = "too wide for the page"
# Typst lets what is too wide run off the page without a word. Measuring is slow, so short things skip it.
PRELUDE = f"""#let fit(body) = layout(room => {{
  let (width, height) = measure(body)
  if width <= room.width {{ return body }}
  if width > 2.5 * room.width or height * (room.width / width) > 24cm {{ panic("{TOO_WIDE}") }}
  scale(room.width / width * 100%, reflow: true, box(width: width, body))
}})
#let fit-or-wrap(body) = layout(room => if measure(body).width < 1.5 * room.width {{ fit(body) }} else {{ body }})
#let fit-line(body) = context if measure(body).width > 14.5cm {{ box(fit(body)) }} else {{ body }}
#let chain(..links) = block(width: 100%, align(center, {{
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  par(leading: .8em, justify: false, links.pos().map(link => fit-line(box(link))).join(h(0pt)))
}}))
"""

_SHORT = 55  # characters that are sure to fit across the page
_NUMBER = re.compile(r"-?[0-9.]{1,12}")
_PAGE_ROWS = 30  # a table that is shrunk can't run on to the next page
_MEASURED_IF_WIDE = "\ufdd3"  # a skeleton does not know how wide its cells are
_STYLES = {"em": "emph", "strong": "strong", "strike": "strike"}


class Typst(Renderer):
    between_blocks = "\n\n"

    def render(self, markdown: str, inline: bool) -> str:
        markup = super().render(markdown, inline)
        if _MEASURED_IF_WIDE not in markup:
            return markup
        wide = any(len(line) > _SHORT for line in terminal(markdown).splitlines() if "──" in line)
        return markup.replace(_MEASURED_IF_WIDE, "fit-or-wrap" if wide else "block")

    def escape(self, text: str) -> str:
        return f"#{string(text)};" if text else ""

    def formula(self, latex: str, display: bool) -> str:
        if not display and _NUMBER.fullmatch(latex):  # as text it looks the same, and is set faster
            return self.escape(latex.replace("-", "−"))
        tree = math_tree(latex)
        short = len(latex) < _SHORT or len(one_line(tree)) < _SHORT
        if not display:
            source = f"${typst_math(tree)}$"
            if short:
                return f"#box({source});" if len(latex) < 25 else source
            wide = any(len(one_line(item)) > _SHORT for item in tree.items)
            return f"#fit-line({source});" if wide else source
        if short:
            return f"$ {typst_math(tree)} $"
        first, *rest = map(typst_math, links(tree))
        later = "".join(f", $display(thick/**/{link})$" for link in rest)
        return f"#chain($display({first})${later});"

    def node(self, node: Node) -> str:
        kind, text, children = node
        match kind:
            case _ if node.heads:
                return f"#block(sticky: true, strong[{self.inlines(children)}]);"
            case "code" | "code_block":
                return f"#raw({string(text)}, block: {'false' if kind == 'code' else 'true'});"
            case "link":
                return f"#link({string(text or '#')}, underline[{self.inlines(children)}]);"
            case "newline":
                return "#linebreak();"
            case "rule":
                return "#line(length: 100%, stroke: .4pt);"
            case "quote":
                return f"#pad(x: 1.5em)[{self.blocks(children)}];"
            case "bullets" | "numbers":
                items = ", ".join(f"[{self.blocks(item.children)}]" for item in children)
                return f"#enum(start: {text}, {items});" if text else f"#list({items});"
            case "table":
                table = self.table(self.cells(node), text)
                fitting = "fit" if len(text) > 7 else _MEASURED_IF_WIDE if len(children) <= _PAGE_ROWS else "block"
                return f"#align(center, {fitting}[{table}]);"
            case "em" | "strong" | "strike":
                return f"#{_STYLES[kind]}[{self.inlines(children)}];"
        return super().node(node)

    def table(self, rows: Sequence[Sequence[str]], alignments: str) -> str:
        head, *body = ("".join(f"[{cell}], " for cell in cells) for cells in rows)
        sides = "".join(f"{SIDES[side]} + horizon, " for side in alignments)
        rule = "table.hline(stroke: .6pt)"
        header = f"table.header({rule}, {head}{rule})"
        return f"#table(columns: {len(alignments)}, align: ({sides}), {header},\n{''.join(body)}{rule});"

    def figure(self, figure: Figure) -> str:
        drawing = string(figure.draw("svg").decode())
        picture = f'image(bytes({drawing}), format: "svg", height: 6.5cm, width: 100%, fit: "contain")'
        return f"#figure({picture}, numbering: none, caption: [{self.text(figure.caption)}]);"
